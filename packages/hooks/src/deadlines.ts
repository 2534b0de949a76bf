import type { HookEventKind } from "@firstread/agents";

const DEADLINES_MS: Record<HookEventKind, number> = { start: 3000, prompt: 5000, tool: 3000, stop: 5000 };

/** How long the agent may be kept waiting at an event, in milliseconds. */
export function deadlineOf(kind: HookEventKind): number {
  return DEADLINES_MS[kind];
}
