import { firstReadPage, readRunList, runFirstRead, tasksOf } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { readSuites } from "../suites.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../weights.js";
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
    const { runs } = readRunList(list, call.value("recordings"));
    const report = await runFirstRead(runs, rows, workplaceOf(call), weights);
    publish(report, firstReadPage(report));
    return 0;
  },
};
