import { fieldsOf } from "../tools/fields.js";
import { antigravity } from "./antigravity.js";
import { opencode, pi } from "./bridged.js";
import { claude, codex, gemini } from "./claude-family.js";
import { cursor } from "./cursor.js";
import { type Dialect, kindOf } from "./dialect.js";
import type { HookClient, HookEvent, HookEventKind, HookReply } from "./hook-event.js";

const DIALECTS: Record<HookClient, Dialect> = { claude, codex, gemini, cursor, antigravity, pi, opencode };

/** The most context that every client passes on whole, in UTF-8 bytes. */
const CONTEXT_LIMIT = 9800;

/** Reads a hook's payload, as JSON text or parsed. Undefined for garbage and for an event that needs no work. */
export function parseHookEvent(client: HookClient, payload: unknown): HookEvent | undefined {
  return DIALECTS[client].parse(fieldsOf(payload));
}

function takesContext(
  client: HookClient,
  kind: HookEventKind | undefined,
  name: string | undefined,
): boolean {
  return kind !== undefined && name !== "PostCompact" && DIALECTS[client].contextOn.includes(kind);
}

/** How many UTF-8 bytes of context the reply to this event can carry to the model; 0 when it cannot. */
export function hookContextLimit({ client, kind, name }: HookEvent): number {
  return takesContext(client, kind, name) ? CONTEXT_LIMIT : 0;
}

/** Whether a reply's `sendBack` would be used: at the first stop of a turn that the agent ended, in a client that can. */
export function canSendBack(event: HookEvent): boolean {
  return event.kind === "stop" && !event.sentBack && !event.aborted && DIALECTS[event.client].sendsBack;
}

/** What a hook should print in answer to a payload. Some clients need an answer even when there is nothing to say. */
export function formatHookReply(client: HookClient, payload: unknown, reply: HookReply = {}): string {
  const dialect = DIALECTS[client];
  const fields = fieldsOf(payload);
  const name = dialect.nameOf(fields);
  const kind = kindOf(client, name ?? "");
  // At the stop, Claude Code takes context as a reason to go on.
  const context = takesContext(client, kind, name) ? reply.context : undefined;
  const stop = reply.sendBack && kind === "stop" ? dialect.parse(fields) : undefined;
  const sendBack = stop && canSendBack(stop) ? reply.sendBack : undefined;
  const answer = dialect.format({ context, message: reply.message, sendBack }, name);
  return answer ? `${JSON.stringify(answer)}\n` : "";
}
