// To an agent, exit status 2 means "block the prompt", so nothing here may fail or leave by another door.
import { closeSync, writeSync } from "node:fs";
import {
  formatHookReply,
  HOOK_EVENTS,
  type HookReply,
  isHookClient,
  parseHookEvent,
} from "@firstread/agents";
import { isAnsweredElsewhere } from "@firstread/agents/internal/overlap";
import type { runHook } from "@firstread/hooks";
import { callHook, chosenDeadline, deadlineOf } from "@firstread/resident/internal/caller";
import type { Call } from "../command.js";
import { endAt } from "../watchdog.js";

/** A client writes its payload at once, so a longer silence means that none is coming. */
const INPUT_WAIT_MS = 2000;
const MAX_INPUT_BYTES = 64 << 20;
/** How long after its deadline a hook is ended by force. */
const GRACE_MS = 250;
/** Most tool calls are dealt with in less time than the watchdog's thread takes to start. */
const QUICK_TOOL_MS = 30;

/** Writes without Node's stream, which costs time to set up. */
function write(descriptor: number, text: string): void {
  const giveUpAt = Date.now() + 1000;
  for (let rest = Buffer.from(text); rest.length > 0 && Date.now() < giveUpAt; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
    }
  }
}

function onError(error: unknown): void {
  if (process.env.FIRSTREAD_DEBUG) write(2, `firstread: ${error instanceof Error ? error.stack : error}\n`);
}

/** What has come on standard input by its end, or by the time we stop waiting. */
function readInput(): Promise<string> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (): void => resolve(size > MAX_INPUT_BYTES ? "" : Buffer.concat(chunks).toString());
    // After a stall the timer fires before waiting input is read, so give that one more turn.
    setTimeout(() => setImmediate(finish), INPUT_WAIT_MS);
    process.stdin.on("end", finish).on("error", finish);
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_INPUT_BYTES) chunks.push(chunk);
    });
  });
}

/** The reply as it stands, from a resident or from this process. */
let said: HookReply = {};

function onSaid(reply: HookReply): void {
  said = reply;
}

/** The hook's own deadline is a timer, which cannot fire during one long step. So a watchdog stands behind it. */
const runHere: typeof runHook = async (client, payload, options = {}) => {
  const event = parseHookEvent(client, payload);
  const kind = event?.kind ?? "tool";
  const deadline = Date.now() + (options.deadlineMs ?? deadlineOf(kind));
  const watch = (): void =>
    endAt(deadline + GRACE_MS, () => {
      write(1, formatHookReply(client, payload, said));
      onError("The hook was stopped after its deadline.");
      // Node would say there that it waits for a debugger.
      closeSync(2);
      process.exit(0);
    });
  // A resident that gave up may have left less time than loading takes.
  const isTakeover = options.resume !== undefined;
  if (isTakeover) watch();
  const plain = event?.kind === "tool" ? await import("../plain-call.js") : undefined;
  const run =
    event && plain?.isPlainCall(event) ? plain.runPlainCall : (await import("../engine.js")).runHook;
  if (!isTakeover && kind === "tool") setTimeout(watch, QUICK_TOOL_MS);
  else if (!isTakeover) watch();
  return run(client, payload, { ...options, deadlineMs: Math.max(0, deadline - Date.now()) });
};

async function answer(
  client: string,
  has: (flag: string) => boolean,
  repo: string | undefined,
): Promise<never> {
  process.on("uncaughtException", (error) => {
    onError(error);
    process.exit(0);
  });
  if (isHookClient(client)) {
    const command = [process.execPath, process.argv[1] ?? ""];
    const options = {
      quiet: has("quiet"),
      sendBack: has("send-back"),
      repo,
      command,
      onError,
      onSaid,
      deadlineMs: chosenDeadline(process.env),
    };
    const payload = await readInput();
    if (!isAnsweredElsewhere(client, has("plugin") ? "plugin" : "command", payload, undefined, process.env))
      write(1, await callHook(client, payload, options, runHere));
  } else {
    const known = Object.keys(HOOK_EVENTS).join(", ");
    write(2, `firstread: \`hook\` needs one of these clients: ${known}. \`firstread install\` sets it up.\n`);
  }
  // Work that passed the deadline, or an index half built, must not keep the agent waiting.
  process.exit(0);
}

/** `firstread hook ...`, without the parser and the table of commands. An option that we do not know is ignored. */
export function runDirectly(args: string[]): Promise<never> {
  const repoAt = args.indexOf("--repo");
  const repo =
    repoAt >= 0 ? args[repoAt + 1] : args.find((arg) => arg.startsWith("--repo="))?.slice("--repo=".length);
  const client = args.find((arg, at) => !arg.startsWith("-") && args[at - 1] !== "--repo");
  return answer(client ?? "", (flag) => args.includes(`--${flag}`), repo);
}

/** `firstread hook`, when an option comes before the command. */
export function run(call: Call): Promise<number> {
  return answer(call.operands[0] ?? "", (flag) => call.has(flag), call.value("repo"));
}
