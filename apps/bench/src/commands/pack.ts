import { resolvePackOptions } from "@firstread/compiler/internal/research";
import { packPage, runPack, selectTasks, tasksOf } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { readSuites, SAMPLE_OPTIONS, selectionOf } from "../suites.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../weights.js";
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
    const report = await runPack(selected, workplaceOf(call), weights, options);
    publish(report, packPage(report));
    return report.results.some(({ tokens }) => tokens > report.maxTokens) ? 1 : 0;
  },
};
