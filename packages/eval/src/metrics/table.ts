import type { Outcome, TaskResult } from "../measure/measure-task.js";
import { mean } from "./intervals.js";

/** Something to average over tasks. */
export interface Metric {
  label: string;
  /** Whether every observation is 0 or 1. */
  isShare: boolean;
  lowerIsBetter?: boolean;
  /** A task's observations: none when the metric does not apply to it. */
  observe(outcome: Outcome, result: TaskResult): number[];
}

type List = "files" | "functions" | "tests" | "companions";

function over(label: string, list: List, isShare: boolean, score: (ranks: number[]) => number): Metric {
  return { label, isShare, observe: ({ [list]: ranks }) => (ranks?.length ? [score(ranks)] : []) };
}

function within(depth: number): (rank: number) => boolean {
  return (rank) => rank > 0 && rank <= depth;
}

function any(label: string, list: List, depth: number): Metric {
  return over(label, list, true, (ranks) => Number(ranks.some(within(depth))));
}

function all(label: string, list: List, depth: number): Metric {
  return over(label, list, true, (ranks) => Number(ranks.every(within(depth))));
}

function recall(label: string, list: List, depth: number): Metric {
  return over(label, list, false, (ranks) => mean(ranks.map(within(depth)).map(Number)));
}

/** The best of some ranks; infinite when none is within the budget. */
export function bestRank(ranks: readonly number[]): number {
  return Math.min(...ranks.filter((rank) => rank > 0));
}

/** Every metric, by its name in reports. */
export const METRICS = {
  hit1: any("Hit@1", "files", 1),
  hit3: any("Hit@3", "files", 3),
  hit5: any("Hit@5", "files", 5),
  hit10: any("Hit@10", "files", 10),
  recall5: recall("Recall@5", "files", 5),
  recall10: recall("Recall@10", "files", 10),
  all5: all("All files@5", "files", 5),
  several10: {
    label: "Several files, all@10",
    isShare: true,
    observe: ({ files }) => (files.length > 1 ? [Number(files.every(within(10)))] : []),
  },
  mrr: over("MRR", "files", false, (ranks) => 1 / bestRank(ranks)),
  functions5: all("All functions@5", "functions", 5),
  functions10: all("All functions@10", "functions", 10),
  functionHit10: any("Function hit@10", "functions", 10),
  testHit1: any("Test hit@1", "tests", 1),
  testHit5: any("Test hit@5", "tests", 5),
  companionRecall: recall("Companion recall@5", "companions", 5),
  protectedMisses: {
    label: "Protected misses",
    isShare: true,
    lowerIsBetter: true,
    observe: ({ files }, { goldFiles, protectedFiles }) =>
      protectedFiles.map((path) => Number(!files[goldFiles.indexOf(path)])),
  },
} satisfies Record<string, Metric>;

/** A key of {@link METRICS}. */
export type MetricName = keyof typeof METRICS;

/** The keys of {@link METRICS}. */
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];
