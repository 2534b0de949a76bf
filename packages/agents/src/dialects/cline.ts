import { defined, type Fields, fieldsOf, integerOf, textOf } from "../tools/fields.js";
import type { ToolCall } from "../tools/tool-call.js";
import { type Dialect, kindOf, startDetail, stopDetail } from "./dialect.js";
import { placeOf } from "./folders.js";
import type { HookDetail, HookEvent } from "./hook-event.js";

/** The editor's extension names an event as its file is named, and the CLI has these names. */
const CLI_NAMES = new Map([
  ["agent_start", "TaskStart"],
  ["agent_resume", "TaskResume"],
  ["prompt_submit", "UserPromptSubmit"],
  ["tool_result", "PostToolUse"],
  ["agent_end", "TaskComplete"],
]);
const SOURCES: Record<string, string> = { TaskResume: "resume", PreCompact: "compact" };

function nameOf({ hookName }: Fields): string | undefined {
  const name = textOf(hookName);
  return CLI_NAMES.get(name ?? "") ?? name;
}

/** One call of the CLI may do several things, and its result lists how each went. */
function cliCall({ id, name, input, output }: Fields): Partial<ToolCall> {
  const results = [output].flat().map(fieldsOf);
  const [only] = results.length === 1 ? results : [];
  const { files } = fieldsOf(input);
  const status = only?.success === true ? 0 : integerOf(textOf(only?.error)?.match(/with code (\d+)/)?.[1]);
  const [, server, tool] = /^(.+?)__(.+)$/.exec(textOf(name) ?? "") ?? [];
  return {
    id: textOf(id),
    input: Array.isArray(files) ? { files: files.filter((_, at) => results[at]?.success !== false) } : input,
    failed: results.every(({ success }) => success === false) || undefined,
    mcp: tool === undefined ? undefined : { server, tool },
    ...(name === "run_commands" && { output: textOf(only?.result), exitCode: status }),
  };
}

function detailOf(name: string, payload: Fields): HookDetail | undefined {
  const kind = kindOf("cline", name);
  if (kind === "start") return startDetail(SOURCES[name]);
  if (kind === "prompt") return { kind, prompt: textOf(fieldsOf(payload.userPromptSubmit).prompt) ?? "" };
  if (kind === "stop") return stopDetail(false);
  const { toolName, parameters, success } = fieldsOf(payload.postToolUse);
  const tool = textOf(toolName);
  if (!kind || !tool) return undefined;
  const { server_name, tool_name } = fieldsOf(parameters);
  const mcpTool = tool === "use_mcp_tool" ? textOf(tool_name) : undefined;
  const call = {
    name: tool,
    input: parameters,
    failed: success === false || undefined,
    mcp: mcpTool === undefined ? undefined : defined({ server: textOf(server_name), tool: mcpTool }),
    ...(payload.tool_result !== undefined && cliCall(fieldsOf(payload.tool_result))),
  };
  return { kind, call: defined(call) };
}

/** Cline, as an editor's extension and as a CLI. The CLI waits for a hook only after a tool. */
export const cline: Dialect = {
  contextOn: ["prompt", "tool"],
  unheard: ["prompt_submit"],
  sendsBack: false,
  nameOf,
  parse(payload) {
    const detail = detailOf(nameOf(payload) ?? "", payload);
    if (!detail) return undefined;
    return defined<HookEvent>({
      client: "cline",
      name: textOf(payload.hookName) ?? "",
      conversation: textOf(payload.taskId) ?? "",
      subagent: textOf(payload.parent_agent_id) && textOf(payload.agent_id),
      ...placeOf(undefined, payload.workspaceRoots, detail),
      ...detail,
    });
  },
  format: ({ context }) => ({ cancel: false, ...(context && { contextModification: context }) }),
};
