import { InputError } from "@firstread/contracts";
import { omissionsPage, runOmissions, selectTasks, tasksOf } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { readSuites, SAMPLE_OPTIONS, selectionOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench omissions`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SAMPLE_OPTIONS,
    seed: { value: "N", summary: "The seed of the sample, and of the file that is left out (1)" },
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const suites = readSuites(call.operands);
    const tasks = tasksOf(suites).filter(({ goldFiles }) => goldFiles.length >= 2 && goldFiles.length <= 4);
    if (tasks.length === 0)
      throw new InputError("no_tasks", "No task has two to four files. Give a suite that has some.");
    const selected = selectTasks(tasks, selectionOf(call, suites));
    const report = await runOmissions(selected, workplaceOf(call), call.count("seed", 0) ?? 1);
    publish(report, omissionsPage(report));
    return 0;
  },
};
