import type { CommandSummary, TaskType } from "@firstread/contracts";

/** When and where something happened. */
export interface EventOrigin {
  /** Milliseconds since 1970. */
  time: number;
  /** The absolute root of the working tree. Every path in the event is relative to it, with `/`. */
  worktree: string;
  /** As in `claude`, or `mcp-proxy`. */
  client: string;
  /** The client's id for the conversation. */
  conversation: string;
  /** Set when a subagent acted. */
  subagent?: string;
}

/** What happened. No field holds source, a prompt or a command line. More types and fields may be added. */
export type EventDetail =
  | { type: "start" }
  /** The user spoke: a turn begins. */
  | { type: "prompt" }
  /** What was suggested for the turn's prompt, best first. */
  | {
      type: "plan";
      taskId: string;
      taskType: TaskType;
      confidence: number;
      files: string[];
      tests: string[];
      commands: CommandSummary[];
      /** Whether the model has been told: not so in quiet mode or at low confidence. */
      shown: boolean;
      /** Made from an index that was not complete. */
      partial?: boolean;
    }
  /** The model was told something. `files` are those that it was advised to read, best first. */
  | { type: "remark"; moment: string; files: string[]; characters: number }
  /** With no range, the whole file or its end. `tool` is the client's name for the tool. */
  | { type: "read"; tool: string; path: string; startLine?: number; endLine?: number }
  | { type: "edit"; tool: string; path: string; change: "modify" | "write" | "delete" }
  /** One program of a command line. `paths` are those of its arguments that exist in the working tree. */
  | ({ type: "command"; exitCode?: number; paths?: string[] } & CommandSummary)
  | { type: "mcp"; server?: string; tool: string; failed?: boolean }
  /** Any other tool call, such as a search. */
  | { type: "tool"; tool: string; failed?: boolean }
  /** The agent finished its turn. */
  | { type: "stop" };

/** One record of the event log. */
export type AgentEvent = EventOrigin & EventDetail;
