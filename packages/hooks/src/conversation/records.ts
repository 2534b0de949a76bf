// Each client's transcript is JSON lines of its own shape. None is a promised format, so a record that
// is not understood is passed over.
import type { ToolCall } from "@firstread/agents";

type Fields = Readonly<Record<string, unknown>>;

/** One thing that happened in a conversation. */
export type Entry = { id?: string } & (
  | { kind: "prompt" | "reply"; text: string; isPlan?: true }
  | { kind: "call"; call: ToolCall; cwd: string | undefined }
  /** The user or the client refused the call with this id. */
  | { kind: "refusal"; callId: string }
  /** The model has lost all that came before. */
  | { kind: "compaction" }
  /** The entry with this id, and all after it, never happened. */
  | { kind: "rewind"; to: string }
);

const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const stringOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

function said(kind: "prompt" | "reply", content: unknown, id?: unknown): Entry[] {
  const text =
    stringOf(content) ??
    listOf(content)
      .flatMap(({ text }) => stringOf(text) ?? [])
      .join("\n");
  return text.trim() ? [{ kind, text, id: stringOf(id) }] : [];
}

function called(name: unknown, input: unknown, id?: unknown, cwd?: unknown): Entry[] {
  return typeof name === "string"
    ? [{ kind: "call", call: { name, input, id: stringOf(id) }, cwd: stringOf(cwd) }]
    : [];
}

/** Claude Code's; Cursor's has `role` for `type`. */
function fromMessage(record: Fields): Entry[] {
  if (record.isSidechain === true || record.isMeta === true) return [];
  const { content } = fieldsOf(record.message);
  // The summary is all that the model knows of what came before, much as a reply is.
  if (record.isCompactSummary === true) return said("reply", content);
  const parts = listOf(content);
  if ((record.type ?? record.role) === "assistant") {
    const calls = parts.filter(({ type }) => type === "tool_use");
    return [
      ...said("reply", content),
      ...calls.flatMap(({ name, input, id }) => called(name, input, id, record.cwd)),
    ];
  }
  const refused = parts
    .filter(({ is_error }) => is_error === true)
    .flatMap(({ tool_use_id }) => stringOf(tool_use_id) ?? []);
  return [...refused.map((callId): Entry => ({ kind: "refusal", callId })), ...said("prompt", content)];
}

function fromCodex({ type, role, content, name, arguments: given, input, call_id }: Fields): Entry[] {
  if (type === "function_call" || type === "custom_tool_call") return called(name, given ?? input, call_id);
  return type === "message" && (role === "user" || role === "assistant")
    ? said(role === "user" ? "prompt" : "reply", content)
    : [];
}

function fromGemini({ type, content, toolCalls, id }: Fields): Entry[] {
  if (type !== "user" && type !== "gemini") return [];
  const calls = listOf(toolCalls).flatMap((call) => called(call.name, call.args, call.id));
  return [...said(type === "user" ? "prompt" : "reply", content, id), ...calls];
}

/** What one line of any client's transcript says. */
export function entriesOf(line: unknown): Entry[] {
  const record = fieldsOf(line);
  if (record.subtype === "compact_boundary" || record.type === "compacted") return [{ kind: "compaction" }];
  if (record.type === "response_item") return fromCodex(fieldsOf(record.payload));
  if (typeof record.$rewindTo === "string") return [{ kind: "rewind", to: record.$rewindTo }];
  const { messages } = fieldsOf(record.$set);
  if (Array.isArray(messages)) return [{ kind: "compaction" }, ...listOf(messages).flatMap(fromGemini)];
  return typeof record.message === "object" ? fromMessage(record) : fromGemini(record);
}
