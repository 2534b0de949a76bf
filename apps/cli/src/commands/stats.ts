import { counted, type Listing, renderListing } from "@firstread/report";
import { summarizeReports, type Tally } from "@firstread/rules/internal/tasks";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { ruleLine } from "../rules/outcome-page.js";
import { NO_REPORTS, reportsOf, withTexts } from "../rules/stored-reports.js";

const DAYS_SHOWN = 14;
const RULES_SHOWN = 10;

function phrase({ tasks, followed, ignored, unknown, compliance }: Tally): string {
  const share = compliance === null ? "" : ` (${Math.round(compliance * 100)}% of definite outcomes)`;
  return `${counted(tasks, "task")}: ${followed} followed${share}, ${ignored} ignored, ${unknown} unknown`;
}

/** `firstread stats` */
export async function run(call: Call): Promise<number> {
  const { root, reports, diagnostics } = reportsOf(call);
  const summary = summarizeReports(reports.slice(-(call.count("last") ?? reports.length)));
  const rules = await withTexts(root, summary.rules);
  const ignored = rules.filter((rule) => rule.ignored > 0);
  const page: Listing = {
    summary: [[`${phrase(summary.total)}.`]],
    sections: [
      {
        title: "By client",
        items: summary.clients.map((each) => ({ line: [{ literal: each.client }, phrase(each)] })),
      },
      {
        title: "By day",
        items: summary.days
          .slice(-DAYS_SHOWN)
          .map((each) => ({ line: [{ literal: each.day }, phrase(each)] })),
        omitted: Math.max(0, summary.days.length - DAYS_SHOWN),
      },
      {
        title: "Most often ignored",
        items: ignored.slice(0, RULES_SHOWN).map((rule) => ({
          line: [
            `${rule.ignored} of ${rule.ignored + rule.followed}:`,
            ruleLine(rule.text),
            { aside: `${rule.path}:${rule.line}` },
          ],
        })),
        omitted: Math.max(0, ignored.length - RULES_SHOWN),
      },
    ],
  };
  await printResult(call, { schemaVersion: 1, ...summary, rules, diagnostics }, (_, options) =>
    renderListing(reports.length > 0 ? page : NO_REPORTS, options),
  );
  return 0;
}
