import type { Cell, Page } from "@firstread/report";
import type { Estimate } from "../metrics/intervals.js";
import type { FirstReadRun, FirstReadSummary } from "../replay/first-read.js";
import type { RunDescription } from "../results/report.js";
import { amount, estimateCell } from "./figures.js";

/** What `first-read` writes as JSON. It holds ids, paths and counts. */
export interface FirstReadReport {
  formatVersion: 1;
  kind: "first-read";
  weights: RunDescription["weights"];
  summary: FirstReadSummary;
  skipped: { id: string; code: string }[];
  runs: FirstReadRun[];
}

const WEIGHTS = {
  folds: "Each plan was ranked with weights that were not fitted on its repository.",
  file: "The weights came from a file, and may have been fitted on these repositories.",
  shipped: "The shipped weights were used, which flatters repositories that they were fitted on.",
};
const SPENDING = { toolCalls: "Tool calls", addedTokens: "Tokens added", inputTokens: "Input tokens sent" };

/** The report of `first-read`. */
export function firstReadPage({ weights, summary, skipped, runs }: FirstReadReport): Page {
  const share = (label: string, estimate: Estimate | undefined): Cell[] => [
    label,
    estimate ? `${Math.round(estimate.value * estimate.count)} of ${estimate.count}` : "-",
    estimateCell(estimate),
  ];
  const spending = summary.spent.map(({ measure, mean, median, p90, wholeMean }): Cell[] => [
    SPENDING[measure],
    amount(median),
    {
      text: amount(mean.value),
      note: mean.low === undefined ? undefined : `${amount(mean.low)} to ${amount(mean.high ?? 0)}`,
    },
    amount(p90),
    amount(wholeMean),
  ]);
  const facts = [
    `${runs.length} runs were measured, and ${skipped.length} were not.`,
    WEIGHTS[weights.kind],
    "Tokens are o200k, without tool definitions or caching. The recorded agent never saw a plan.",
  ];
  return {
    title: "Before the first file of the fix",
    blocks: [
      { type: "list", items: facts },
      {
        type: "table",
        columns: ["Before that read", "Median", "Mean", "90th percentile", "Whole run, mean"],
        rows: spending,
      },
      {
        type: "table",
        columns: ["Measure", "Runs", "Percent"],
        rows: [
          share("The agent opened a file of the fix", summary.opened),
          share("The plan had that file first", summary.thatFileFirst),
          share("The plan had that file in its first three", summary.thatFileInThree),
          share("The plan had any file of the fix in its first three", summary.anyFileInThree),
        ],
      },
      ...(skipped.length > 0
        ? [
            {
              type: "details" as const,
              title: "Not measured",
              blocks: [{ type: "list" as const, items: skipped.map(({ id, code }) => `${id}: ${code}`) }],
            },
          ]
        : []),
    ],
  };
}
