import { InputError } from "@firstread/contracts";
import * as z from "zod/mini";
import { readJsonObject } from "../read-text.js";
import { requireEveryShard } from "../results/report.js";
import { compareText } from "../suite/select.js";
import { AGENT_RUN, type AgentRun } from "./run.js";
import { compareLanes, type LaneComparison, type LaneSummary, summarizeLane } from "./summarize.js";

/** What was run. Shards of one run agree on all but `shard`. */
interface AgentMatrix {
  suite: string;
  /** Stands for the tasks, the agents' commands and Firstread's build. */
  digest: string;
  agents: string[];
  /** The others are compared with `native`, or else with the first. */
  lanes: string[];
  repeats: number;
  shard?: { index: number; count: number };
}

/** Every run of a matrix, and the figures that follow from them. */
export interface AgentReport {
  formatVersion: 1;
  kind: "agents";
  matrix: AgentMatrix;
  summaries: LaneSummary[];
  comparisons: LaneComparison[];
  runs: AgentRun[];
}

const STORED = z.object({
  kind: z.literal("agents"),
  matrix: z.object({
    suite: z.string(),
    digest: z.string(),
    agents: z.array(z.string()),
    lanes: z.array(z.string()),
    repeats: z.number(),
    shard: z.optional(z.object({ index: z.number(), count: z.number() })),
  }),
  runs: z.array(AGENT_RUN),
});

/** Makes a report. The order in which the runs were made does not show in it. */
export function createAgentReport(matrix: AgentMatrix, runs: readonly AgentRun[]): AgentReport {
  const { agents, lanes } = matrix;
  const baseline = lanes.includes("native") ? "native" : (lanes[0] ?? "");
  const helped = lanes.filter((lane) => lane !== baseline);
  const sorted = runs.toSorted(
    (a, b) =>
      compareText(a.task, b.task) ||
      compareText(a.agent, b.agent) ||
      lanes.indexOf(a.lane) - lanes.indexOf(b.lane) ||
      a.repeat - b.repeat,
  );
  return {
    formatVersion: 1,
    kind: "agents",
    matrix,
    summaries: agents.flatMap((agent) => lanes.map((lane) => summarizeLane(agent, lane, sorted))),
    comparisons: agents.flatMap((agent) => helped.map((lane) => compareLanes(agent, lane, baseline, sorted))),
    runs: sorted,
  };
}

/** Reads one stored run. */
export function readAgentRun(path: string): AgentRun {
  const file = readJsonObject(path, "kept run");
  const { data } = AGENT_RUN.safeParse(file);
  if (data && file.formatVersion === 1) return data;
  throw new InputError("bad_run", `${path} is not a run that this release can read. Upgrade, or delete it.`);
}

/** Reads a saved report, and computes its figures anew; undefined for a report of another kind. */
export function readAgentReport(path: string): AgentReport | undefined {
  const file = readJsonObject(path, "report");
  if (file.kind !== "agents") return undefined;
  if (typeof file.formatVersion === "number" && file.formatVersion > 1)
    throw new InputError("newer_report", `${path} was written by a newer release. Upgrade to read it.`);
  const { data } = STORED.safeParse(file);
  if (data) return createAgentReport(data.matrix, data.runs);
  throw new InputError(
    "bad_report",
    `${path} is not a whole report of agent runs. Give the JSON that a run wrote.`,
  );
}

/** Joins the shards of one matrix. Every shard must be there, once. */
export function mergeAgentReports(shards: readonly AgentReport[]): AgentReport {
  const matrices = shards.map(({ matrix: { shard: _, ...rest } }) => rest);
  const [matrix] = matrices;
  if (!matrix) throw new InputError("no_reports", "There is no report to merge. Give at least one.");
  if (matrices.some((other) => JSON.stringify(other) !== JSON.stringify(matrix))) {
    throw new InputError(
      "different_runs",
      "The reports differ in their tasks, agents, lanes, repeats or build. Merge only shards of one run.",
    );
  }
  requireEveryShard(shards.map((shard) => shard.matrix.shard));
  return createAgentReport(
    matrix,
    shards.flatMap(({ runs }) => runs),
  );
}
