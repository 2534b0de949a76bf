import { setImmediate } from "node:timers/promises";
import { describeProblem, type TaskInSuite } from "../suite/suites.js";
import type { SuiteProblem } from "../suite/task.js";
import { type IndexedTask, indexedTasks, problemOf } from "./indexed-tasks.js";
import type { Progress, Workplace } from "./workplace.js";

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
  const { needsTrees, progress = place.progress(tasks.length) } = options;
  const tell = options.tell ?? (({ suite }, problem) => place.note(describeProblem(suite, problem)));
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
