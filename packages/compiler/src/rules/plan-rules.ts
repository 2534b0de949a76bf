import type { Plan, RulesResult } from "@firstread/contracts";
import { type RuleQuery, type RuleSet, selectRules } from "@firstread/rules";

/** How to select rules. */
export type RuleOptions = Pick<RuleQuery, "budget" | "similarity">;

/** A target far less likely than the first says little about what the task will touch. */
const LEAST_WEIGHT = 0.3;
const TESTS = 2;
const TEST_WEIGHT = 0.6;

function filesOf({ targetFiles, relatedTests }: Plan): { path: string; weight: number }[] {
  const best = Math.max(...targetFiles.map(({ confidence }) => confidence), Number.MIN_VALUE);
  const targets = targetFiles.map(({ path, confidence, reasons }) => {
    const isGiven = reasons.some(({ signal }) => signal === "passed" || signal === "current_diff");
    return { path, weight: isGiven ? 1 : Math.sqrt(confidence / best) };
  });
  const tests = relatedTests.slice(0, TESTS).map(({ path }) => ({ path, weight: TEST_WEIGHT }));
  return [...targets.filter(({ weight }) => weight >= LEAST_WEIGHT), ...tests];
}

/** Selects rules for a plan's task and files. */
export async function rulesFor(
  load: (paths: readonly string[]) => Promise<RuleSet>,
  task: string,
  plan: Plan,
  options: RuleOptions = {},
): Promise<RulesResult> {
  const files = filesOf(plan);
  const found = await load(files.map(({ path }) => path));
  return {
    schemaVersion: 1,
    taskType: plan.taskType,
    rules: await selectRules(found.rules, { ...options, task, taskType: plan.taskType, files }),
    files: found.files.map(({ path }) => path),
    total: found.rules.length,
    diagnostics: found.diagnostics,
  };
}
