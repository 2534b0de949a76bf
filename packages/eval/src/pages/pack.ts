import type { Cell, Page } from "@firstread/report";
import type { PackResult } from "../measure/measure-pack.js";
import { meanEstimate } from "../metrics/intervals.js";
import { estimateCell, points } from "./figures.js";

/** A finished run of `firstread-bench pack`. */
export interface PackReport {
  maxTokens: number;
  results: (PackResult & { suite: string })[];
  /** Selected rows that have no gold lines, or could not be run. */
  skipped: { id: string; code: string }[];
}

function row(label: string, results: readonly PackResult[]): Cell[] {
  const total = (field: "goldLines" | "pack" | "baseline"): number =>
    results.reduce((sum, each) => sum + each[field], 0);
  const share = (system: "pack" | "baseline") =>
    meanEstimate(results.map((each) => each[system] / each.goldLines));
  const complete = (system: "pack" | "baseline"): string =>
    points(results.filter((each) => each[system] === each.goldLines).length / results.length);
  const [pack, baseline] = [share("pack"), share("baseline")];
  return [
    label,
    String(results.length),
    estimateCell(pack),
    estimateCell(baseline),
    baseline.value === 0 ? "-" : (pack.value / baseline.value).toFixed(2),
    `${points(total("pack") / total("goldLines"))} / ${points(total("baseline") / total("goldLines"))}`,
    `${complete("pack")} / ${complete("baseline")}`,
  ];
}

/** The report as a page. */
export function packPage({ maxTokens, results, skipped }: PackReport): Page {
  const suites = [...new Set(results.map(({ suite }) => suite))].sort();
  const bySuite = suites.map((name) =>
    row(
      name,
      results.filter(({ suite }) => suite === name),
    ),
  );
  const sizes = results.map(({ tokens }) => tokens).sort((first, second) => first - second);
  return {
    title: `Gold lines within ${maxTokens} tokens`,
    blocks: [
      {
        type: "text",
        text:
          "The percentage of a fix's lines that are shown, as a mean over tasks with its 95% interval. The " +
          "baseline is whole non-test files in BM25 order, the last one cut to the budget. The last two " +
          "columns, pack / baseline, count every line alike, and the tasks with all their lines shown.",
      },
      {
        type: "table",
        columns: ["Suite", "Tasks", "Pack", "BM25 files", "Ratio", "Lines pooled", "Complete"],
        rows: [row("all", results), ...(suites.length > 1 ? bySuite : [])],
      },
      {
        type: "list",
        items: [
          `Pack size in tokens: median ${sizes[Math.floor(sizes.length / 2)]}, largest ${sizes.at(-1)}.`,
          `Packs over the budget: ${sizes.filter((size) => size > maxTokens).length}.`,
          `Rows skipped: ${skipped.length}.`,
        ],
      },
    ],
  };
}
