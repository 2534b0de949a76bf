import { setImmediate } from "node:timers/promises";
import type { SuiteProblem } from "@firstread/eval";
import { type IndexedTask, indexedTasks, problemOf, type Workplace } from "./indexed-tasks.js";
import { createProgress, type Progress } from "./progress.js";
import { noteProblem, type TaskInSuite } from "./suites.js";

interface RunOptions<Task> {
  /** Whether `withTree` or `time` will be used. */
  needsTrees?: boolean;
  /** For a job that spans several calls, or that prints as it goes. */
  progress?: Progress;
  /** Tells the user of a problem. The default names the task's line in its suite. */
  tell?(task: Task, problem: SuiteProblem): void;
}

/**
 * Runs each task on the index of its base commit, showing progress. A task that cannot be indexed, or whose
 * run throws an `InputError`, is reported and passed over. Resolves to those tasks' problems.
 */
export async function runEachTask<Task extends TaskInSuite>(
  tasks: readonly Task[],
  place: Workplace,
  run: (indexed: IndexedTask<Task>) => Promise<void>,
  options: RunOptions<Task> = {},
): Promise<(SuiteProblem & { suite: string; id: string })[]> {
  const { needsTrees, progress = createProgress(tasks.length) } = options;
  const tell = options.tell ?? (({ suite }, problem) => noteProblem(suite, problem));
  const problems: (SuiteProblem & { suite: string; id: string })[] = [];
  const onProblem = (task: Task, problem: SuiteProblem): void => {
    progress.clear();
    tell(task, problem);
    problems.push({ suite: task.suite, ...problem, id: task.id });
  };
  try {
    for await (const indexed of indexedTasks(tasks, place, { onProblem, needsTrees })) {
      const { task } = indexed;
      await run(indexed).catch((error) => onProblem(task, problemOf(task, error)));
      progress.step(task.repo);
      // Planning never waits for anything, so without this Ctrl-C would not be heard.
      await setImmediate();
    }
  } finally {
    progress.clear();
  }
  return problems;
}
