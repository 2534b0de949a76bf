// A connection carries one question, as a line of JSON, and then lines of news until the answer.
import type { Socket } from "node:net";
import type { HookClient, HookReply } from "@firstread/agents";
import type { Repo } from "@firstread/compiler";
import type { IndexProgress } from "@firstread/contracts";
import type { HookOptions } from "@firstread/hooks";
import type { HookProgress } from "@firstread/hooks/internal";

/** The methods that a resident answers, each with the position of its options. Others need no warm index. */
export const REMOTE_METHODS = {
  plan: 1,
  pack: 1,
  rules: 1,
  search: 1,
  related: 0,
  references: 1,
  outline: 1,
  summary: 0,
  relatedTests: 1,
  currentDiff: 0,
  check: 0,
  overview: 0,
  readLines: 1,
  index: 0,
} satisfies Partial<Record<keyof Repo, number>>;

export type RemoteMethod = keyof typeof REMOTE_METHODS;

/** What is asked. `follow` has no answer: the connection stays open until the resident ends. */
export type Request =
  | { kind: "repo"; method: RemoteMethod; operands: unknown[]; options: Record<string, unknown> }
  | {
      kind: "hook";
      client: HookClient;
      payload: string;
      options: Pick<HookOptions, "quiet" | "sendBack" | "repo" | "deadlineMs">;
    }
  | { kind: "status" }
  | { kind: "follow" };

/** A request, and what makes its answer the one that the caller would find by itself. */
export interface Question {
  request: Request;
  cwd: string | undefined;
  env: Record<string, string>;
  /** When the caller stops waiting for a first word, as a `Date.now()` time. */
  expires: number;
}

/** What a resident says while it works. With no field, it says that it is alive. */
export interface News {
  progress?: IndexProgress;
  hook?: HookProgress;
  /** A hook's reply as it stands. */
  said?: HookReply;
  /** An error that a hook swallowed. */
  trouble?: string;
}

/** What a resident says last. After `declined`, the caller does the work. */
export type Outcome =
  { answer: unknown } | { refusal: { code: string; message: string } } | { declined: string };

/** How a working tree's resident is doing. */
export interface Status {
  pid: number;
  /** How many questions have come over the socket. */
  answered: number;
  watchedFolders: number;
  /** Why some or all files are checked on every question, if so. */
  sweepReason?: string;
}

/** The variables that say where settings are. No other leaves the caller, since it may hold a secret. */
const SETTING =
  /^(?:FIRSTREAD_|XDG_|GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$|USERPROFILE$|NODE_PATH$)|(?:HOME|_DIR|APPDATA)$/;

export function settingsIn(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value && SETTING.test(name) ? [[name, value]] : [])),
  );
}

export function send(socket: Socket, message: Question | News | Outcome): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Calls back with each message. What is not JSON, or has more characters than `longest`, ends the connection. */
export function receive<Message>(
  socket: Socket,
  onMessage: (message: Message) => void,
  longest = Infinity,
): void {
  let pending = "";
  socket.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = pending + lines[0];
    const isTooLong = lines[0].length > longest;
    pending = lines.pop() ?? "";
    if (isTooLong) return void socket.destroy();
    try {
      for (const line of lines) if (!socket.destroyed) onMessage(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
}
