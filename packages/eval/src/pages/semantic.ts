import type { Cell, Page } from "@firstread/report";
import { pairedDifference } from "../metrics/estimate.js";
import type { RunDescription } from "../results/report.js";
import { TASK_STYLES } from "../suite/task.js";
import { amount, differenceCell, points } from "./figures.js";

/** Where the first file of the real fix came, from 1; null when it was not listed. */
type Ranks = Record<"without" | "with" | "alone", number | null>;

/** The same tasks, ranked with and without embeddings. */
export interface SemanticReport {
  schemaVersion: 1;
  model: string;
  weights: RunDescription["weights"];
  /** Passages that an earlier run embedded are not counted. */
  warming: { passages: number; cpuMs: number };
  results: { id: string; repo: string; style: string; ranks: Ranks; cpuMs: number }[];
}

const DEPTHS = [1, 3, 5, 10];

function rowOf(style: string, depth: number, tasks: Ranks[]): Cell[] {
  const hit = (rank: number | null): number => Number(rank !== null && rank <= depth);
  const count = (test: (ranks: Ranks) => number | boolean): number => tasks.filter(test).length;
  const share = (side: keyof Ranks): string => points(count((ranks) => hit(ranks[side])) / tasks.length);
  return [
    style,
    `Hit@${depth}`,
    share("without"),
    share("with"),
    differenceCell(pairedDifference(tasks.map((ranks) => [[hit(ranks.with)], [hit(ranks.without)]])), "hit1"),
    `${count((ranks) => hit(ranks.with) > hit(ranks.without))}`,
    `${count((ranks) => hit(ranks.with) < hit(ranks.without))}`,
    share("alone"),
  ];
}

/** The report for people. */
export function semanticPage({ model, warming, results }: SemanticReport): Page {
  const rows = TASK_STYLES.flatMap((style) => {
    const tasks = results.filter((result) => result.style === style).map(({ ranks }) => ranks);
    return DEPTHS.map((depth) => rowOf(style, depth, tasks));
  });
  const repos = new Set(results.map(({ repo }) => repo));
  const queryMs = results.reduce((sum, { cpuMs }) => sum + cpuMs, 0) / results.length;
  const columns = ["Task", "Metric", "Without", "With", "Difference", "Gained", "Lost", "Embeddings alone"];
  return {
    title: "Embeddings",
    blocks: [
      {
        type: "text",
        text: `Tasks: ${results.length / TASK_STYLES.length}. Repositories: ${repos.size}. Model: ${model}.`,
      },
      { type: "table", columns, rows, textColumns: 2 },
      {
        type: "text",
        text: `CPU time: ${amount(warming.cpuMs / 1000)} s to embed ${amount(warming.passages)} passages, and ${amount(queryMs)} ms a query.`,
      },
    ],
  };
}
