import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import { findParamsProblem } from "./check-params.js";
import type { Write } from "./output.js";

/** A task at its limit of 1 MB still fits when every character of it is escaped. */
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;
/** Clients put a request's id near one of its ends, so this much of each is kept of an oversized one. */
const EDGE_BYTES = 256;
const NEWLINE = 10;
const ANSWER_POLL_MS = 10;

function findId(text: string): string | number | null {
  const id = /[{,]\s*"id"\s*:\s*(0|[1-9]\d{0,14}|"[\w .:-]*")\s*[,}]/.exec(text)?.[1];
  return id === undefined ? null : JSON.parse(id);
}

const NOT_A_MESSAGE = "That is not a JSON-RPC 2.0 message. Send one JSON object on each line.";

const refusal = (id: unknown, code: number, message: string) => ({
  jsonrpc: "2.0",
  id,
  error: { code, message },
});

/** The SDK gives every client the new code for a missing resource, but before 2026-07-28 that is -32002. */
function withCodeOfItsRevision(message: JSONRPCMessage, { method, params }: JSONRPCRequest): object {
  const isOld = method === "resources/read" && params?._meta?.[PROTOCOL_VERSION_META_KEY] === undefined;
  if (!isOld || !("error" in message) || message.error.data === undefined) return message;
  return { ...message, error: { ...message.error, code: ProtocolErrorCode.ResourceNotFound } };
}

/** Takes the answer to one message, or nothing when it gets none. */
type Reply = (answer?: object) => void;

/**
 * JSON-RPC, one message a line. The SDK's own transport is silent about a malformed line and hangs up
 * on an oversized one; this one answers both with an error and carries on. It also takes the batches of
 * revision 2025-03-26.
 */
export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  /** Settles when the input has ended. */
  readonly ended: Promise<void>;
  readonly #input: Readable;
  readonly #write: Write;
  readonly #unanswered = new Map<unknown, { request: JSONRPCRequest; reply: Reply }>();
  #lastWrite: Promise<void> = Promise.resolve();
  #pieces: Buffer[] = [];
  #lineBytes = 0;

  constructor(input: Readable, write: Write) {
    this.#input = input;
    this.#write = write;
    this.ended = new Promise<unknown>((resolve) => input.on("end", resolve).on("error", resolve)).then(() =>
      this.#endLine(),
    );
  }

  async start(): Promise<void> {
    this.#input.on("data", (chunk: Buffer) => {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        this.#append(chunk.subarray(start, end));
        this.#endLine();
        start = end + 1;
      }
      this.#append(chunk.subarray(start));
    });
  }

  #append(piece: Buffer): void {
    this.#pieces.push(piece);
    this.#lineBytes += piece.length;
    if (this.#lineBytes <= MAX_MESSAGE_BYTES) return;
    const line = Buffer.concat(this.#pieces);
    this.#pieces = [line.subarray(0, EDGE_BYTES), line.subarray(-EDGE_BYTES)];
  }

  #endLine(): void {
    // Trimming also drops a carriage return and a byte order mark.
    const line = Buffer.concat(this.#pieces.splice(0)).toString().trim();
    const isOversized = this.#lineBytes > MAX_MESSAGE_BYTES;
    this.#lineBytes = 0;
    if (isOversized) {
      const problem = "The message is over the limit of 8 MB. A task may have 1 MB.";
      this.#writeLine(refusal(findId(line), ProtocolErrorCode.InvalidRequest, problem));
    } else if (line) this.#receive(line);
  }

  #receive(line: string): void {
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      this.#writeLine(refusal(findId(line), ProtocolErrorCode.ParseError, NOT_A_MESSAGE));
      return;
    }
    if (Array.isArray(value) && value.length > 0) this.#takeBatch(value);
    else this.#take(value, (answer) => answer && this.#writeLine(answer));
  }

  #takeBatch(values: unknown[]): void {
    const answers: object[] = [];
    let open = values.length;
    for (const value of values) {
      this.#take(value, (answer) => {
        if (answer) answers.push(answer);
        if (--open === 0 && answers.length > 0) this.#writeLine(answers);
      });
    }
  }

  #take(value: unknown, reply: Reply): void {
    const { data: message } = JSONRPCMessageSchema.safeParse(value);
    if (!message) {
      reply(refusal(findId(JSON.stringify(value)), ProtocolErrorCode.InvalidRequest, NOT_A_MESSAGE));
    } else if ("method" in message && "id" in message) this.#takeRequest(message, reply);
    else {
      if ("method" in message && message.method === "notifications/cancelled")
        this.#settle(message.params?.requestId)?.reply();
      this.onmessage?.(message);
      reply();
    }
  }

  #takeRequest(request: JSONRPCRequest, reply: Reply): void {
    const { id } = request;
    const problem = findParamsProblem(request);
    if (problem) reply(refusal(id, ProtocolErrorCode.InvalidParams, problem));
    else {
      // A client that reuses an id must not leave a batch waiting for ever.
      this.#settle(id)?.reply();
      // A subscription is open for as long as the connection.
      if (request.method === "subscriptions/listen") reply();
      else this.#unanswered.set(id, { request, reply });
      this.onmessage?.(request);
    }
  }

  #settle(id: unknown) {
    const waiting = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    return waiting;
  }

  #writeLine(message: object): void {
    this.#lastWrite = this.#write(`${JSON.stringify(message)}\n`);
  }

  send(message: JSONRPCMessage): Promise<void> {
    const waiting = "method" in message ? undefined : this.#settle(message.id);
    if (waiting) waiting.reply(withCodeOfItsRevision(message, waiting.request));
    else this.#writeLine(message);
    return this.#lastWrite;
  }

  /** Settles when every request so far has had its answer written. */
  async untilAnswered(): Promise<void> {
    while (this.#unanswered.size > 0) await sleep(ANSWER_POLL_MS);
    await this.#lastWrite;
  }

  async close(): Promise<void> {
    this.#input.destroy();
    this.onclose?.();
  }
}
