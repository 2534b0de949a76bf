import type { Plan } from "@firstread/contracts";
import { PROMPT_BUDGET, planBlock, shownCards, shownTargets } from "@firstread/report/internal";
import type { HookContext } from "../context.js";
import { remark } from "./remark.js";

/** Below this chance that the first file is right, a plan would mislead more than help. */
const MIN_CONFIDENCE = 0.2;
const LONGEST_COMMAND = 100;

export function isUnrelated({ risks }: Plan): boolean {
  return risks.some(({ code }) => code === "unrelated_task");
}

export function isWorthTelling(plan: Plan): boolean {
  return plan.confidence >= MIN_CONFIDENCE && !isUnrelated(plan);
}

/** A remark has no room for a long list of cases, or to say what a command lacks. */
export function commandsToTell({ commands, diagnostics }: Plan): Plan["commands"] {
  const warnings = diagnostics.filter(({ code }) => code === "command_incomplete");
  return commands
    .slice(0, 2)
    .filter(({ command }) => command.length <= LONGEST_COMMAND)
    .filter(({ command }) => !warnings.some(({ message }) => message.startsWith(`\`${command}\``)));
}

/** Tells the whole plan, for those who want one at every prompt. Returns whether it was told. */
export function tellFullPlan(context: HookContext, plan: Plan, isPartial: boolean): boolean {
  if (!isWorthTelling(plan)) return false;
  const targets = shownTargets(plan);
  // Other reasons or line numbers for the same definitions are no news.
  const gist = targets.map(({ path, symbols }, rank) => [path, rank === 0 && symbols[0]?.name]);
  const cards = shownCards(plan).map(({ id }) => id);
  const paths = targets.map(({ path }) => path);
  return remark(
    context,
    "prompt",
    planBlock({ ...plan, commands: commandsToTell(plan) }, PROMPT_BUDGET, isPartial),
    paths,
    JSON.stringify([gist, cards.sort()]),
  );
}
