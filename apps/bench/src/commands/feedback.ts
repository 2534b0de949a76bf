import { InputError } from "@firstread/contracts";
import { feedbackMarkdown, runFeedback, selectTasks, TASK_STYLES, tasksOf } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { writeResult } from "../output.js";
import { readSuites, SELECTION_OPTIONS, selectionOf } from "../suites.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../weights.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench feedback`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SELECTION_OPTIONS,
    style: { choices: TASK_STYLES, summary: "The whole task (the default), or its first line" },
    ...WEIGHTS_OPTIONS,
    format: { choices: ["markdown", "json"], summary: "How to print (markdown)" },
    out: { value: "FILE", summary: "Write the result here" },
  },
  async run(call) {
    if (call.has("shard"))
      throw new InputError("bad_call", "A replay needs a repository's tasks together. Split it with --only.");
    const weights = weightsOf(call);
    const suites = readSuites(call.operands);
    const style = TASK_STYLES.find((name) => name === call.value("style")) ?? "issue";
    const tasks = selectTasks(tasksOf(suites), selectionOf(call, suites));
    const report = await runFeedback(tasks, workplaceOf(call), weights, style);
    const isJson = call.value("format") === "json";
    writeResult(
      call.value("out"),
      isJson ? `${JSON.stringify(report, null, 2)}\n` : feedbackMarkdown(report),
    );
    return 0;
  },
};
