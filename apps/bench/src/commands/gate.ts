import { InputError } from "@firstread/contracts";
import { checkGate, gateLanes, readAgentReport, readReport, verdictPage } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { decimalOf } from "../decimal-option.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";

/** `firstread-bench gate`. */
export const command: Command = {
  operands: "REPORT",
  options: {
    against: { value: "SAVED", summary: "The saved report to compare with (not for agent runs)" },
    tolerance: { value: "POINTS", summary: "How far a metric may fall, in percentage points (1)" },
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const [saved, tolerance] = [call.value("against"), decimalOf(call, "tolerance", 1)];
    const runs = readAgentReport(call.operands[0] ?? "");
    if (runs) {
      if (saved)
        throw new InputError("bad_call", "Agent runs are judged lane against lane. Leave out --against.");
      const { verdict, page } = gateLanes(runs, tolerance);
      publish(verdict, page);
      return verdict.passed ? 0 : 1;
    }
    if (!saved) throw new InputError("bad_call", "Name the saved report with --against FILE.");
    const verdict = checkGate(readReport(saved), readReport(call.operands[0] ?? ""), tolerance / 100);
    publish(verdict, verdictPage(verdict, tolerance));
    return verdict.passed ? 0 : 1;
  },
};
