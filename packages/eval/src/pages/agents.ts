import type { Block, Cell, Page } from "@firstread/report";
import { AGENT_METRICS, type AgentMetricName } from "../agents/metrics.js";
import type { AgentReport } from "../agents/report.js";
import { type AgentRun, isScored, RUN_OUTCOMES } from "../agents/run.js";
import { type Figure, type LaneComparison, type LaneSummary, SMOKE_TEST_TASKS } from "../agents/summarize.js";
import { amount, points } from "./figures.js";

const NAMES = Object.keys(AGENT_METRICS) as AgentMetricName[];
const GROUPS = {
  outcome: "Outcome, in percent",
  navigation: "Navigation, in percent",
  cost: "Cost of a run",
};
const words = (code: string): string => code.replaceAll("_", " ");
const tasksOf = (count: number): string => `${count} ${count === 1 ? "task" : "tasks"}`;

function figureCell(figure: Figure | undefined, name: AgentMetricName, isDifference = false): Cell {
  if (!figure) return "-";
  const { value, low, high, count } = figure;
  const show = AGENT_METRICS[name].group === "cost" ? amount : points;
  const interval = low === undefined || high === undefined ? "" : `${show(low)} to ${show(high)}, `;
  return {
    text: `${isDifference && value > 0 ? "+" : ""}${show(value)}`,
    note: `${interval}${tasksOf(count)}`,
  };
}

function verdictCell({ verdict }: LaneComparison): Cell {
  if (verdict === "unclear") return "no clear difference";
  return verdict === "smoke_test"
    ? "smoke test"
    : { text: verdict, tone: verdict === "better" ? "good" : "bad" };
}

/** Every lane against its baseline, with any further column. */
export function comparisonTable(
  comparisons: readonly LaneComparison[],
  more?: [column: string, cell: (comparison: LaneComparison) => Cell],
): Block {
  return {
    type: "table",
    columns: [
      "Agent",
      "Lane",
      "Measure",
      "Verdict",
      "Points",
      "Tasks gained",
      "Tasks lost",
      ...(more ? [more[0]] : []),
    ],
    textColumns: 4,
    rows: comparisons.map((each) => [
      each.agent,
      `${each.lane} against ${each.baseline}`,
      AGENT_METRICS[each.metric].label,
      verdictCell(each),
      figureCell(each.differences[each.metric], each.metric, true),
      String(each.gained.length),
      String(each.lost.length),
      ...(more ? [more[1](each)] : []),
    ]),
  };
}

function agentBlocks(agent: string, { summaries, comparisons, runs }: AgentReport): Block[] {
  const lanes = summaries.filter((each) => each.agent === agent);
  const pairs = comparisons.filter((each) => each.agent === agent);
  const names = lanes.map(({ lane }) => lane);
  const counts = (label: string, count: (lane: LaneSummary) => number): string[] => [
    label,
    ...lanes.map((lane) => String(count(lane))),
  ];
  const outcomes = RUN_OUTCOMES.filter((outcome) => lanes.some((lane) => lane.outcomes[outcome])).map(
    (outcome) =>
      counts(
        `${words(outcome)}${isScored({ outcome }) ? "" : " (not scored)"}`,
        (lane) => lane.outcomes[outcome] ?? 0,
      ),
  );
  // A lane whose plan never reached the agent measures nothing.
  const advice = ({ lane }: LaneSummary): number[] =>
    runs.flatMap((run) => (run.agent === agent && run.lane === lane && run.recommended?.length) || []);
  const tables = Object.entries(GROUPS).map(
    ([group, title]): Block => ({
      type: "table",
      columns: [title, ...names, ...pairs.map(({ lane, baseline }) => `${lane} minus ${baseline}`)],
      rows: NAMES.filter((name) => AGENT_METRICS[name].group === group).map((name) => [
        AGENT_METRICS[name].label,
        ...lanes.map(({ figures }) => figureCell(figures[name], name)),
        ...pairs.map(({ differences }) => figureCell(differences[name], name, true)),
      ]),
    }),
  );
  const rows = [
    ...outcomes,
    counts("with a recommendation", (lane) => advice(lane).length),
    counts("most files recommended in one", (lane) => Math.max(0, ...advice(lane))),
  ];
  return [{ type: "heading", text: agent }, { type: "table", columns: ["Runs", ...names], rows }, ...tables];
}

function runTable(runs: readonly AgentRun[]): Block {
  const shown = (value: number | undefined): string => (value === undefined ? "-" : amount(value));
  const outcomeOf = ({ outcome, cause, earlier }: AgentRun): Cell => {
    const notes = [cause && words(cause), earlier && `earlier: ${earlier.map(words).join(", ")}`].filter(
      Boolean,
    );
    return { text: words(outcome), ...(notes.length > 0 && { note: notes.join("; ") }) };
  };
  return {
    type: "table",
    columns: [
      "Task",
      "Agent",
      "Lane",
      "Outcome",
      "Repeat",
      "Files edited",
      "Tool calls",
      "Tokens",
      "Seconds",
    ],
    textColumns: 4,
    rows: runs.map((run) => [
      run.task,
      run.agent,
      run.lane,
      outcomeOf(run),
      ...[run.repeat, run.edited?.length, run.toolCalls, AGENT_METRICS.tokens.observe(run), run.seconds].map(
        shown,
      ),
    ]),
  };
}

/** The report of `agents`. */
export function agentsPage(report: AgentReport): Page {
  const { matrix, summaries, comparisons, runs } = report;
  const tasks = new Set(runs.map(({ task }) => task)).size;
  const scoredTasks = new Set(runs.filter(isScored).map(({ task }) => task)).size;
  const unscored = runs.filter((run) => !isScored(run)).length;
  const facts = [
    `${tasksOf(tasks)} and ${runs.length} runs, of which ${unscored} were not scored.`,
    ...(scoredTasks < SMOKE_TEST_TASKS
      ? [
          `This is a smoke test. With fewer than ${SMOKE_TEST_TASKS} scored tasks, it does not show which lane is better.`,
        ]
      : []),
    ...(matrix.shard ? [`This is shard ${matrix.shard.index} of ${matrix.shard.count}.`] : []),
    "Figures are means over tasks, with 95% intervals. A task's repeats count as one, and differences are paired by task.",
  ];
  const mixed = summaries.flatMap(({ agent, lane, mixed }) =>
    mixed.map((task) => `${task}: ${agent}, ${lane}`),
  );
  const notable = runs.filter(
    ({ outcome, earlier }) => earlier || (outcome !== "solved" && outcome !== "finished"),
  );
  const section = (text: string, count: number, block: Block): Block[] =>
    count > 0 ? [{ type: "heading", text }, block] : [];
  return {
    title: `Agent runs: ${matrix.suite}`,
    blocks: [
      { type: "list", items: facts },
      ...section("Lanes compared", comparisons.length, comparisonTable(comparisons)),
      ...matrix.agents.flatMap((agent) => agentBlocks(agent, report)),
      ...section("Solved in some repeats only", mixed.length, { type: "list", items: mixed }),
      ...section("Runs that failed, were not scored or were tried again", notable.length, runTable(notable)),
      { type: "details", title: "Every run", blocks: [runTable(runs)] },
    ],
  };
}
