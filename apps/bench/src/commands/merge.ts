import {
  agentsPage,
  mergeAgentReports,
  mergeReports,
  readAgentReport,
  readReport,
  reportPage,
} from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";

/** `firstread-bench merge`. */
export const command: Command = {
  operands: "REPORT...",
  options: REPORT_OPTIONS,
  async run(call) {
    const publish = publisherOf(call);
    const shards = call.operands.flatMap((path) => readAgentReport(path) ?? []);
    if (shards.length === call.operands.length) {
      const merged = mergeAgentReports(shards);
      publish(merged, agentsPage(merged));
      return 0;
    }
    const report = mergeReports(call.operands.map(readReport));
    publish(report, reportPage(report));
    return 0;
  },
};
