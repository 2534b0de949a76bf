import { InputError, isInputError, warnOfUnknownOptions } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { type FreshnessOptions, type FreshnessSession, StaleRequestError } from "./api.js";
import { type Fields, isFields } from "./results/fields.js";
import { openFreshness } from "./session.js";

const PROTOCOL_VERSION = 1;
const MAX_FRAME_BYTES = 256 * 1024 * 1024;
/** The others are taken up again from their saved state. */
const MAX_OPEN_SESSIONS = 32;
const NEWLINE = 0x0a;

/** The lines of a stream. One that is too long is read to its end, and comes as undefined. */
async function* framesOf(input: AsyncIterable<Uint8Array | string>): AsyncGenerator<string | undefined> {
  let parts: Uint8Array[] = [];
  let size = 0;
  const add = (part: Uint8Array) => {
    size += part.length;
    if (size <= MAX_FRAME_BYTES) parts.push(part);
  };
  const take = (): string | undefined => {
    const frame = size <= MAX_FRAME_BYTES ? Buffer.concat(parts).toString() : undefined;
    [parts, size] = [[], 0];
    return frame;
  };
  for await (const chunk of input) {
    let rest = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      add(rest.subarray(0, end));
      rest = rest.subarray(end + 1);
      yield take();
    }
    add(rest);
  }
  yield take();
}

function parseFrame(frame: string | undefined): Fields {
  if (frame === undefined) throw new InputError("frame_too_large", "The frame is over 256 MiB. Send less.");
  try {
    const request: unknown = JSON.parse(frame.trim());
    if (isFields(request)) return request;
  } catch {
    // The parser's own message would quote the conversation.
  }
  throw new InputError("malformed_frame", "The frame is not a JSON object. Send one object on each line.");
}

function errorOf(error: unknown): { code: string; message: string; paths?: string[] } {
  if (error instanceof StaleRequestError)
    return { code: error.code, message: error.message, paths: error.paths };
  if (isInputError(error)) return { code: error.code, message: error.message };
  return { code: "internal_error", message: error instanceof Error ? error.message : String(error) };
}

/**
 * Answers the JSON-lines protocol of `firstread fresh serve`: one reply line for each request line, in order,
 * until the input ends. A bad frame gets a coded error, and changes nothing.
 */
export async function* serveFreshness(
  input: AsyncIterable<Uint8Array | string>,
  options: Omit<FreshnessOptions, "sessionId">,
): AsyncGenerator<string> {
  warnOfUnknownOptions("serveFreshness", options, {
    root: true,
    policy: true,
    budgetBytes: true,
    agentRoot: true,
    stateFolder: true,
  });
  const unnamed = openFreshness({ ...options, stateFolder: undefined });
  const named = new Map<string, FreshnessSession>();
  const sessionOf = ({ session: sessionId }: Fields): FreshnessSession => {
    if (sessionId === undefined || sessionId === null) return unnamed;
    if (typeof sessionId !== "string")
      throw new InputError("malformed_frame", "The session is not text. Give it as a string.");
    const session = named.get(sessionId) ?? openFreshness({ ...options, sessionId });
    named.delete(sessionId);
    named.set(sessionId, session);
    const [oldest = ""] = named.keys();
    if (named.size > MAX_OPEN_SESSIONS && options.stateFolder !== undefined) named.delete(oldest);
    return session;
  };
  const answer = async (request: Fields): Promise<object> => {
    const { op, messages } = request;
    // The session checks each field. Some languages can only say "absent" with null.
    const fields = (...names: string[]): Fields =>
      Object.fromEntries(names.map((name) => [name, request[name] ?? undefined]));
    if (op === "hello")
      return { protocol: PROTOCOL_VERSION, root: options.root, policy: options.policy ?? "append" };
    if (op === "prepare") return sessionOf(request).prepare(messages as unknown[], fields("format", "cwd"));
    if (op === "correct") return sessionOf(request).correct(fields("calls", "cwd", "maxBytes"));
    if (op === "forget")
      return sessionOf(request)
        .forget()
        .then(() => ({}));
    const problem =
      op === undefined ? "The frame has no op." : `${JSON.stringify(op).slice(0, 80)} is not an op.`;
    throw new InputError("unknown_op", `${problem} Use hello, prepare, correct or forget.`);
  };

  for await (const frame of framesOf(input)) {
    if (frame?.trim() === "") continue;
    let id: unknown = null;
    let reply: string;
    try {
      const request = parseFrame(frame);
      id = request.id ?? null;
      reply = JSON.stringify({ id, ok: true, result: await answer(request) });
    } catch (error) {
      reply = JSON.stringify({ id, ok: false, error: redactResult(errorOf(error)) });
    }
    yield `${reply}\n`;
  }
}
