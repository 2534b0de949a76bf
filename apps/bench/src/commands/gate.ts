import { InputError } from "@firstread/contracts";
import { checkGate, type GateVerdict, METRICS, readAgentReport, readReport } from "@firstread/eval/internal";
import type { Block, Page } from "@firstread/report";
import { gateLanes } from "../agents/gate.js";
import type { Command } from "../command.js";
import { decimalOf } from "../decimal-option.js";
import { differenceCell, points } from "../figures.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";

const MAX_LISTED = 20;

function taskList(title: string, tasks: readonly string[]): Block[] {
  if (tasks.length === 0) return [];
  const rest = tasks.length > MAX_LISTED ? [`and ${tasks.length - MAX_LISTED} more`] : [];
  return [
    { type: "heading", text: `${title}: ${tasks.length}` },
    { type: "list", items: [...tasks.slice(0, MAX_LISTED), ...rest] },
  ];
}

function verdictPage({ passed, checks, missing, lost }: GateVerdict, tolerance: number): Page {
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

/** `firstread-bench gate`. */
export const command: Command = {
  operands: "REPORT",
  options: {
    against: { value: "SAVED", summary: "The saved report to compare with (not for agent runs)" },
    tolerance: { value: "POINTS", summary: "How far a metric may fall, in percentage points (1)" },
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const [saved, tolerance] = [call.value("against"), decimalOf(call, "tolerance", 1)];
    const runs = readAgentReport(call.operands[0] ?? "");
    if (runs) {
      if (saved)
        throw new InputError("bad_call", "Agent runs are judged lane against lane. Leave out --against.");
      const { verdict, page } = gateLanes(runs, tolerance);
      publish(verdict, page);
      return verdict.passed ? 0 : 1;
    }
    if (!saved) throw new InputError("bad_call", "Name the saved report with --against FILE.");
    const verdict = checkGate(readReport(saved), readReport(call.operands[0] ?? ""), tolerance / 100);
    publish(verdict, verdictPage(verdict, tolerance));
    return verdict.passed ? 0 : 1;
  },
};
