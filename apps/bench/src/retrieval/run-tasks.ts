import { measureTask, type Suite, type System, type TaskResult } from "@firstread/eval";
import {
  createReport,
  type RetrievalReport,
  type RunDescription,
  selectTasks,
} from "@firstread/eval/internal";
import type { IndexedTask, Workplace } from "../indexed-tasks.js";
import { note } from "../output.js";
import { createProgress } from "../progress.js";
import { runEachTask } from "../run-each-task.js";
import { type TaskInSuite, tasksOf } from "../suites.js";
import type { Journal } from "./journal.js";

/** Everything that a run needs. */
interface RunPlan {
  run: RunDescription;
  suites: readonly Suite[];
  systems: readonly System[];
  place: Workplace;
  journal: Journal;
}

/** Measures the selected tasks that the journal does not hold yet. */
export async function runTasks({ run, suites, systems, place, journal }: RunPlan): Promise<RetrievalReport> {
  const results = journal.done.flat();
  const problems = suites.flatMap(({ name, problems }) => problems.map((each) => ({ suite: name, ...each })));
  const finished = new Set(results.map(({ suite, id }) => `${suite}\0${id}`));
  const tasks = selectTasks(tasksOf(suites), run.selection).filter(
    ({ suite, id }) => !finished.has(`${suite}\0${id}`),
  );
  if (finished.size > 0) note(`Resuming: ${finished.size} done, ${tasks.length} to go.`);

  const progress = createProgress(tasks.length);
  const measure = async ({ task, index, withTree }: IndexedTask<TaskInSuite>): Promise<void> => {
    const onFailure = ({ name }: System, error: unknown): void => {
      progress.clear();
      note(`${name} failed on ${task.id}: ${error instanceof Error ? error.message : error}`);
    };
    const own: TaskResult[] = [];
    for (const style of run.styles) {
      own.push(await measureTask(task, index, { suite: task.suite, style, systems, withTree, onFailure }));
    }
    journal.add(own);
    results.push(...own);
  };
  const needsTrees = systems.some(({ needsTree }) => needsTree);
  problems.push(...(await runEachTask(tasks, place, measure, { needsTrees, progress })));
  return createReport({ run, results, problems });
}
