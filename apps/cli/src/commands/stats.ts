import { openWorkspace } from "@firstread/hooks";
import { readEvents } from "@firstread/memory";
import { summarizeRemarks } from "@firstread/memory/internal";
import { renderListing } from "@firstread/report";
import { remarksListing, statsListing } from "@firstread/report/internal";
import { summarizeReports } from "@firstread/rules/internal/tasks";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { reportsOf, withTexts } from "../rules/stored-reports.js";

/** `firstread stats` */
export async function run(call: Call): Promise<number> {
  const { root, reports, diagnostics } = reportsOf(call);
  const summary = summarizeReports(reports.slice(-(call.count("last") ?? reports.length)));
  const rules = await withTexts(root, summary.rules);
  const log = readEvents(openWorkspace(root).dataFolder, { worktree: root });
  const remarks = summarizeRemarks(
    log.events.filter(({ client }) => client === (call.value("client") ?? client)),
  );
  const result = {
    schemaVersion: 1,
    ...summary,
    rules,
    remarks,
    diagnostics: [...diagnostics, ...log.diagnostics],
  };
  await printResult(call, result, (shown, options) => {
    const listings = [remarksListing(shown.remarks), statsListing(shown)];
    const joined = {
      summary: listings.flatMap((each) => each.summary),
      sections: listings.flatMap((each) => each.sections),
    };
    return renderListing(joined, options);
  });
  return 0;
}
