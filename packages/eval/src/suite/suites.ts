import { InputError } from "@firstread/contracts";
import type { Suite, SuiteProblem, SuiteRow } from "./task.js";

/** A row and the name of its suite. */
export type TaskInSuite = SuiteRow & { suite: string };

/** Every suite's tasks, in one list. */
export function tasksOf(suites: readonly Suite[]): TaskInSuite[] {
  return suites.flatMap(({ name, tasks }) => tasks.map((task) => ({ ...task, suite: name })));
}

/** A row that cannot be run, in one line. */
export function describeProblem(suite: string, { line, code, message }: SuiteProblem): string {
  return `${suite}, line ${line}: ${message} (${code})`;
}

/** The error of a run in which every task had a problem. */
export function noTasksError(): InputError {
  return new InputError("no_tasks", "No task could be run. See the problems above.");
}
