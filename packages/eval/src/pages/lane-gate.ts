import { InputError } from "@firstread/contracts";
import type { Page } from "@firstread/report";
import type { AgentReport } from "../agents/report.js";
import { passesGate, SMOKE_TEST_TASKS } from "../agents/summarize.js";
import { comparisonTable } from "./agents.js";

/** Judges every lane of a report against its baseline. `tolerance` is in points. */
export function gateLanes({ comparisons }: AgentReport, tolerance: number) {
  if (comparisons.length === 0)
    throw new InputError("one_lane", "The report has one lane, so there is nothing to compare. Run two.");
  const passes = (each: (typeof comparisons)[number]): boolean => passesGate(each, tolerance / 100);
  const passed = comparisons.every(passes);
  const page: Page = {
    title: passed ? "Gate passed" : "Gate failed",
    blocks: [
      {
        type: "text",
        text: `Points that a lane may lose: ${tolerance}. It needs ${SMOKE_TEST_TASKS} tasks that were scored in both lanes.`,
      },
      comparisonTable(comparisons, [
        "Gate",
        (each) => (passes(each) ? "passed" : { text: "failed", tone: "bad" }),
      ]),
    ],
  };
  return {
    verdict: { passed, comparisons: comparisons.map((each) => ({ ...each, passed: passes(each) })) },
    page,
  };
}
