import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  canSendBack,
  describeTool,
  type HookEvent,
  hookContextLimit,
  hookContextTraits,
  type ToolUse,
} from "@firstread/agents";
import type { Repo } from "@firstread/compiler";
import type { Plan } from "@firstread/contracts";
import { appendEvents, type EventDetail } from "@firstread/memory";
import { nameFor } from "@firstread/state";
import { conversationFolder } from "./conversation-folder.js";
import type { HookHost, HookProgress } from "./host.js";
import { warmIndex } from "./warm-index.js";
import type { Workspace } from "./workspace.js";

/** What the handlers of one event share. They run one after another, in the table's order. */
export interface HookContext extends Workspace {
  event: HookEvent & { cwd: string };
  /** The settings of the process that the client started. */
  env: NodeJS.ProcessEnv;
  /** Whether this process goes on after the hook. */
  isResident: boolean;
  speaking: HookHost["speaking"];
  /** The working tree's index. Pass it {@link env}. */
  repo(): Repo;
  /** What the tool call did; undefined for other events. */
  use: ToolUse | undefined;
  /** The plan for this prompt, once the plan handler has made one. */
  plan?: Plan;
  /** Whether to record only. {@link room} is then 0. */
  quiet: boolean;
  /** Milliseconds to the deadline, at which the reply is sent as it stands. */
  timeLeft(): number;
  /** How many UTF-8 bytes the next {@link tell} can take. */
  room(): number;
  /** Adds a block for the model, whole or not at all. Returns whether it was added. */
  tell(text: string): boolean;
  /** Like {@link tell}, but once in a conversation for each `key`. Returns whether the model has the block, from now or before. */
  tellOnce(text: string, key?: string): boolean;
  /** True the first time in a conversation that it is asked about a key, and only when the model can be told something. */
  isNews(key: string): boolean;
  /** Adds a message for the user, in clients that can show one. */
  report(message: string): void;
  /** Whether this stop may send the agent back: the entry asks for it, and the client can and has not yet. */
  maySendBack: boolean;
  /** Has the agent go on, for this reason. */
  sendBack(reason: string): void;
  /** Appends to the event log at once. */
  record(...events: EventDetail[]): void;
  /**
   * This conversation's own folder in the cache, made on first use and removed after a silent week.
   * A subagent has another. Hooks of parallel tool calls run at the same time, so publish by rename.
   */
  stateFolder(): string;
  /** Starts indexing in a process that outlives the hook, unless this is one. */
  warmIndex(): Promise<void>;
}

/** One job done at some events. What it throws is ignored, and the next handler runs. */
export type Handler = (context: HookContext) => void | Promise<void>;

/** The folder, inside a conversation's, with one empty file for each block that the model has seen. */
export const TOLD_FOLDER = "told";

export const BLOCK_GAP = "\n\n";
const LONGEST_ID = 256;

/**
 * Creating the file is atomic, so of two hooks for the same event only one speaks. Where nothing can
 * be written, a block that may be repeated is better than none.
 */
function claim(stateFolder: () => string, key: string): boolean {
  try {
    const folder = join(stateFolder(), TOLD_FOLDER);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, nameFor(key)), "", { flag: "wx" });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    return code !== "EEXIST" || syscall === "mkdir";
  }
}

export type OpenRepo = (root: string) => Repo;

interface ContextOptions {
  openRepo: OpenRepo;
  quiet: boolean;
  sendBack: boolean;
  deadline: number;
  command: readonly string[] | undefined;
  host: HookHost | undefined;
  resume: HookProgress | undefined;
}

/** The context for one event, and what its handlers have said so far. */
export function openContext(
  event: HookContext["event"],
  workspace: Workspace,
  { quiet, sendBack, deadline, command, host, resume, openRepo }: ContextOptions,
): { context: HookContext; said: Omit<HookProgress, "handled">; close(): Promise<void> } {
  const blocks = [...(resume?.blocks ?? [])];
  const messages = [...(resume?.messages ?? [])];
  const said = { blocks, messages, sendBack: resume?.sendBack };
  const used = Buffer.byteLength(blocks.map((block) => block + BLOCK_GAP).join(""));
  let room = quiet ? 0 : Math.max(0, hookContextLimit(event) - used);
  let ownRepo: Repo | undefined;
  const folder = conversationFolder(event, workspace.root);
  let isFolderReady = false;

  const context: HookContext = {
    ...workspace,
    event,
    env: host?.env ?? process.env,
    isResident: host !== undefined,
    speaking: host?.speaking,
    repo() {
      if (host) return host.repo;
      ownRepo ??= openRepo(workspace.root);
      return ownRepo;
    },
    use: event.kind === "tool" ? describeTool(event.call) : undefined,
    quiet,
    timeLeft: () => Math.max(0, deadline - Date.now()),
    room: () => room,
    tell(text) {
      if (text === "" || Buffer.byteLength(text) > room) return false;
      blocks.push(text);
      room = Math.max(0, room - Buffer.byteLength(text + BLOCK_GAP));
      return true;
    },
    tellOnce(text, key = text) {
      if (text === "" || Buffer.byteLength(text) > room) return false;
      if (hookContextTraits(event.client).isTransient) return context.tell(text);
      return !claim(context.stateFolder, key) || context.tell(text);
    },
    isNews: (key) =>
      room > 0 && (hookContextTraits(event.client).isTransient || claim(context.stateFolder, key)),
    report: (message) => void messages.push(message),
    maySendBack: sendBack && !quiet && canSendBack(event),
    sendBack(reason) {
      said.sendBack = reason;
    },
    record(...details) {
      const origin = {
        time: Date.now(),
        worktree: workspace.root,
        client: event.client,
        conversation: event.conversation.slice(0, LONGEST_ID),
        subagent: event.subagent?.slice(0, LONGEST_ID),
      };
      appendEvents(
        workspace.dataFolder,
        details.map((detail) => ({ ...origin, ...detail })),
      );
    },
    stateFolder() {
      if (isFolderReady) return folder;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      utimesSync(folder, new Date(), new Date());
      isFolderReady = true;
      return folder;
    },
    async warmIndex() {
      if (command && !host) await warmIndex(command, workspace.root);
    },
  };
  return { context, said, close: async () => ownRepo?.close() };
}
