import { Worker } from "node:worker_threads";
import { matcherFile } from "../../matcher-file.js";
import { CheckError } from "../spec.js";
import type { Match, Reply, Search } from "./protocol.js";

/** For one pattern in one file. */
const MATCH_LIMIT_MS = 1000;
/** For starting the thread, loading a grammar and parsing the file. */
const PARSE_LIMIT_MS = 15_000;
/** A pattern that ran out of time is not tried again at each edit. */
const SLOW_FOR_MS = 5 * 60_000;
/** WASM memory never shrinks, so a thread that has been idle this long is ended. */
const IDLE_MS = 10 * 60_000;

let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();
const slowUntil = new Map<string, number>();

function endThread(): void {
  void thread?.terminate();
  thread = undefined;
}

function startThread(): Worker {
  const worker = new Worker(matcherFile(), {
    execArgv: [],
    env: {},
    // A panic is printed, and a server's standard output is its protocol.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: 512 },
  });
  return worker
    .on("error", () => {})
    .on("exit", () => {
      if (thread === worker) thread = undefined;
    });
}

function ask(search: Search): Promise<Match[]> {
  const pattern = JSON.stringify("regex" in search ? search.regex : search.config);
  const tooSlow = new CheckError("check_too_slow", "its pattern took over a second on one file; simplify it");
  if ((slowUntil.get(pattern) ?? 0) > Date.now()) throw tooSlow;
  clearTimeout(idle);
  thread ??= startThread();
  const worker = thread;
  worker.unref();
  return new Promise<Match[]>((resolve, reject) => {
    const finish = (): void => {
      clearTimeout(timer);
      worker.off("message", onReply).off("error", onError).unref();
      idle = setTimeout(endThread, IDLE_MS).unref();
    };
    const fail = (error: CheckError, isFatal = true): void => {
      finish();
      if (isFatal) endThread();
      reject(error);
    };
    const onError = ({ message }: Error): void =>
      fail(new CheckError("check_invalid", `matching failed: ${message}`));
    const onReply = (reply: Reply): void => {
      if ("matches" in reply) {
        finish();
        resolve(reply.matches);
      } else if ("error" in reply) {
        const reason = reply.error.replace(/\s+/g, " ").slice(0, 300);
        fail(new CheckError("check_invalid", `its pattern is not valid: ${reason}`), reply.isFatal);
      } else {
        clearTimeout(timer);
        timer = after(MATCH_LIMIT_MS, () => {
          slowUntil.set(pattern, Date.now() + SLOW_FOR_MS);
          fail(tooSlow);
        });
      }
    };
    /** While this thread was busy, the answer may have come too, and timers run before messages. */
    const after = (limit: number, giveUp: () => void): NodeJS.Timeout =>
      setTimeout(() => {
        timer = setTimeout(giveUp, 20);
      }, limit);
    let timer = after(PARSE_LIMIT_MS, () =>
      fail(new CheckError("check_too_slow", "a file took too long to parse; list it under `except`")),
    );
    worker.on("message", onReply).on("error", onError).postMessage(search);
  });
}

/** Searches a text off this thread, within a time limit. Rejects with a `CheckError`. */
export function search(request: Search): Promise<Match[]> {
  const answer = queue.then(() => ask(request));
  queue = answer.catch(() => {});
  return answer;
}
