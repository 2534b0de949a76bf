import { contentText, defined, type Fields, fieldsOf, integerOf, textOf } from "../tools/fields.js";
import { type Dialect, kindOf, startDetail, stopDetail } from "./dialect.js";
import { placeOf } from "./folders.js";
import type { HookDetail, HookEvent, HookEventKind } from "./hook-event.js";

function detailOf(kind: HookEventKind, payload: Fields): HookDetail | undefined {
  if (kind === "start") return startDetail(payload.hook_event_name === "preCompact" ? "compact" : undefined);
  if (kind === "prompt") return { kind, prompt: textOf(payload.prompt) ?? "" };
  if (kind === "stop") {
    return stopDetail(
      (integerOf(payload.loop_count) ?? 0) > 0,
      payload.status === "aborted" || payload.status === "error",
    );
  }
  const name = textOf(payload.tool_name);
  if (!name) return undefined;
  // The result is JSON inside a string. That of a read has only its length.
  const result = fieldsOf(payload.tool_output);
  const call = {
    name,
    input: payload.tool_input,
    id: textOf(payload.tool_use_id),
    output: textOf(result.output, result.stdout, contentText(result), payload.error_message),
    failed: payload.hook_event_name === "postToolUseFailure" || undefined,
    exitCode: integerOf(result.exitCode),
    mcp: name.startsWith("MCP:") ? { tool: name.slice("MCP:".length) } : undefined,
  };
  return { kind, call: defined(call) };
}

/** Cursor. */
export const cursor: Dialect = {
  contextOn: ["start", "prompt", "tool"],
  sendsBack: true,
  nameOf: (payload) => textOf(payload.hook_event_name),
  parse(payload) {
    const name = textOf(payload.hook_event_name) ?? "";
    const kind = kindOf("cursor", name);
    const detail = kind && detailOf(kind, payload);
    if (!detail) return undefined;
    const place = placeOf(payload.cwd, payload.workspace_roots, detail);
    const conversation = textOf(payload.conversation_id, payload.session_id) ?? "";
    const transcript = textOf(payload.transcript_path);
    return defined<HookEvent>({ client: "cursor", name, conversation, ...place, transcript, ...detail });
  },
  // Cursor's only field for a message at the stop would start another turn, so a message is dropped.
  format: ({ context, sendBack }, name) => ({
    ...(sendBack && { followup_message: sendBack }),
    ...(name === "beforeSubmitPrompt" && { continue: true }),
    ...(context && { additional_context: context }),
  }),
};
