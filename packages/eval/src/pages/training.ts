import type { Weights } from "@firstread/retrieval";
import { TASK_STYLES } from "../suite/task.js";
import type { TaskExamples } from "../training/examples.js";
import { heldOutAccuracy } from "../training/train-weights.js";

const SHOWN_MODELS = ["direct", "files", "symbols", "tests", "companions"] as const;

/** How well each fold's weights do on the repositories left out of it, in Markdown. */
export function trainingMarkdown(examples: readonly TaskExamples[], folds: readonly Weights[]): string {
  const percent = (hits: number[]): string =>
    hits.length === 0 ? "" : ((100 * hits.filter(Boolean).length) / hits.length).toFixed(1);
  const rows = [...new Set(examples.map(({ suite }) => suite))].sort().flatMap((suite) =>
    TASK_STYLES.flatMap((style) => {
      const own = examples.filter((each) => each.suite === suite && each.style === style);
      const figures = SHOWN_MODELS.map((model) => percent(heldOutAccuracy(own, folds, model)));
      return own.length === 0 ? [] : [[suite, style, own.length, ...figures]];
    }),
  );
  const head = ["Suite", "Style", "Tasks", ...SHOWN_MODELS];
  const table = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`);
  return `How often each model puts a right candidate first, on repositories it was not fitted to:\n\n${table.join("")}`;
}
