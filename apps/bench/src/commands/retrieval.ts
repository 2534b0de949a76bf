import { BASELINES, reportPage, runRetrieval, TASK_STYLES } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { namedCommands } from "../named-commands.js";
import { note } from "../output.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { readSuites, SELECTION_OPTIONS, selectionOf } from "../suites.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../weights.js";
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
    const rivals = {
      baselines: call.has("baselines") ? call.values("baselines") : ["bm25", "bm25-no-tests"],
      commands: namedCommands(call).map((named) => ({ ...named, timeoutSeconds: call.count("timeout") })),
      ablations: call.values("ablate").flatMap((list) => list.split(",").map((name) => name.trim())),
    };
    const suites = readSuites(call.operands);
    const asked = call.has("style") ? call.values("style") : ["issue"];
    const styles = TASK_STYLES.filter((style) => asked.includes(style));
    const selection = selectionOf(call, suites);
    const { report, finish } = await runRetrieval(suites, workplaceOf(call), {
      weights,
      rivals,
      styles,
      selection,
    });
    publish(report, reportPage(report));
    finish();

    const failures = report.results.flatMap(({ outcomes }) =>
      Object.values(outcomes).filter(({ failed }) => failed),
    );
    if (report.problems.length + failures.length === 0) return 0;
    note(`Rows that could not be run: ${report.problems.length}. Failed answers: ${failures.length}.`);
    return call.has("strict") ? 1 : 0;
  },
};
