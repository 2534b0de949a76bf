import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { compilePlan } from "@firstread/compiler/internal/research";
import { digestOfRun } from "../digest.js";
import { folderName } from "../git/clones.js";
import type { TaskInSuite } from "../suite/suites.js";
import { TASK_STYLES, type TaskStyle, taskText } from "../suite/task.js";
import type { IndexedTask } from "../tasks/indexed-tasks.js";
import { runEachTask } from "../tasks/run-each-task.js";
import type { Workplace } from "../tasks/workplace.js";
import { writeOutput } from "../write-output.js";
import { examplesOf, type TaskExamples } from "./examples.js";
import type { Ranker } from "./run-weights.js";

function readCached(path: string): TaskExamples[] | undefined {
  try {
    return deserialize(readFileSync(path));
  } catch {
    return undefined;
  }
}

/** The body of a commit message is written with the change in hand, and gives away what no request would. */
function stylesOf(task: TaskInSuite): readonly TaskStyle[] {
  if (taskText(task, "title") === task.task.trim()) return ["issue"];
  return task.source === "mined" ? ["title"] : TASK_STYLES;
}

/**
 * Plans each task, whole and by its title, and keeps the candidates' features. They are cached for each
 * repository until the build, its rows or its weights change, which also lets an interrupted run resume.
 */
export async function gatherExamples(
  tasks: readonly TaskInSuite[],
  place: Workplace,
  rankerFor: (repo: string) => Ranker,
): Promise<{ examples: TaskExamples[]; problems: number }> {
  const progress = place.progress(tasks.length);
  const examples: TaskExamples[] = [];
  let problems = 0;

  const plan = async (rows: TaskInSuite[], ranker: Ranker): Promise<TaskExamples[]> => {
    const found: TaskExamples[] = [];
    const planTask = async ({ task, index }: IndexedTask<TaskInSuite>): Promise<void> => {
      for (const style of stylesOf(task)) {
        const { ranking } = await compilePlan(index, taskText(task, style), ranker);
        found.push(examplesOf(task, style, index, ranking));
      }
    };
    const failed = await runEachTask(rows, place, planTask, { progress });
    problems += failed.length;
    return found;
  };

  for (const repo of new Set(tasks.map((task) => task.repo))) {
    const [rows, ranker] = [tasks.filter((task) => task.repo === repo), rankerFor(repo)];
    const path = join(place.work, "features", folderName(repo), digestOfRun([rows, ranker]));
    const [cached, problemsBefore] = [readCached(path), problems];
    const own = cached ?? (await plan(rows, ranker));
    // A row that could not be run may be mended, and must be reported again if it is not.
    if (!cached && problems === problemsBefore) writeOutput(path, serialize(own));
    examples.push(...own);
  }
  return { examples, problems };
}
