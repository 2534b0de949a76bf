import { createHash } from "node:crypto";
import { InputError, isInputError } from "@firstread/contracts";
import type { MessageFormat } from "../api.js";
import { asFields, type Fields, isFields, listed } from "../results/fields.js";
import { opencode, pi } from "./client-formats.js";
import { type Entry, type Format, malformed, OpenCalls, type ResultPart } from "./format.js";
import { anthropic, chat, responses } from "./provider-formats.js";

const FORMATS: Record<MessageFormat, Format> = { chat, responses, anthropic, pi, opencode };

/** A tool result under a key that is the same in every request that holds it. */
export interface KeyedResult extends ResultPart {
  key: string;
  message: number;
}

/** A message list that has been checked. */
export interface Conversation {
  format: Format;
  messages: Fields[];
  /** Each message's own words. */
  texts: string[];
  results: KeyedResult[];
  /** The positions of the messages that text can be put after, by their keys, in order. */
  anchors: Map<string, number>;
  hasSignedReasoning: boolean;
  /** Whether the list ends with results for the model's script. The provider allows nothing after them. */
  isInScript: boolean;
}

/** The digests of the last request's results. Comparing a text is much cheaper than hashing it again. */
export type DigestCache = Map<string, { output: string; call: string; digest: string }>;

const digestOf = (text: string): string => createHash("sha1").update(text).digest("base64url").slice(0, 12);

function detectFormat(messages: unknown[]): MessageFormat {
  for (const { id, role, type, content, parts, info } of messages.map(asFields)) {
    if (parts !== undefined && info !== undefined) return "opencode";
    if (role === "toolResult") return "pi";
    if (role === "tool") return "chat";
    if (typeof type === "string" && type !== "message") return "responses";
    if (role === undefined && typeof id === "string") return "responses";
    for (const block of listed(content)) {
      if (block.type === "toolCall") return "pi";
      if (block.type === "tool_use" || block.type === "tool_result" || block.signature) return "anthropic";
    }
  }
  return "chat";
}

function readEntries(messages: unknown[], name: MessageFormat): Entry[] {
  const format = FORMATS[name];
  const calls = new OpenCalls();
  const remedy = `Pass the whole conversation in the ${name} format, or name its format.`;
  const entries = Array.from(messages, (message, at) => {
    try {
      if (!isFields(message)) throw malformed("is not an object");
      return format.read(message, calls);
    } catch (error) {
      throw isInputError(error)
        ? new InputError(error.code, `messages[${at}] ${error.message}. ${remedy}`)
        : error;
    }
  });
  const open = format.allowsUnanswered ? undefined : calls.unanswered();
  if (open !== undefined) {
    const problem = `The tool call ${JSON.stringify(open)} has no result.`;
    throw new InputError("unanswered_tool_call", `${problem} Add every result before preparing the request.`);
  }
  return entries;
}

/** Checks a message list, and keys its results and messages. Throws an `InputError` when it is malformed. */
export function readConversation(messages: unknown, named: unknown, cache: DigestCache): Conversation {
  if (!Array.isArray(messages))
    throw malformed("The messages are not a list. Pass the request's array of messages.");
  if (named !== undefined && !(typeof named === "string" && Object.hasOwn(FORMATS, named))) {
    const known = Object.keys(FORMATS).join(", ");
    throw new InputError(
      "unknown_format",
      `${JSON.stringify(named)} is not a message format. Use one of ${known}.`,
    );
  }
  const name = (named as MessageFormat | undefined) ?? detectFormat(messages);
  const entries = readEntries(messages, name);

  // Some hosts reuse call ids, and people repeat themselves.
  const counts = new Map<string, number>();
  const unique = (key: string): string => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count === 0 ? key : `${key}#${count}`;
  };
  const results: KeyedResult[] = [];
  const anchors = new Map<string, number>();
  for (const [message, entry] of entries.entries()) {
    for (const result of entry.results) {
      const { id, output, input } = result;
      const slot = unique(`call ${id}`);
      let known = cache.get(slot);
      const call = JSON.stringify(input) ?? "";
      if (known?.output !== output || known.call !== call)
        known = { output, call, digest: digestOf(call + output) };
      cache.set(slot, known);
      results.push({ ...result, message, key: unique(`${id}:${known.digest}`) });
    }
    if (entry.isModels || entry.answersScript) continue;
    const lastResult = results.at(-1)?.key ?? "";
    anchors.set(
      entry.results.length > 0 ? lastResult : unique(`${lastResult}>${digestOf(entry.id ?? entry.text)}`),
      message,
    );
  }
  return {
    format: FORMATS[name],
    messages,
    texts: entries.map(({ text }) => text),
    results,
    anchors,
    hasSignedReasoning: entries.some((entry) => entry.hasSignedReasoning),
    isInScript: entries.at(-1)?.answersScript === true,
  };
}
