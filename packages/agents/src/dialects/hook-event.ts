import type { ToolCall } from "../tools/tool-call.js";

/** The four moments of a conversation at which a hook runs. */
export type HookEventKind = "start" | "prompt" | "tool" | "stop";

/**
 * Each client's names for the events to subscribe to. Claude Code and Cursor report a failed tool call
 * apart from one that worked; Antigravity and Windsurf have no start event. Gemini's `PreCompress` is left out,
 * since it also fires when nothing is then compacted.
 */
export const HOOK_EVENTS = {
  claude: {
    start: ["SessionStart", "SubagentStart", "PostCompact"],
    prompt: ["UserPromptSubmit"],
    tool: ["PostToolUse", "PostToolUseFailure"],
    stop: ["Stop"],
  },
  codex: {
    start: ["SessionStart", "SubagentStart", "PostCompact"],
    prompt: ["UserPromptSubmit"],
    tool: ["PostToolUse"],
    stop: ["Stop"],
  },
  gemini: { start: ["SessionStart"], prompt: ["BeforeAgent"], tool: ["AfterTool"], stop: ["AfterAgent"] },
  cursor: {
    start: ["sessionStart", "preCompact"],
    prompt: ["beforeSubmitPrompt"],
    tool: ["postToolUse", "postToolUseFailure"],
    stop: ["stop"],
  },
  antigravity: { start: [], prompt: ["PreInvocation"], tool: ["PostToolUse"], stop: ["Stop"] },
  pi: {
    start: ["session_start"],
    prompt: ["before_agent_start"],
    tool: ["tool_result"],
    stop: ["agent_settled"],
  },
  opencode: {
    start: ["session.created"],
    prompt: ["chat.message"],
    tool: ["tool.execute.after"],
    stop: ["session.idle"],
  },
  copilot: {
    start: ["sessionStart", "preCompact"],
    prompt: ["userPromptSubmitted"],
    tool: ["postToolUse", "postToolUseFailure"],
    stop: ["agentStop"],
  },
  vscode: {
    start: ["SessionStart", "SubagentStart", "PreCompact"],
    prompt: ["UserPromptSubmit"],
    tool: ["PostToolUse"],
    stop: ["Stop"],
  },
  windsurf: {
    start: [],
    prompt: ["pre_user_prompt"],
    tool: ["post_read_code", "post_write_code", "post_run_command", "post_mcp_tool_use"],
    stop: ["post_cascade_response"],
  },
  cline: {
    start: ["TaskStart", "TaskResume", "PreCompact"],
    prompt: ["UserPromptSubmit"],
    tool: ["PostToolUse"],
    stop: ["TaskComplete"],
  },
  kiro: { start: ["SessionStart"], prompt: ["UserPromptSubmit"], tool: ["PostToolUse"], stop: ["Stop"] },
  amp: { start: ["session.start"], prompt: ["agent.start"], tool: ["tool.result"], stop: ["agent.end"] },
} as const satisfies Record<string, Record<HookEventKind, readonly string[]>>;

/** A client that has hooks. */
export type HookClient = keyof typeof HOOK_EVENTS;

/** Whether the name is that of a client with hooks. */
export function isHookClient(name: string): name is HookClient {
  return Object.hasOwn(HOOK_EVENTS, name);
}

/** What every event says. */
export interface HookOrigin {
  client: HookClient;
  /** The client's own name for the event. */
  name: string;
  /** The client's id for the conversation. */
  conversation: string;
  /** Set inside a subagent, which shares the conversation's id but not its context. */
  subagent?: string;
  /** The agent's working folder, when the client tells. */
  cwd?: string;
  /** Set when the client has several folders open and the event is about none in particular. `cwd` is the first. */
  roots?: string[];
  /**
   * The path of the client's own record of the conversation. It may be missing on disk, or lack this turn.
   * In a subagent of Claude Code it is the parent's.
   */
  transcript?: string;
}

/** What differs between the kinds of event. */
export type HookDetail =
  /**
   * After `clear` and `compact` the model no longer sees what it was told before. `fork` is a new conversation
   * with another's history. `subagent` begins a subagent, whose task the client does not tell; `agentType` is its kind, as `Explore`.
   */
  | {
      kind: "start";
      source: "startup" | "resume" | "clear" | "compact" | "fork" | "subagent";
      agentType?: string;
    }
  /**
   * The user's own words, without what the client or other hooks put around them. `source` is the client's word for
   * who wrote them: `user` or `sdk` for a person or their program, and otherwise such as `system` or `loop_wakeup`.
   */
  | { kind: "prompt"; prompt: string; source?: string }
  | { kind: "tool"; call: ToolCall }
  /** `sentBack`: a hook has already sent the agent back in this turn. `aborted`: the user or an error ended the turn. */
  | { kind: "stop"; sentBack?: boolean; aborted?: boolean };

/** One hook payload, in the same shape for every client. */
export type HookEvent = HookOrigin & HookDetail;

/** What a hook has to say. It can never block a prompt or a tool call. */
export interface HookReply {
  /** For the model. */
  context?: string;
  /** For the user. */
  message?: string;
  /** At a stop, has the agent go on, and gives it this reason. Dropped unless `canSendBack` holds for the event. */
  sendBack?: string;
}
