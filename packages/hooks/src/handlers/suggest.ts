import { summarizeCommands } from "@firstread/agents";
import type { CallOptions } from "@firstread/compiler";
import type { Plan } from "@firstread/contracts";
import { cardLine, PROMPT_BUDGET, rulesBlock, shownCards, shownTargets } from "@firstread/report/internal";
import type { HookContext } from "../context.js";
import { RANKED_FILES } from "../speaking/candidates.js";
import { isUnrelated, tellFullPlan } from "../speaking/full-plan.js";
import { unloadedRules } from "../speaking/loaded-rules.js";
import { findPlaces, tellPlaces } from "../speaking/places.js";
import { QUESTION } from "../speaking/prompt-features.js";
import { remark } from "../speaking/remark.js";
import { keepBrief } from "./subagent.js";
import { taskOf } from "./task-of.js";

/** The shares of the time left that go to waiting for a complete index, and to a question as a whole. */
const WAIT_SHARE = 0.5;
const ANSWER_SHARE = 0.85;
/** An answer that is not ready after this share is waiting for the index. */
const HAND_OVER_SHARE = 0.3;
const MOST_RULES = 3;
/** Rules are selected by a plan's files, so they bear on a prompt only if those are likely right. */
const LEAST_CONFIDENCE_FOR_RULES = 0.6;

const isPartialNotice = ({ code }: { code: string }): boolean => code === "partial_index";

/** Undefined when the time ran out. */
async function inTime<Result>(
  { env, timeLeft }: HookContext,
  waitShare: number,
  ask: (options: CallOptions) => Promise<Result>,
): Promise<Result | undefined> {
  const signal = AbortSignal.timeout(Math.floor(timeLeft() * ANSWER_SHARE));
  try {
    return await ask({ signal, env, maxWaitMs: Math.floor(timeLeft() * waitShare) });
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

/** Each rule and card is told once, and only if the model cannot have it already. */
function tellRulesAndCards(context: HookContext, plan: Plan, hasCards: boolean, hasSpoken: boolean): void {
  const { event } = context;
  const isQuestion = event.kind === "prompt" && QUESTION.test(event.prompt) && event.prompt.includes("?");
  const isTask =
    !isUnrelated(plan) && (hasSpoken || (plan.confidence >= LEAST_CONFIDENCE_FOR_RULES && !isQuestion));
  const critical = isTask ? plan.rules.filter(({ tier }) => tier === "critical") : [];
  const rules = unloadedRules(critical, event.client, context.root)
    .slice(0, MOST_RULES)
    .filter(({ text }) => context.isNews(text));
  remark(context, "rules", rulesBlock({ rules }, PROMPT_BUDGET / 2), []);
  for (const card of hasCards ? [] : shownCards(plan)) remark(context, "card", cardLine(card), []);
}

function recordPlan(context: HookContext, plan: Plan, shown: boolean): void {
  context.record({
    type: "plan",
    taskId: plan.taskId,
    taskType: plan.taskType,
    confidence: plan.confidence,
    files: shownTargets(plan).map(({ path }) => path),
    tests: plan.relatedTests.slice(0, 3).map(({ path }) => path),
    commands: plan.commands.slice(0, 2).flatMap(({ command }) => summarizeCommands(command)),
    shown,
    partial: plan.diagnostics.some(isPartialNotice) || undefined,
  });
}

/** Plans the prompt, and looks for places worth naming. Undefined when the time ran out. */
async function think(context: HookContext, prompt: string) {
  const task = taskOf(prompt);
  if (task !== undefined) {
    context.plan = await inTime(context, WAIT_SHARE, (options) =>
      context.repo().plan(task, { ...options, limit: RANKED_FILES }),
    );
    if (!context.plan) return undefined;
  }
  // Without a task or a transcript, there is nothing that the prompt could refer to.
  if (task === undefined && (context.event.transcript === undefined || context.room() === 0))
    return { isPartial: false };
  // A partial plan has used the time, and the places come from the same index.
  const waitShare = context.plan?.diagnostics.some(isPartialNotice) ? 0 : WAIT_SHARE;
  return inTime(context, waitShare, (options) =>
    context.repo().withSnapshot((index) => {
      const isAlways = (context.env.FIRSTREAD_PLAN ?? index.settings.plan) === "always";
      const found = isAlways || context.room() === 0 ? undefined : findPlaces(context, index, task ?? prompt);
      return { isAlways, found, isPartial: index.diagnostics.some(isPartialNotice) };
    }, options),
  );
}

/** Tells the model what this turn will probably need and it does not have. Most prompts get nothing. */
export async function suggest(context: HookContext): Promise<void> {
  if (context.event.kind !== "prompt") return;
  // Our own indexing ends with this process, and at the deadline it is too late to hand that over.
  let warming: Promise<void> | undefined;
  const handOver = (): Promise<void> => {
    warming ??= context.warmIndex().catch(() => {});
    return warming;
  };
  const timer = setTimeout(handOver, context.timeLeft() * HAND_OVER_SHARE);
  const thought:
    | { isPartial: boolean; isAlways?: boolean; found?: ReturnType<typeof findPlaces> }
    | undefined = await think(context, context.event.prompt).finally(() => clearTimeout(timer));
  const { isPartial = true, isAlways, found } = thought ?? {};
  if (isPartial) await handOver();

  const { plan } = context;
  const isPlanTold = Boolean(isAlways && plan && tellFullPlan(context, plan, isPartial));
  const arePlacesTold = found !== undefined && (await tellPlaces(context, found));
  if (!plan) return;
  tellRulesAndCards(context, plan, isAlways ?? false, isPlanTold || arePlacesTold);
  recordPlan(context, plan, isPlanTold || arePlacesTold);
  keepBrief(context, plan, found?.places);
}
