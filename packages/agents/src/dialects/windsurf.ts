import { defined, type Fields, fieldsOf, textOf } from "../tools/fields.js";
import type { ToolCall } from "../tools/tool-call.js";
import { type Dialect, kindOf } from "./dialect.js";
import type { HookDetail, HookEvent } from "./hook-event.js";

function callOf(name: string, info: Fields): ToolCall {
  const tool = textOf(info.mcp_tool_name);
  if (tool === undefined) return { name: name.replace(/^post_/, ""), input: info };
  return {
    name: tool,
    input: info.mcp_tool_arguments,
    mcp: defined({ server: textOf(info.mcp_server_name), tool }),
  };
}

function detailOf(name: string, info: Fields): HookDetail | undefined {
  const kind = kindOf("windsurf", name);
  if (kind === "prompt") return { kind, prompt: textOf(info.user_prompt) ?? "" };
  if (kind === "tool") return { kind, call: callOf(name, info) };
  return kind === "stop" ? { kind } : undefined;
}

/** Windsurf. Its model hears from a hook only when that blocks an action, so ours only record. */
export const windsurf: Dialect = {
  contextOn: [],
  sendsBack: false,
  nameOf: (payload) => textOf(payload.agent_action_name),
  parse(payload) {
    const name = textOf(payload.agent_action_name) ?? "";
    const info = fieldsOf(payload.tool_info);
    const detail = detailOf(name, info);
    const conversation = textOf(payload.trajectory_id) ?? "";
    return (
      detail &&
      defined<HookEvent>({ client: "windsurf", name, conversation, cwd: textOf(info.cwd), ...detail })
    );
  },
  format: () => undefined,
};
