import { isInputError } from "@firstread/contracts";
import { resolveCommit } from "../git/clones.js";
import type { AgentChoice } from "./clients/table.js";
import { type AgentRun, isScored } from "./run.js";
import { type Lane, type RunFindings, type RunOptions, runAgent } from "./run-agent.js";
import type { AgentTask } from "./suite.js";
import { openTaskBench, type TaskBench } from "./task-bench.js";

/** One run that is to be made. The task's `baseCommit` is a full id. */
export interface MatrixCell {
  task: AgentTask;
  agent: AgentChoice;
  lane: string;
  repeat: number;
}

/** How to run tasks × agents × lanes × repeats. */
export interface MatrixOptions extends Pick<RunOptions, "home" | "offLimits"> {
  agents: readonly AgentChoice[];
  lanes: readonly Lane[];
  repeats: number;
  /** The folder of a task's repository. */
  cloneOf(task: AgentTask): string | Promise<string>;
  /** Whether to check each success command before any run is paid for; true by default. */
  verify?: boolean;
  /** Keeps runs, so that a later call need not make them again. */
  journal?: { read(cell: MatrixCell): AgentRun | undefined; write(cell: MatrixCell, run: AgentRun): void };
  onRun?(run: AgentRun, wasKept: boolean): void;
  /** Gets the last words of what failed, which are in no result. */
  onTrouble?(message: string): void;
}

/** After this many rate limits in a row, an agent's other runs are left for a later call. */
const RATE_LIMITS_IN_A_ROW = 3;

/** Lanes take turns at going first, so that none always pays for a cold prompt cache. */
function* turns({ agents, lanes, repeats }: MatrixOptions, position: number) {
  for (let repeat = 1; repeat <= repeats; repeat++) {
    const lead = (position + repeat - 1) % lanes.length;
    for (const agent of agents) {
      for (const lane of [...lanes.slice(lead), ...lanes.slice(0, lead)]) yield { agent, lane, repeat };
    }
  }
}

/** Makes every run, one at a time. Each cell gives exactly one result, whatever goes wrong with it. */
export async function runMatrix(tasks: readonly AgentTask[], options: MatrixOptions): Promise<AgentRun[]> {
  const { journal, home, offLimits, verify = true } = options;
  const runs: AgentRun[] = [];
  const limitsInARow = new Map<AgentChoice, number>();

  for (const [position, given] of tasks.entries()) {
    const onTrouble = (message: string): void => options.onTrouble?.(`${given.id}: ${message}`);
    let [task, clone] = [given, ""];
    let bench: TaskBench | undefined;
    let fault: RunFindings | undefined;
    const unlessBroken = async (step: () => Promise<void>): Promise<void> => {
      try {
        if (!fault) await step();
      } catch (error) {
        if (!isInputError(error)) throw error;
        onTrouble(error.message);
        fault = { outcome: "task_broken", cause: error.code };
      }
    };
    const attempt = async (agent: AgentChoice, lane: Lane): Promise<RunFindings> => {
      const limits = limitsInARow.get(agent) ?? 0;
      if (limits >= RATE_LIMITS_IN_A_ROW) return { outcome: "not_run", cause: "rate_limited" };
      // Only now, so that a task whose runs are all kept costs nothing.
      await unlessBroken(async () => {
        if (bench) return;
        bench = await openTaskBench(task, clone);
        if (verify) await bench.verify();
      });
      if (fault || !bench) return { outcome: "task_broken", ...fault };
      const findings = await runAgent(bench, { agent, lane, home, offLimits, onTrouble });
      limitsInARow.set(agent, findings.outcome === "rate_limited" ? limits + 1 : 0);
      return findings;
    };

    await unlessBroken(async () => {
      clone = await options.cloneOf(given);
      task = { ...given, baseCommit: await resolveCommit(clone, given.baseCommit) };
    });
    try {
      for (const { agent, lane, repeat } of turns(options, position)) {
        const cell = { task, agent, lane: lane.name, repeat };
        const kept = journal?.read(cell);
        // Trying again until the agent stops peeking would choose among its runs.
        let run = kept && (isScored(kept) || kept.outcome === "peeked") ? kept : undefined;
        if (!run) {
          const earlier = kept
            ? [...(kept.earlier ?? []), kept.outcome].filter((each) => each !== "not_run")
            : [];
          const { id, expectedFiles, expectedTests } = task;
          const where = {
            task: id,
            agent: agent.name,
            lane: lane.name,
            repeat,
            expectedFiles,
            expectedTests,
          };
          run = { ...where, ...(await attempt(agent, lane)), ...(earlier.length > 0 && { earlier }) };
          journal?.write(cell, run);
        }
        runs.push(run);
        options.onRun?.(run, run === kept);
      }
    } finally {
      bench?.close();
    }
  }
  return runs;
}
