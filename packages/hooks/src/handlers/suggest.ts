import { summarizeCommands } from "@firstread/agents";
import type { Plan } from "@firstread/contracts";
import { PROMPT_BUDGET, planBlock, rulesBlock, shownCards, shownTargets } from "@firstread/report/internal";
import type { HookContext } from "../context.js";
import { taskOf } from "./task-of.js";

/** Below this chance that the first file is right, a plan would mislead more than help. */
const MIN_CONFIDENCE = 0.2;
/** The shares of the time left that go to waiting for a complete index, and to the plan as a whole. */
const WAIT_SHARE = 0.5;
const PLAN_SHARE = 0.85;
/** A plan that is not ready after this share is waiting for the index. */
const HAND_OVER_SHARE = 0.3;

/** Undefined when the time ran out. */
async function makePlan({ repo, env, timeLeft }: HookContext, task: string): Promise<Plan | undefined> {
  const signal = AbortSignal.timeout(Math.floor(timeLeft() * PLAN_SHARE));
  const options = { signal, env, maxWaitMs: Math.floor(timeLeft() * WAIT_SHARE) };
  try {
    return await repo().plan(task, options);
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

/** Tells the model the plan for a task, when that is worth its attention, and records what was suggested. */
export async function suggest(context: HookContext): Promise<void> {
  const task = context.event.kind === "prompt" ? taskOf(context.event.prompt) : undefined;
  if (task === undefined) return;
  // Our own indexing ends with this process, and at the deadline it is too late to hand that over.
  let warming: Promise<void> | undefined;
  const handOver = (): Promise<void> => {
    warming ??= context.warmIndex().catch(() => {});
    return warming;
  };
  const timer = setTimeout(handOver, context.timeLeft() * HAND_OVER_SHARE);
  const plan = await makePlan(context, task).finally(() => clearTimeout(timer));
  const isPartial = !plan || plan.diagnostics.some(({ code }) => code === "partial_index");
  if (isPartial) await handOver();
  if (!plan) return;
  context.plan = plan;

  const rules = rulesBlock(plan, PROMPT_BUDGET / 2);
  const isWorthTelling =
    plan.confidence >= MIN_CONFIDENCE && !plan.risks.some(({ code }) => code === "unrelated_task");
  const block = isWorthTelling ? planBlock(plan, PROMPT_BUDGET - rules.length, isPartial) : "";
  // Other reasons or line numbers for the same definitions are no news.
  const gist = shownTargets(plan).map(({ path, symbols }, rank) => [path, rank === 0 && symbols[0]?.name]);
  const shown = context.tellOnce(
    block,
    JSON.stringify([
      gist,
      shownCards(plan)
        .map(({ id }) => id)
        .sort(),
    ]),
  );
  context.tellOnce(rules);
  context.record({
    type: "plan",
    taskId: plan.taskId,
    taskType: plan.taskType,
    confidence: plan.confidence,
    files: shownTargets(plan).map(({ path }) => path),
    tests: plan.relatedTests.slice(0, 3).map(({ path }) => path),
    commands: plan.commands.slice(0, 2).flatMap(({ command }) => summarizeCommands(command)),
    shown,
    partial: isPartial || undefined,
  });
}
