import { foldOf } from "../suite/folds.js";
import { TASK_STYLES } from "../suite/task.js";
import type { ListModel, TaskExamples } from "../training/examples.js";
import type { Ranker } from "../training/run-weights.js";
import { bestFirst, finalScores } from "../training/score-example.js";

const SHOWN_MODELS = ["direct", "files", "symbols", "tests", "companions"] as const;

/**
 * Whether a model, fitted without the task's fold, puts a right row first. The features were made by the previous
 * round's weights, so this is a quick guide and no substitute for running the planner.
 */
function heldOutHits(tasks: readonly TaskExamples[], folds: readonly Ranker[], model: ListModel): number[] {
  return tasks.flatMap(({ repo, models: { [model]: example } }) => {
    const { weights, trees } = folds[foldOf(repo)] as Ranker;
    // Only some suites say which definitions changed.
    if (!example || (model === "symbols" && example.gold.length === 0)) return [];
    const forest = model === "files" || model === "symbols" ? trees[model] : undefined;
    return Number(example.gold.includes(bestFirst(finalScores(example, weights[model], forest))[0] ?? -1));
  });
}

/** How well each fold's weights do on the repositories left out of it, in Markdown. */
export function trainingMarkdown(examples: readonly TaskExamples[], folds: readonly Ranker[]): string {
  const percent = (hits: number[]): string =>
    hits.length === 0 ? "" : ((100 * hits.filter(Boolean).length) / hits.length).toFixed(1);
  const rows = [...new Set(examples.map(({ suite }) => suite))].sort().flatMap((suite) =>
    TASK_STYLES.flatMap((style) => {
      const own = examples.filter((each) => each.suite === suite && each.style === style);
      const figures = SHOWN_MODELS.map((model) => percent(heldOutHits(own, folds, model)));
      return own.length === 0 ? [] : [[suite, style, own.length, ...figures]];
    }),
  );
  const head = ["Suite", "Style", "Tasks", ...SHOWN_MODELS];
  const table = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`);
  return `How often each model puts a right candidate first, on repositories it was not fitted to:\n\n${table.join("")}`;
}
