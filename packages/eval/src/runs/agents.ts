import { readFileSync, realpathSync } from "node:fs";
import { resolveRoot } from "@firstread/inventory";
import type { AgentChoice } from "../agents/clients/table.js";
import { openRunJournal } from "../agents/journal.js";
import { type LANE_NAMES, laneOf } from "../agents/lanes.js";
import { type AgentReport, createAgentReport } from "../agents/report.js";
import { type MatrixOptions, runMatrix } from "../agents/run-matrix.js";
import type { AgentTask } from "../agents/suite.js";
import { digestOf } from "../digest.js";
import { obtainClone } from "../git/clones.js";
import type { Selection } from "../suite/select.js";
import type { Workplace } from "../tasks/workplace.js";

/** What to run on each task. */
interface AgentRunPlan extends Pick<MatrixOptions, "home" | "verify">, Pick<Selection, "shard"> {
  agents: AgentChoice[];
  lanes: (typeof LANE_NAMES)[number][];
  repeats: number;
  /** Starts the Firstread to measure. */
  launcher: string[];
  /** The repository of all tasks; by default a task's own, or else the current one. */
  repo?: string;
  /** Makes every run again, and does not resume. */
  fresh: boolean;
}

/** Runs agents on a suite in each lane. Runs that an earlier call finished are kept. */
export async function runAgents(
  suite: { name: string; file: string; tasks: AgentTask[] },
  place: Workplace,
  plan: AgentRunPlan,
): Promise<AgentReport> {
  const { agents, lanes, repeats, launcher, home, shard, repo, verify, fresh } = plan;
  const tasks = suite.tasks.filter((_, at) => !shard || at % shard.count === shard.index - 1);
  // The entry names its chunks by their content, so it stands for the whole build.
  const build = digestOf(launcher.slice(-1).map((path) => readFileSync(path, "latin1")));
  const isLocal = (task: AgentTask): boolean => repo !== undefined || task.repo === undefined;
  const local = tasks.some(isLocal) ? resolveRoot(repo) : "";
  const { work, clones, note } = place;
  const journal = openRunJournal(work, build);
  for (const { id } of fresh ? tasks : []) {
    for (const { name } of agents) for (const lane of lanes) journal.forget(id, name, lane);
  }

  const total = tasks.length * agents.length * lanes.length * repeats;
  let done = 0;
  const runs = await runMatrix(tasks, {
    agents,
    lanes: lanes.map((name) => laneOf(name, launcher)),
    repeats,
    home,
    offLimits: [realpathSync(suite.file)],
    verify,
    cloneOf: (task) => (isLocal(task) ? local : obtainClone(task.repo ?? "", clones)),
    journal,
    onTrouble: note,
    onRun({ task, agent, lane, outcome }, wasKept) {
      note(
        `${++done}/${total} ${task}, ${agent}, ${lane}: ${outcome}${wasKept ? " (kept from an earlier call)" : ""}`,
      );
    },
  });

  const names = agents.map(({ name }) => name);
  const matrix = {
    suite: suite.name,
    digest: digestOf([suite.tasks, agents, build]),
    agents: names,
    lanes,
    repeats,
    shard,
  };
  return createAgentReport(matrix, runs);
}
