import { resolvePackOptions } from "@firstread/compiler/internal/research";
import { InputError } from "@firstread/contracts";
import { obtainClone } from "@firstread/eval";
import { selectTasks } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { goldLinesOf, measurePack } from "../pack/measure-pack.js";
import { type PackReport, packPage } from "../pack/pack-page.js";
import { withText } from "../pack/with-text.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../retrieval/weights.js";
import { runEachTask } from "../run-each-task.js";
import { readSuites, SAMPLE_OPTIONS, selectionOf, tasksOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench pack`. Exits 1 if a pack is over its budget. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SAMPLE_OPTIONS,
    budget: { value: "SIZE", summary: "brief, standard (the default), deep or a number of tokens" },
    "pack-format": { choices: ["markdown", "json"], summary: "The rendering that must fit (markdown)" },
    ...WEIGHTS_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const format = call.value("pack-format") === "json" ? "json" : "markdown";
    const options = resolvePackOptions({ budget: call.value("budget"), format });
    const weights = weightsOf(call);
    const suites = readSuites(call.operands);
    const selected = selectTasks(tasksOf(suites), selectionOf(call, suites));
    const tasks = selected.filter((task) => goldLinesOf(task).length > 0);
    const skipped = selected
      .filter((task) => !tasks.includes(task))
      .map(({ id }) => ({ id, code: "no_gold_lines" }));
    const report: PackReport = { maxTokens: options.budget, results: [], skipped };

    const place = workplaceOf(call);
    const problems = await runEachTask(tasks, place, async ({ task, index }) => {
      const source = withText(index, await obtainClone(task.repo, place.clones), task.baseCommit);
      const result = await measurePack(task, source, { ...options, weights: weights.forRepo(task.repo) });
      report.results.push({ suite: task.suite, ...result });
    });
    skipped.push(...problems.map(({ id, code }) => ({ id, code })));
    if (report.results.length === 0) {
      throw new InputError(
        "no_tasks",
        'No task could be run. Rows need "goldLines"; see any problems above.',
      );
    }
    publish(report, packPage(report));
    return report.results.some(({ tokens }) => tokens > report.maxTokens) ? 1 : 0;
  },
};
