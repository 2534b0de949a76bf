import type { Block, Page } from "@firstread/report";
import { METRICS } from "../metrics/table.js";
import type { GateVerdict } from "../results/gate.js";
import { differenceCell, points } from "./figures.js";

const MAX_LISTED = 20;

function taskList(title: string, tasks: readonly string[]): Block[] {
  if (tasks.length === 0) return [];
  const rest = tasks.length > MAX_LISTED ? [`and ${tasks.length - MAX_LISTED} more`] : [];
  return [
    { type: "heading", text: `${title}: ${tasks.length}` },
    { type: "list", items: [...tasks.slice(0, MAX_LISTED), ...rest] },
  ];
}

/** A gate's verdict on a retrieval report. `tolerance` is in points. */
export function verdictPage({ passed, checks, missing, lost }: GateVerdict, tolerance: number): Page {
  const rows = checks.map(({ scope, metric, saved, current, change, regressed }) => [
    scope,
    METRICS[metric].label,
    points(saved),
    current === undefined ? "not measured" : points(current),
    differenceCell(change, metric),
    regressed ? ({ text: "regressed", tone: "bad" } as const) : "ok",
  ]);
  return {
    title: passed ? "Gate passed" : "Gate failed",
    blocks: [
      {
        type: "text",
        text: `Points that a metric may lose: ${tolerance}. Every saved task must be measured again.`,
      },
      {
        type: "table",
        columns: ["Tasks", "Metric", "Saved", "Now", "Change", "Verdict"],
        textColumns: 2,
        rows,
      },
      ...taskList("Not measured this time", missing),
      ...taskList("First file no longer right", lost),
    ],
  };
}
