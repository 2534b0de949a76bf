import { antigravity } from "./antigravity.js";
import { amp, opencode, pi } from "./bridged.js";
import { claude, codex, gemini } from "./claude-family.js";
import { cline } from "./cline.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { type Dialect, kindOf } from "./dialect.js";
import type { HookClient, HookEvent, HookEventKind, HookReply } from "./hook-event.js";
import { kiro } from "./kiro.js";
import { payloadFields } from "./payload.js";
import { vscode } from "./vscode.js";
import { windsurf } from "./windsurf.js";

const DIALECTS: Record<HookClient, Dialect> = {
  claude,
  codex,
  gemini,
  cursor,
  antigravity,
  pi,
  opencode,
  copilot,
  vscode,
  windsurf,
  cline,
  kiro,
  amp,
};

/** The most context that every client passes on whole, in UTF-8 bytes. */
const CONTEXT_LIMIT = 9800;

/** Reads a hook's payload, as JSON text or parsed. Undefined for garbage and for an event that needs no work. */
export function parseHookEvent(client: HookClient, payload: unknown): HookEvent | undefined {
  return DIALECTS[client].parse(payloadFields(payload));
}

function takesContext(client: HookClient, kind: HookEventKind | undefined, name = ""): boolean {
  const { contextOn, unheard } = DIALECTS[client];
  return (
    kind !== undefined && contextOn.includes(kind) && !name.endsWith("Compact") && !unheard?.includes(name)
  );
}

/** How many UTF-8 bytes of context the reply to this event can carry to the model; 0 when it cannot. */
export function hookContextLimit({ client, kind, name }: HookEvent): number {
  return takesContext(client, kind, name) ? CONTEXT_LIMIT : 0;
}

/**
 * What a client does to the context that it is given. Quote no code with a character that it `garbles`, and
 * where context `isTransient`, do not count on the model to have it in a later turn.
 */
export function hookContextTraits(client: HookClient): { garbles: string; isTransient: boolean } {
  const { garbles = "", isTransient = false } = DIALECTS[client];
  return { garbles, isTransient };
}

/** Whether a reply's `sendBack` would be used: at the first stop of a turn that the agent ended, in a client that can. */
export function canSendBack(event: HookEvent): boolean {
  return event.kind === "stop" && !event.sentBack && !event.aborted && DIALECTS[event.client].sendsBack;
}

/** What a hook should print in answer to a payload. Some clients need an answer even when there is nothing to say. */
export function formatHookReply(client: HookClient, payload: unknown, reply: HookReply = {}): string {
  const dialect = DIALECTS[client];
  const fields = payloadFields(payload);
  const name = dialect.nameOf(fields);
  const kind = kindOf(client, name ?? "");
  // At the stop, Claude Code takes context as a reason to go on.
  const context = takesContext(client, kind, name) ? reply.context : undefined;
  const stop = reply.sendBack && kind === "stop" ? dialect.parse(fields) : undefined;
  const sendBack = stop && canSendBack(stop) ? reply.sendBack : undefined;
  const answer = dialect.format({ context, message: reply.message, sendBack }, name);
  if (!answer) return "";
  return `${typeof answer === "string" ? answer : JSON.stringify(answer)}\n`;
}
