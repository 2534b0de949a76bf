import type { AgentRun } from "./run.js";

/** One figure of a run. */
interface AgentMetric {
  label: string;
  group: "outcome" | "navigation" | "cost";
  /** Undefined where it does not apply. Costs are amounts; all others are shares. */
  observe(run: AgentRun): number | undefined;
}

function shareIn(
  these: readonly string[] | undefined,
  those: readonly string[] | undefined,
): number | undefined {
  if (!these?.length || !those) return undefined;
  return these.filter((path) => those.includes(path)).length / these.length;
}

const metric = (
  group: AgentMetric["group"],
  label: string,
  observe: AgentMetric["observe"],
): AgentMetric => ({
  label,
  group,
  observe,
});

/** Every metric, in the order of reports. */
export const AGENT_METRICS = {
  solved: metric("outcome", "Solved", ({ outcome }) =>
    outcome === "finished" ? undefined : Number(outcome === "solved"),
  ),
  validated: metric("outcome", "Validated", ({ validated }) =>
    validated === undefined ? undefined : +validated,
  ),
  expectedEdited: metric("outcome", "Expected files edited", (run) => shareIn(run.expectedFiles, run.edited)),
  expectedRecommended: metric("navigation", "Expected files recommended", (run) =>
    shareIn(run.expectedFiles, run.recommended),
  ),
  recommendedOpened: metric("navigation", "Recommendations opened", (run) =>
    shareIn(run.recommended, run.opened),
  ),
  expectedOpened: metric("navigation", "Expected files opened", (run) =>
    shareIn(run.expectedFiles, run.opened),
  ),
  relevantReads: metric(
    "navigation",
    "Reads that were relevant",
    ({ opened, expectedFiles, expectedTests }) =>
      expectedFiles.length > 0 ? shareIn(opened, [...expectedFiles, ...expectedTests]) : undefined,
  ),
  tokens: metric("cost", "Tokens", ({ inputTokens, outputTokens = 0 }) =>
    inputTokens === undefined ? undefined : inputTokens + outputTokens,
  ),
  costUsd: metric("cost", "US dollars", (run) => run.costUsd),
  toolCalls: metric("cost", "Tool calls", (run) => run.toolCalls),
  seconds: metric("cost", "Seconds", (run) => run.seconds),
  callsToRelevant: metric(
    "cost",
    "Calls before the first relevant file",
    (run) => run.firstRelevant?.toolCalls,
  ),
  secondsToRelevant: metric(
    "cost",
    "Seconds to the first relevant file",
    (run) => run.firstRelevant?.seconds,
  ),
};

/** A key of {@link AGENT_METRICS}. */
export type AgentMetricName = keyof typeof AGENT_METRICS;
