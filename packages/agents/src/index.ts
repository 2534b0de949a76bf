export {
  HOOK_EVENTS,
  type HookClient,
  type HookEvent,
  type HookEventKind,
  type HookReply,
  isHookClient,
} from "./dialects/hook-event.js";
export { readHookPayload } from "./dialects/payload.js";
export {
  canSendBack,
  formatHookReply,
  hookContextLimit,
  hookContextTraits,
  parseHookEvent,
} from "./dialects/table.js";
export { describeTool } from "./tools/describe-tool.js";
export { summarizeCommands } from "./tools/shell/commands.js";
export { findShellReads } from "./tools/shell/reads.js";
export { splitCommands } from "./tools/shell/split-line.js";
export { type ShownLines, shownLines } from "./tools/shown-lines.js";
export type * from "./tools/tool-call.js";
