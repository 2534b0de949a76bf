import { defined, type Fields, fieldsOf, textOf } from "../tools/fields.js";
import { type Dialect, kindOf, startDetail, stopDetail } from "./dialect.js";
import type { HookDetail, HookEvent } from "./hook-event.js";

/** An entry under one of Claude Code's names gets that name, and its fields in snake case. */
const CLAUDE_NAMES = new Map([
  ["SessionStart", "sessionStart"],
  ["PreCompact", "preCompact"],
  ["UserPromptSubmit", "userPromptSubmitted"],
  ["PostToolUse", "postToolUse"],
  ["PostToolUseFailure", "postToolUseFailure"],
  ["Stop", "agentStop"],
]);

/** Otherwise the payload does not name its event, but each event has a field of its own. */
function nameOf(payload: Fields): string | undefined {
  const given = textOf(payload.hook_event_name);
  if (given) return CLAUDE_NAMES.get(given) ?? given;
  if ("toolResult" in payload) return "postToolUse";
  if ("toolName" in payload) return "error" in payload ? "postToolUseFailure" : undefined;
  if ("stopReason" in payload) return "agentStop";
  if ("trigger" in payload) return "preCompact";
  if ("source" in payload) return "sessionStart";
  return "prompt" in payload ? "userPromptSubmitted" : undefined;
}

/** VS Code runs the hooks in the same folder, and its own entry answers. */
function isFromVsCode(payload: Fields): boolean {
  if ("tool_response" in payload || "hookEventName" in payload) return true;
  return (
    "transcript_path" in payload &&
    !["stop_reason", "tool_result", "custom_instructions"].some((key) => key in payload)
  );
}

function detailOf(name: string, payload: Fields): HookDetail | undefined {
  const kind = kindOf("copilot", name);
  if (kind === "start") return startDetail(name === "preCompact" ? "compact" : payload.source);
  if (kind === "prompt") return { kind, prompt: textOf(payload.prompt) ?? "" };
  if (kind === "stop") return stopDetail(payload.stop_hook_active === true);
  const tool = textOf(payload.toolName, payload.tool_name);
  if (!kind || !tool) return undefined;
  const result = fieldsOf(payload.toolResult ?? payload.tool_result);
  const call = {
    // Under Claude Code's name, a read still has Copilot's arguments and result.
    name: tool === "Read" ? "view" : tool,
    input: payload.toolArgs ?? payload.tool_input,
    output: textOf(result.textResultForLlm, result.text_result_for_llm, payload.error),
    failed: name === "postToolUseFailure" || undefined,
  };
  return { kind, call: defined(call) };
}

/** GitHub Copilot CLI. */
export const copilot: Dialect = {
  contextOn: ["start", "prompt", "tool"],
  sendsBack: true,
  nameOf,
  parse(payload) {
    const name = nameOf(payload) ?? "";
    const detail = isFromVsCode(payload) ? undefined : detailOf(name, payload);
    if (!detail) return undefined;
    return defined<HookEvent>({
      client: "copilot",
      name,
      conversation: textOf(payload.sessionId, payload.session_id) ?? "",
      cwd: textOf(payload.cwd),
      transcript: textOf(payload.transcriptPath, payload.transcript_path),
      ...detail,
    });
  },
  format({ context, sendBack }) {
    if (sendBack) return { decision: "block", reason: sendBack };
    return context ? { additionalContext: context } : undefined;
  },
};
