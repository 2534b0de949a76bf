import { InputError } from "@firstread/contracts";
import { type RunDescription, TASK_STYLES } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { digestOf } from "../digest.js";
import { note } from "../output.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { openJournal } from "../retrieval/journal.js";
import { reportPage } from "../retrieval/report-page.js";
import { runTasks } from "../retrieval/run-tasks.js";
import { BASELINES, systemsOf } from "../retrieval/systems.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../retrieval/weights.js";
import { readSuites, SELECTION_OPTIONS, selectionOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench retrieval`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SELECTION_OPTIONS,
    style: { choices: TASK_STYLES, summary: "The whole task (the default), its first line, or issue,title" },
    ...WEIGHTS_OPTIONS,
    baselines: { choices: [...Object.keys(BASELINES), "none"], summary: "Compare with (bm25,bm25-no-tests)" },
    command: {
      value: "NAME=COMMAND",
      summary: "Compare with a shell command: task in, ranking out; may be repeated",
    },
    timeout: { value: "SECONDS", summary: "How long a command may take for one task (300)" },
    ablate: { value: "SIGNAL|all", summary: "Also rank without this signal; may be repeated" },
    strict: { summary: "Exit 1 if a row could not be run or a system failed" },
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const weights = weightsOf(call);
    const systems = systemsOf(call, weights);
    const suites = readSuites(call.operands);
    const run: RunDescription = {
      suites: suites.map(({ name, tasks, problems }) => ({
        name,
        rows: tasks.length + problems.length,
        digest: digestOf(tasks),
      })),
      styles: call.has("style")
        ? TASK_STYLES.filter((style) => call.values("style").includes(style))
        : ["issue"],
      systems: systems.map(({ name, kind }) => ({ name, kind })),
      selection: selectionOf(call, suites),
      weights: weights.description,
    };
    const place = workplaceOf(call);
    const journal = openJournal(place.work, [run, call.values("command"), call.value("timeout")]);
    const report = await runTasks({ run, suites, systems, place, journal });
    // A shard may be empty, and its report is still needed for the merge.
    if (report.results.length === 0 && !run.selection.shard) {
      throw new InputError("no_tasks", "No task could be run. See the problems above.");
    }
    publish(report, reportPage(report));
    journal.discard();

    const failures = report.results.flatMap(({ outcomes }) =>
      Object.values(outcomes).filter(({ failed }) => failed),
    );
    if (report.problems.length + failures.length === 0) return 0;
    note(`Rows that could not be run: ${report.problems.length}. Failed answers: ${failures.length}.`);
    return call.has("strict") ? 1 : 0;
  },
};
