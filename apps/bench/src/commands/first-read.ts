import { compilePlan } from "@firstread/compiler/internal/research";
import { InputError } from "@firstread/contracts";
import {
  type FirstReadRun,
  measureFirstRead,
  readRunList,
  summarizeFirstReads,
} from "@firstread/eval/internal";
import { type FirstReadReport, firstReadPage } from "../agents/first-read-page.js";
import type { Command } from "../command.js";
import { loadTokenCounter } from "../count-tokens.js";
import { note } from "../output.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../retrieval/weights.js";
import { runEachTask } from "../run-each-task.js";
import { readSuites, tasksOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench first-read`. */
export const command: Command = {
  operands: "RUNS SUITE...",
  options: {
    recordings: { value: "DIR", summary: "Where the recordings that RUNS lists are (beside RUNS)" },
    ...WEIGHTS_OPTIONS,
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const weights = weightsOf(call);
    const [list = "", ...suites] = call.operands;
    const rows = tasksOf(readSuites(suites));
    const skipped: FirstReadReport["skipped"] = [];
    const tasks = readRunList(list, call.value("recordings")).runs.flatMap(({ id, baseCommit, path }) => {
      const row = rows.find((each) => each.id === id && each.baseCommit.startsWith(baseCommit.toLowerCase()));
      if (!row) skipped.push({ id, code: "no_suite_row" });
      return row ? [{ ...row, recording: path }] : [];
    });
    const countTokens = await loadTokenCounter();

    const runs: FirstReadRun[] = [];
    const problems = await runEachTask(
      tasks,
      workplaceOf(call),
      async ({ task, index }) => {
        const spent = measureFirstRead(task.recording, task.goldFiles, countTokens);
        const { plan } = await compilePlan(index, task.task, { weights: weights.forRepo(task.repo) });
        const planned = plan.targetFiles.map(({ path }) => path);
        runs.push({ id: task.id, goldFiles: task.goldFiles, planned, ...spent });
      },
      { tell: ({ id }, { message }) => note(`${id}: ${message}`) },
    );
    skipped.push(...problems.map(({ id, code }) => ({ id, code })));
    if (runs.length === 0)
      throw new InputError(
        "no_runs",
        "No run could be measured. Each needs a suite row with its id and commit.",
      );
    const report: FirstReadReport = {
      formatVersion: 1,
      kind: "first-read",
      weights: weights.description,
      summary: summarizeFirstReads(runs),
      skipped,
      runs,
    };
    publish(report, firstReadPage(report));
    return 0;
  },
};
