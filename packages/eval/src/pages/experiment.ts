import type { Page } from "@firstread/report";
import { EXPERIMENT_LANES } from "../experiment/session.js";
import type { ExperimentSummary, LaneResult } from "../experiment/summary.js";
import { money, points } from "./figures.js";

const REASONS: Record<ExperimentSummary["reason"], string> = {
  not_recorded: "A lane has not been recorded",
  incomplete: "A lane was not completed",
  both_failed: "Both lanes failed verification",
  other_failed: "The other lane failed verification",
  same_cost: "Both lanes cost the same",
  cheaper: "Both lanes were completed, and it cost less",
};

const ROWS: [label: string, cell: (lane: LaneResult) => string | number | undefined][] = [
  ["Cost", ({ cost }) => cost && money(cost)],
  ["Completion", ({ completion }) => completion],
  ["Verification", ({ verification }) => verification?.replace("_", " ")],
  ["Files changed", ({ changes }) => changes?.files],
  ["Lines added", ({ changes }) => changes?.linesAdded],
  ["Lines removed", ({ changes }) => changes?.linesRemoved],
];

/** The two lanes of an experiment, side by side. */
export function experimentPage(summary: ExperimentSummary): Page {
  const { sessionId, baseCommit, promptHash, promptChanged, lanes, shareSaved, winner, reason } = summary;
  const rows = ROWS.map(([label, cell]) => [
    label,
    ...EXPERIMENT_LANES.map((lane) => String(cell(lanes[lane]) ?? "-")),
  ]);
  const items = [
    `${winner ? `Winner: ${winner}` : "No winner"}. ${REASONS[reason]}.`,
    ...(shareSaved === undefined ? [] : [`Share of the control's cost saved: ${points(shareSaved)}%.`]),
    ...(promptChanged
      ? ["The prompt's file was changed after the start, so the lanes may have had different prompts."]
      : []),
    `Commit ${baseCommit.slice(0, 12)}, prompt hash ${promptHash.slice(0, 12)}.`,
    "This is one pair of runs. The same agent's cost also varies from run to run.",
  ];
  return {
    title: `Experiment ${sessionId}`,
    blocks: [
      { type: "table", columns: ["Lane", ...EXPERIMENT_LANES], rows },
      { type: "list", items },
    ],
  };
}
