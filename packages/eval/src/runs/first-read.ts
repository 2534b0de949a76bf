import { compilePlan } from "@firstread/compiler/internal/research";
import { InputError } from "@firstread/contracts";
import { loadTokenCounter } from "../count-tokens.js";
import type { FirstReadReport } from "../pages/first-read.js";
import { type FirstReadRun, measureFirstRead, summarizeFirstReads } from "../replay/first-read.js";
import type { readRunList } from "../replay/recording.js";
import type { TaskInSuite } from "../suite/suites.js";
import { runEachTask } from "../tasks/run-each-task.js";
import type { Workplace } from "../tasks/workplace.js";
import type { RunWeights } from "../training/run-weights.js";

/** Measures what recorded agents spent to find a fix's file, beside the plan for the same task. */
export async function runFirstRead(
  recorded: ReturnType<typeof readRunList>["runs"],
  rows: readonly TaskInSuite[],
  place: Workplace,
  weights: RunWeights,
): Promise<FirstReadReport> {
  const skipped: FirstReadReport["skipped"] = [];
  const tasks = recorded.flatMap(({ id, baseCommit, path }) => {
    const row = rows.find((each) => each.id === id && each.baseCommit.startsWith(baseCommit.toLowerCase()));
    if (!row) skipped.push({ id, code: "no_suite_row" });
    return row ? [{ ...row, recording: path }] : [];
  });
  const countTokens = await loadTokenCounter();

  const runs: FirstReadRun[] = [];
  const problems = await runEachTask(
    tasks,
    place,
    async ({ task, index }) => {
      const spent = measureFirstRead(task.recording, task.goldFiles, countTokens);
      const { plan } = await compilePlan(index, task.task, weights.forRepo(task.repo));
      const planned = plan.targetFiles.map(({ path }) => path);
      runs.push({ id: task.id, goldFiles: task.goldFiles, planned, ...spent });
    },
    { tell: ({ id }, { message }) => place.note(`${id}: ${message}`) },
  );
  skipped.push(...problems.map(({ id, code }) => ({ id, code })));
  if (runs.length === 0)
    throw new InputError(
      "no_runs",
      "No run could be measured. Each needs a suite row with its id and commit.",
    );
  return {
    formatVersion: 1,
    kind: "first-read",
    weights: weights.description,
    summary: summarizeFirstReads(runs),
    skipped,
    runs,
  };
}
