import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { CheckResult } from "@firstread/contracts";
import { type AgentEvent, readEvents } from "@firstread/memory";
import type { RuleOutcome, WorkEvent } from "@firstread/rules";
import { nameFor } from "@firstread/state";
import type { HookContext } from "../context.js";
import { conversationFolder } from "../conversation-folder.js";

/** The work since a prompt, checked. */
export interface CheckedTask extends CheckResult {
  outcomes: RuleOutcome[];
  /** When the prompt was given. */
  time: number;
}

/** The shares of the time left that go to waiting for the index, and to looking for omissions. */
const WAIT_SHARE = 0.4;
const SEARCH_SHARE = 0.3;
/** An edit does not wait for the reading of an older log. */
const LONGEST_TASK_MS = 24 * 60 * 60 * 1000;

function toolEvents(events: AgentEvent[]): WorkEvent[] {
  return events.flatMap((event) =>
    event.type === "start" ||
    event.type === "prompt" ||
    event.type === "plan" ||
    event.type === "remark" ||
    event.type === "stop"
      ? []
      : event,
  );
}

/** Checks the work since the user's last prompt; after an edit, only for what the `edited` files caused. */
export async function checkTask(context: HookContext, edited?: string[]): Promise<CheckedTask | undefined> {
  const { event, env, root, dataFolder, timeLeft } = context;
  const since = edited && Date.now() - LONGEST_TASK_MS;
  const { events } = readEvents(dataFolder, { worktree: root, conversation: event.conversation, since });
  const start = events.findLastIndex(({ type, subagent }) => type === "prompt" && subagent === undefined);
  const time = events[start]?.time;
  if (time === undefined) return undefined;
  // Optimising a grammar would hold up the process's exit for longer than the whole check takes.
  if (!context.isResident) setFlagsFromString("--liftoff-only");
  const result = await context.repo().checkTask({
    // A subagent works on its parent's task.
    folder: conversationFolder({ ...event, subagent: undefined }, root),
    notBefore: time,
    events: toolEvents(events.slice(start)),
    earlierEvents: toolEvents(events.slice(0, start)),
    edited,
    env,
    maxWaitMs: timeLeft() * WAIT_SHARE,
    timeLimitMs: timeLeft() * SEARCH_SHARE,
  });
  return result && { ...result, time };
}

/** True the first time in a task that it is asked about a key. Where nothing can be noted, silence is better than nagging. */
export function isFirstTime({ stateFolder }: HookContext, { time }: CheckedTask, key: string): boolean {
  try {
    writeFileSync(join(stateFolder(), `check-${nameFor(`${time} ${key}`)}`), "", { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}
