import { InputError } from "@firstread/contracts";
import {
  type AgentTask,
  agentsPage,
  isScored,
  LANE_NAMES,
  readAgentSuite,
  runAgents,
} from "@firstread/eval/internal";
import { agentsOf, homeOf } from "../agents/choices.js";
import { findFirstread } from "../agents/firstread.js";
import type { Call, Command } from "../command.js";
import { note } from "../output.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { selectionOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

function chosenTasks(call: Call, tasks: AgentTask[]): AgentTask[] {
  const ids = call.values("task");
  const stray = ids.find((id) => !tasks.some((task) => task.id === id));
  if (stray !== undefined)
    throw new InputError("bad_call", `The suite has no task ${JSON.stringify(stray)}.`);
  const timeoutSeconds = call.count("timeout");
  return tasks
    .filter(({ id }) => ids.length === 0 || ids.includes(id))
    .map((task) => ({ ...task, ...(timeoutSeconds && { timeoutSeconds }) }));
}

/** `firstread-bench agents`. Exits 1 if a run was not scored. */
export const command: Command = {
  operands: "SUITE",
  options: {
    agent: { value: "CLIENT[:MODEL]", summary: "claude, codex, opencode or pi; may be repeated" },
    command: { value: "NAME=COMMAND", summary: "Any other agent, with the prompt on standard input" },
    lanes: { choices: LANE_NAMES, summary: "The lanes to run (native,plan)" },
    repeats: { value: "N", summary: "Runs of each task in each lane (1)" },
    home: { value: "DIR", summary: "Copy this folder into each run's new home, for a log-in or settings" },
    firstread: { value: "FILE", summary: "The firstread program to measure (the installed one)" },
    repo: { value: "DIR", summary: "The repository of all tasks (a task's own, else the current one)" },
    task: { value: "ID", summary: "Only this task; may be repeated" },
    shard: { value: "I/N", summary: "Only part I of N of the tasks; join the reports with merge" },
    timeout: { value: "SECONDS", summary: "The time limit, in place of each task's own" },
    "no-verify": { summary: "Do not check first that success commands fail at the start" },
    fresh: { summary: "Make every run again, and do not resume" },
    ...WORKPLACE_OPTIONS,
    work: { value: "DIR", summary: "Where finished runs are kept (in the user's cache folder)" },
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const [file = ""] = call.operands;
    const suite = readAgentSuite(file);
    const all = chosenTasks(call, suite.tasks);
    const { shard } = selectionOf(call, []);
    const [agents, home, repeats = 1] = [agentsOf(call), homeOf(call), call.count("repeats")];
    const asked = call.has("lanes") ? call.values("lanes") : ["native", "plan"];
    const lanes = LANE_NAMES.filter((name) => asked.includes(name));
    const launcher = lanes.some((name) => name !== "native") ? findFirstread(call.value("firstread")) : [];
    const report = await runAgents({ name: suite.name, file, tasks: all }, workplaceOf(call), {
      agents,
      lanes,
      launcher,
      repeats,
      home,
      shard,
      repo: call.value("repo"),
      verify: !call.has("no-verify"),
      fresh: call.has("fresh"),
    });
    const { runs } = report;
    publish(report, agentsPage(report));
    if (runs.every(isScored)) return 0;
    const remedy = runs.some(({ cause }) => cause === "passes_before")
      ? "Add --no-verify to run tasks whose command passes from the start."
      : "Once the cause is gone, the same call makes only those again.";
    note(`Runs not scored: ${runs.filter((run) => !isScored(run)).length}. ${remedy}`);
    return 1;
  },
};
