import type { Plan, RulesResult } from "@firstread/contracts";
import { loadRules, type RuleQuery, selectRules } from "@firstread/rules";
import { repositoryCacheFolder } from "@firstread/store/internal";

/** How to select rules. */
export type RuleOptions = Pick<RuleQuery, "budget" | "similarity">;

/** Where a repository and its cache are. */
export interface Place {
  root: string;
  cacheFolder: string | undefined;
}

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

/** Selects rules for a plan's task and files. This reads the disk, which compiling a plan does not. */
export async function rulesFor(
  { root, cacheFolder }: Place,
  task: string,
  plan: Plan,
  options: RuleOptions = {},
): Promise<RulesResult> {
  const files = filesOf(plan);
  const paths = files.map(({ path }) => path);
  const found = await loadRules(root, { paths, cacheFolder: repositoryCacheFolder(root, cacheFolder) });
  return {
    schemaVersion: 1,
    taskType: plan.taskType,
    rules: await selectRules(found.rules, { ...options, task, taskType: plan.taskType, files }),
    files: found.files.map(({ path }) => path),
    total: found.rules.length,
    diagnostics: found.diagnostics,
  };
}

/** The plan with its rules filled in. */
export async function withRules(
  place: Place,
  task: string,
  plan: Plan,
  options?: RuleOptions,
): Promise<Plan> {
  const { rules, diagnostics } = await rulesFor(place, task, plan, options);
  return {
    ...plan,
    rules: rules.map(({ reasons: _, ...rule }) => rule),
    diagnostics: [...plan.diagnostics, ...diagnostics],
  };
}
