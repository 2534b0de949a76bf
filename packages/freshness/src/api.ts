import type { ToolCall } from "@firstread/agents";
import type { Diagnostic, LineRange } from "@firstread/contracts";

/** Every policy. */
export const FRESHNESS_POLICIES = ["append", "strict", "project"] as const;

/**
 * - `append` changes nothing that was sent, and follows each outdated read with a correction.
 * - `strict` cuts changed functions from earlier results, and shows them once at the end.
 * - `project` replaces every read with a marker, and shows all the current code once at the end.
 */
export type FreshnessPolicy = (typeof FRESHNESS_POLICIES)[number];

/** Chat Completions, Responses, Anthropic Messages, or the lists that Pi and OpenCode give their extensions. */
export type MessageFormat = "chat" | "responses" | "anthropic" | "pi" | "opencode";

/** How to track one conversation. */
export interface FreshnessOptions {
  /** The project's folder. Nothing outside it is tracked or inserted. */
  root: string;
  /** The default is `append`. */
  policy?: FreshnessPolicy;
  /** The most UTF-8 bytes to add to one request. The default is 128 KiB, and the least 1,024. */
  budgetBytes?: number;
  /** The root's path as the agent sees it, when that differs, as it does in a container. */
  agentRoot?: string;
  /** Where to keep the state, outside the root, so that it survives a restart. It needs a `sessionId`. */
  stateFolder?: string;
  /** Any text that names the conversation. */
  sessionId?: string;
}

/** Lines of a file, by its path from the root. */
export interface CodeRange extends LineRange {
  path: string;
}

/** What was done for one request. */
export interface FreshnessReport {
  /** How many reads and edit snippets in the conversation are tracked. */
  trackedReads: number;
  /** The code that is newly inserted, checked against the disk. */
  inserted: CodeRange[];
  /** The code that did not fit the budget. */
  omitted: CodeRange[];
  /** The size of the new correction or closing message, in UTF-8 bytes. */
  insertedBytes: number;
  diagnostics: Diagnostic[];
}

/** Options for one request. */
export interface PrepareOptions {
  /** Detected when left out. */
  format?: MessageFormat;
  /** The folder that the agent's relative paths start from. The default is the root. */
  cwd?: string;
}

/** A request that is ready to send. */
export interface PreparedRequest<Message> extends FreshnessReport {
  /** A new list. Messages that needed no change are the same objects as in the input. */
  messages: Message[];
}

/** Options for one hook event. */
export interface CorrectOptions {
  /** The tool calls that have finished since the last event. A read without `output` is taken from the disk. */
  calls?: ToolCall[];
  /** The folder that the agent's relative paths start from. The default is the root. */
  cwd?: string;
  /** The most UTF-8 bytes that the host can pass on now. With too few, the correction waits. */
  maxBytes?: number;
  /** Characters that the host would alter. Code that has one is named to be read again, and not quoted. */
  garbles?: string;
  /** Whether to note that the agent's own edit has outdated an earlier read. The default is true. */
  ownEdits?: boolean;
}

/** What to tell the model now. */
export interface Corrected extends FreshnessReport {
  /** Empty when all that it has read is current. */
  text: string;
}

/** The freshness of one conversation. Use either `prepare` or `correct` with it, not both. */
export interface FreshnessSession {
  /**
   * Makes the request to send from the stored history, which it never modifies. Rejects with an `InputError`
   * for a malformed list, and with a `StaleRequestError` when a file keeps changing: then send nothing.
   */
  prepare<Message>(messages: readonly Message[], options?: PrepareOptions): Promise<PreparedRequest<Message>>;
  /** `append` for a host that can only add text, as a hook does. What does not fit comes with the next call. */
  correct(options?: CorrectOptions): Promise<Corrected>;
  /** Drops all that is known of the conversation, and its saved state. */
  forget(): Promise<void>;
}

/** Files changed again while the request was being prepared, twice over. Do not send it. */
export class StaleRequestError extends Error {
  override readonly name = "StaleRequestError";
  readonly code = "stale_request";
  /** Relative to the root. */
  readonly paths: string[];

  constructor(paths: string[]) {
    super(
      `${paths.join(", ")} kept changing while the request was prepared. Try again when the writing stops.`,
    );
    this.paths = paths;
  }
}
