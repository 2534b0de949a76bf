import type { HookEventKind } from "@firstread/agents";

const DEADLINES_MS: Record<HookEventKind, number> = { start: 3000, prompt: 5000, tool: 3000, stop: 5000 };

/** How long the agent may be kept waiting at an event, in milliseconds. */
export function deadlineOf(kind: HookEventKind): number {
  return DEADLINES_MS[kind];
}

/** `install` tells clients to end a hook after 30 seconds. */
const LONGEST_DEADLINE_MS = 25_000;

/** The deadline that the user has set for a slow machine, if any. */
export function chosenDeadline(env: NodeJS.ProcessEnv): number | undefined {
  const deadline = Number(env.FIRSTREAD_HOOK_DEADLINE_MS);
  return deadline > 0 ? Math.min(deadline, LONGEST_DEADLINE_MS) : undefined;
}
