import type { Fields } from "../tools/fields.js";
import {
  HOOK_EVENTS,
  type HookClient,
  type HookDetail,
  type HookEvent,
  type HookEventKind,
  type HookReply,
} from "./hook-event.js";

/** How one client talks to its hooks. */
export interface Dialect {
  /** Undefined for a payload that calls for no work. */
  parse(payload: Fields): HookEvent | undefined;
  /** The JSON or the text to print. `name` is the client's name for the event. */
  format(reply: HookReply, name: string | undefined): object | string | undefined;
  /** The events whose reply reaches the model. */
  contextOn: readonly HookEventKind[];
  /** The names of those among them whose reply does not. No event about compaction has such a reply. */
  unheard?: readonly string[];
  /** Characters that do not reach the model as they were sent. */
  garbles?: string;
  /** Whether the model may have lost sight of a reply by the next turn. */
  isTransient?: boolean;
  /** Whether its reply to a stop can have the agent go on. */
  sendsBack: boolean;
  /** The client's name for the payload's event. */
  nameOf(payload: Fields): string | undefined;
}

/** The kind of event that a client's name stands for. */
export function kindOf(client: HookClient, name: string): HookEventKind | undefined {
  const events: Record<HookEventKind, readonly string[]> = HOOK_EVENTS[client];
  return (["start", "prompt", "tool", "stop"] as const).find((kind) => events[kind].includes(name));
}

/** A start event; a source that we do not know counts as a new conversation. */
export function startDetail(source: unknown): HookDetail {
  const known = source === "resume" || source === "clear" || source === "compact" || source === "fork";
  return { kind: "start", source: known ? source : "startup" };
}

/** A stop event, with only the flags that hold. */
export function stopDetail(sentBack: boolean, aborted = false): HookDetail {
  return { kind: "stop", ...(sentBack && { sentBack }), ...(aborted && { aborted }) };
}
