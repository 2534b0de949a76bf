import { renderListing } from "@firstread/report";
import { statsListing } from "@firstread/report/internal";
import { summarizeReports } from "@firstread/rules/internal/tasks";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { reportsOf, withTexts } from "../rules/stored-reports.js";

/** `firstread stats` */
export async function run(call: Call): Promise<number> {
  const { root, reports, diagnostics } = reportsOf(call);
  const summary = summarizeReports(reports.slice(-(call.count("last") ?? reports.length)));
  const rules = await withTexts(root, summary.rules);
  await printResult(call, { schemaVersion: 1, ...summary, rules, diagnostics }, (_, options) =>
    renderListing(statsListing({ ...summary, rules }), options),
  );
  return 0;
}
