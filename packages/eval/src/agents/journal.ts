import { statSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../digest.js";
import { writeOutput } from "../write-output.js";
import { readAgentRun } from "./report.js";
import type { MatrixCell, MatrixOptions } from "./run-matrix.js";

/** Keeps finished runs between calls. */
interface RunJournal extends NonNullable<MatrixOptions["journal"]> {
  /** Sets aside the runs kept so far for a task, agent and lane, also for a call that resumes this one. */
  forget(task: string, agent: string, lane: string): void;
}

const writtenAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Each run has a file of its own, since runs cost money: a later call with more lanes, repeats or tasks
 * makes only the new ones. `build` stands for Firstread, which the native lane does not depend on.
 */
export function openRunJournal(work: string, build: string): RunJournal {
  const folder = join(work, "agent-runs");
  const markOf = (...names: string[]): string => join(folder, `${digestOf(names)}.fresh`);
  const pathOf = (cell: MatrixCell): string =>
    join(folder, `${digestOf([cell, cell.lane === "native" || build])}.json`);
  return {
    read(cell) {
      const isKept = writtenAt(pathOf(cell)) > writtenAt(markOf(cell.task.id, cell.agent.name, cell.lane));
      return isKept ? readAgentRun(pathOf(cell)) : undefined;
    },
    write: (cell, run) => writeOutput(pathOf(cell), `${JSON.stringify({ formatVersion: 1, ...run })}\n`),
    forget: (task, agent, lane) => writeOutput(markOf(task, agent, lane), ""),
  };
}
