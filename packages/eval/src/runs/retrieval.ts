import { digestOf } from "../digest.js";
import { measureTask, type TaskResult } from "../measure/measure-task.js";
import type { System } from "../measure/system.js";
import { type Rivals, systemsOf } from "../measure/systems.js";
import { type Journal, openJournal } from "../results/journal.js";
import { createReport, type RetrievalReport, type RunDescription } from "../results/report.js";
import { selectTasks } from "../suite/select.js";
import { noTasksError, type TaskInSuite, tasksOf } from "../suite/suites.js";
import type { Suite } from "../suite/task.js";
import type { IndexedTask } from "../tasks/indexed-tasks.js";
import { runEachTask } from "../tasks/run-each-task.js";
import type { Workplace } from "../tasks/workplace.js";
import type { RunWeights } from "../training/run-weights.js";

/** Everything that a run needs. */
interface RunPlan {
  run: RunDescription;
  suites: readonly Suite[];
  systems: readonly System[];
  place: Workplace;
  journal: Journal;
}

/** Measures the selected tasks that the journal does not hold yet. */
async function runTasks({ run, suites, systems, place, journal }: RunPlan): Promise<RetrievalReport> {
  const results = journal.done.flat();
  const problems = suites.flatMap(({ name, problems }) => problems.map((each) => ({ suite: name, ...each })));
  const finished = new Set(results.map(({ suite, id }) => `${suite}\0${id}`));
  const tasks = selectTasks(tasksOf(suites), run.selection).filter(
    ({ suite, id }) => !finished.has(`${suite}\0${id}`),
  );
  if (finished.size > 0) place.note(`Resuming: ${finished.size} done, ${tasks.length} to go.`);

  const progress = place.progress(tasks.length);
  const measure = async ({ task, index, withTree }: IndexedTask<TaskInSuite>): Promise<void> => {
    const onFailure = ({ name }: System, error: unknown): void => {
      progress.clear();
      place.note(`${name} failed on ${task.id}: ${error instanceof Error ? error.message : error}`);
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

/** Measures the product and its rivals, resuming a run that was cut short. Call `finish` once the report is safe. */
export async function runRetrieval(
  suites: readonly Suite[],
  place: Workplace,
  {
    weights,
    rivals,
    styles,
    selection,
  }: { weights: RunWeights; rivals: Rivals } & Pick<RunDescription, "styles" | "selection">,
): Promise<{ report: RetrievalReport; finish(): void }> {
  const systems = systemsOf(weights, rivals);
  const run: RunDescription = {
    suites: suites.map(({ name, tasks, problems }) => ({
      name,
      rows: tasks.length + problems.length,
      digest: digestOf(tasks),
    })),
    styles,
    systems: systems.map(({ name, kind }) => ({ name, kind })),
    selection,
    weights: weights.description,
  };
  const journal = openJournal(place.work, [run, rivals.commands]);
  const report = await runTasks({ run, suites, systems, place, journal });
  // A shard may be empty, and its report is still needed for the merge.
  if (report.results.length === 0 && !selection.shard) throw noTasksError();
  return { report, finish: journal.discard };
}
