import {
  formatHookReply,
  type HookClient,
  type HookEvent,
  type HookEventKind,
  type HookReply,
  parseHookEvent,
  readHookPayload,
} from "@firstread/agents";
import { locateGit, redactResult } from "@firstread/inventory";
import { BLOCK_GAP, type Handler, type OpenRepo, openContext } from "./context.js";
import { deadlineOf } from "./deadlines.js";
import { inEachRoot } from "./each-root.js";
import type { HookHost, HookProgress } from "./host.js";
import { isMachineNotice } from "./machine-notice.js";
import { openWorkspace } from "./workspace.js";

/** How to run a hook. */
export interface HookOptions {
  /** Record, but tell the model nothing. */
  quiet?: boolean;
  /** Whether a stop may send the agent back. `install` asks for it with `--send-back`; without it, a hook only reports. */
  sendBack?: boolean;
  /** The repository, in place of the one around the agent's working folder. */
  repo?: string;
  /** The program and arguments that start `firstread`. Without them the index is not warmed in the background. */
  command?: readonly string[];
  /** By default 5,000 for a prompt or stop and 3,000 for other events. */
  deadlineMs?: number;
  /** Told of each error that the hook swallows. */
  onError?: (error: unknown) => void;
  /**
   * The resident that runs the hook.
   * @internal
   */
  host?: HookHost;
  /**
   * What a resident had done when it failed. That is kept, and not done again.
   * @internal
   */
  resume?: HookProgress;
  /**
   * Told of the reply as it stands before each step, for a process that may have to end in the middle of one.
   * @internal
   */
  onSaid?: (reply: HookReply) => void;
}

/** A handler and the events that it runs on. */
export interface HandlerEntry {
  on: readonly HookEventKind[];
  handle: Handler;
}

/** What answers a hook. It is handed in, so that a program which needs no index can leave that code out. */
export interface Staff {
  handlers: readonly HandlerEntry[];
  openRepo: OpenRepo;
}

/** Runs the handlers until they are done or the deadline passes. */
export async function runHandlers(
  event: HookEvent,
  { handlers, openRepo }: Staff,
  options: HookOptions,
): Promise<HookReply> {
  const {
    quiet = false,
    repo,
    command,
    deadlineMs = deadlineOf(event.kind),
    onError,
    host,
    resume,
  } = options;
  const cwd = event.cwd ?? host?.cwd ?? process.cwd();
  // A client that names no folder may have started us in that of its own settings.
  if (repo === undefined && event.cwd === undefined && !locateGit(cwd)) return {};
  const { context, said, close } = openContext({ ...event, cwd }, openWorkspace(repo, cwd), {
    quiet,
    sendBack: options.sendBack ?? false,
    command,
    deadline: Date.now() + deadlineMs,
    host,
    resume,
    openRepo,
  });
  const reply = (): HookReply =>
    redactResult({
      context: said.blocks.join(BLOCK_GAP),
      message: said.messages.join("\n"),
      sendBack: said.sendBack,
    });
  let isLate = false;
  const work = async (): Promise<void> => {
    let handled = resume?.handled ?? 0;
    for (const { handle } of handlers.filter(({ on }) => on.includes(event.kind)).slice(handled)) {
      if (isLate || host?.signal?.aborted) return;
      options.onSaid?.(reply());
      try {
        await handle(context);
      } catch (error) {
        onError?.(error);
      }
      handled++;
      host?.onProgress?.({ handled, ...said });
    }
  };
  await new Promise<void>((resolve) => {
    const timer = setTimeout(() => {
      isLate = true;
      onError?.(new Error(`The hook passed its deadline of ${deadlineMs} ms.`));
      resolve();
    }, deadlineMs);
    void work().finally(() => {
      clearTimeout(timer);
      resolve();
    });
  });
  await close();
  return reply();
}

/** From a payload to what the hook should print. It never rejects. */
export async function answerHook(
  staff: Staff,
  client: HookClient,
  payload: unknown,
  options: HookOptions,
): Promise<string> {
  let fields: unknown;
  let reply: HookReply = {};
  try {
    fields = readHookPayload(payload);
    const event = parseHookEvent(client, fields);
    if (event && !(event.kind === "prompt" && isMachineNotice(event.prompt, event.source))) {
      reply = await (event.roots && options.repo === undefined
        ? inEachRoot(event, event.roots, (each) =>
            runHandlers(each, staff, { ...options, onSaid: undefined }),
          )
        : runHandlers(event, staff, options));
    }
  } catch (error) {
    // The parser's own message would quote the payload.
    options.onError?.(fields === undefined ? new Error("The hook's input is not JSON.") : error);
  }
  return formatHookReply(client, fields, reply);
}
