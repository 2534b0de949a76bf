import { compilePlan, packPlan } from "@firstread/compiler/internal/research";
import type { LineRange, PackOptions, RepoIndex } from "@firstread/contracts";
import { renderPack } from "@firstread/report";
import { bm25Baseline } from "../baselines/bm25.js";
import { loadTokenCounter } from "../count-tokens.js";
import type { SuiteTask } from "../suite/task.js";
import type { ReadableIndex } from "../tasks/with-text.js";
import type { Ranker } from "../training/run-weights.js";

/** What one task's pack, and its baseline, held. */
export interface PackResult {
  id: string;
  repo: string;
  goldLines: number;
  /** How many of the gold lines each showed. */
  pack: number;
  baseline: number;
  /** The rendered pack's tokens, counted anew. */
  tokens: number;
}

type Shown = LineRange & { path: string };

/** Text is never denser than this, so more of a file need not be counted. */
const MAX_CHARACTERS_PER_TOKEN = 20;

/** Whole files in order, each under its path, with the last one cut at the line where the budget ends. */
function wholeFiles(
  index: RepoIndex,
  paths: readonly string[],
  budget: number,
  count: (text: string) => number,
): Shown[] {
  const shown: Shown[] = [];
  let left = budget;
  for (const path of paths) {
    const lines = (index.readText(index.fileId(path) ?? -1) ?? "").split("\n");
    const costOf = (length: number): number => {
      const text = `${path}\n${lines.slice(0, length).join("\n")}\n`;
      return text.length > left * MAX_CHARACTERS_PER_TOKEN ? Number.POSITIVE_INFINITY : count(text);
    };
    const whole = costOf(lines.length);
    let [low, high] = [whole <= left ? lines.length : 0, lines.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (costOf(middle) <= left) low = middle;
      else high = middle - 1;
    }
    shown.push({ path, startLine: 1, endLine: low });
    if (whole > left) break;
    left -= whole;
  }
  return shown;
}

/** The distinct lines of code files that the fix changed. */
export function goldLinesOf({ goldFiles, goldLines }: SuiteTask): { path: string; line: number }[] {
  return goldFiles.flatMap((path) => {
    const lines = new Set<number>();
    for (const [start, end] of goldLines[path] ?? [])
      for (let line = start; line <= end; line++) lines.add(Math.max(line, 1));
    return [...lines].map((line) => ({ path, line }));
  });
}

/** Packs a task as the product does, fills the same budget with BM25's files, and counts the gold lines in each. */
export async function measurePack(
  task: SuiteTask,
  { index, preload }: ReadableIndex,
  ranker: Ranker,
  options: PackOptions,
): Promise<PackResult> {
  const { plan } = await compilePlan(index, task.task, ranker);
  const { files } = await bm25Baseline({ tests: false }).answer({ index, text: task.task, repo: task.repo });
  const listed = [...plan.targetFiles, ...plan.relatedTests, ...plan.neighbors, ...plan.docs];
  preload([...listed.map(({ path }) => path), ...files.slice(0, 3)]);
  const pack = await packPlan(index, task.task, plan, options);

  const count = await loadTokenCounter();
  const gold = goldLinesOf(task);
  const heldBy = (ranges: readonly Shown[]): number =>
    gold.filter(({ path, line }) =>
      ranges.some((each) => each.path === path && each.startLine <= line && line <= each.endLine),
    ).length;
  return {
    id: task.id,
    repo: task.repo,
    goldLines: gold.length,
    pack: heldBy(
      pack.excerpts.flatMap((each) => (each.shown ?? [each]).map((range) => ({ ...range, path: each.path }))),
    ),
    baseline: heldBy(wholeFiles(index, files, pack.maxTokens, count)),
    tokens: count(renderPack(pack)),
  };
}
