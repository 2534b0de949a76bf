export type { HookOptions } from "./answer-hook.js";
export { type McpRecorder, type McpRecorderOptions, recordMcp } from "./proxy/record-mcp.js";
export { runHook } from "./run-hook.js";
export { openWorkspace, type Workspace } from "./workspace.js";
