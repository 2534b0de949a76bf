import { InputError, type PackOptions } from "@firstread/contracts";
import { obtainClone } from "../git/clones.js";
import { goldLinesOf, measurePack } from "../measure/measure-pack.js";
import type { PackReport } from "../pages/pack.js";
import type { TaskInSuite } from "../suite/suites.js";
import { runEachTask } from "../tasks/run-each-task.js";
import { withText } from "../tasks/with-text.js";
import type { Workplace } from "../tasks/workplace.js";
import type { RunWeights } from "../training/run-weights.js";

/** Measures how many of the lines that real fixes changed their packs hold. */
export async function runPack(
  selected: readonly TaskInSuite[],
  place: Workplace,
  weights: RunWeights,
  options: PackOptions & { budget: number },
): Promise<PackReport> {
  const tasks = selected.filter((task) => goldLinesOf(task).length > 0);
  const skipped = selected
    .filter((task) => !tasks.includes(task))
    .map(({ id }) => ({ id, code: "no_gold_lines" }));
  const report: PackReport = { maxTokens: options.budget, results: [], skipped };

  const problems = await runEachTask(tasks, place, async ({ task, index }) => {
    const source = withText(index, await obtainClone(task.repo, place.clones), task.baseCommit);
    const result = await measurePack(task, source, weights.forRepo(task.repo), options);
    report.results.push({ suite: task.suite, ...result });
  });
  skipped.push(...problems.map(({ id, code }) => ({ id, code })));
  if (report.results.length === 0) {
    throw new InputError("no_tasks", 'No task could be run. Rows need "goldLines"; see any problems above.');
  }
  return report;
}
