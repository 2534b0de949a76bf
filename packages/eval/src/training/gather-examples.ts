import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { compilePlan } from "@firstread/compiler/internal/research";
import type { Weights } from "@firstread/retrieval";
import { digestOfRun } from "../digest.js";
import { folderName } from "../git/clones.js";
import type { TaskInSuite } from "../suite/suites.js";
import { TASK_STYLES, taskText } from "../suite/task.js";
import type { IndexedTask } from "../tasks/indexed-tasks.js";
import { runEachTask } from "../tasks/run-each-task.js";
import type { Workplace } from "../tasks/workplace.js";
import { writeOutput } from "../write-output.js";
import { examplesOf, type TaskExamples } from "./examples.js";

function readCached(path: string): TaskExamples[] | undefined {
  try {
    return deserialize(readFileSync(path));
  } catch {
    return undefined;
  }
}

/**
 * Plans each task, whole and by its title, and keeps the candidates' features. They are cached for each
 * repository until the build, its rows or its weights change, which also lets an interrupted run resume.
 */
export async function gatherExamples(
  tasks: readonly TaskInSuite[],
  place: Workplace,
  weightsFor: (repo: string) => Weights,
): Promise<{ examples: TaskExamples[]; problems: number }> {
  const progress = place.progress(tasks.length);
  const examples: TaskExamples[] = [];
  let problems = 0;

  const plan = async (rows: TaskInSuite[], weights: Weights): Promise<TaskExamples[]> => {
    const found: TaskExamples[] = [];
    const planTask = async ({ task, index }: IndexedTask<TaskInSuite>): Promise<void> => {
      const isOneLine = taskText(task, "title") === task.task.trim();
      for (const style of isOneLine ? TASK_STYLES.slice(0, 1) : TASK_STYLES) {
        const { ranking } = await compilePlan(index, taskText(task, style), { weights });
        found.push(examplesOf(task, style, index, ranking));
      }
    };
    const failed = await runEachTask(rows, place, planTask, { progress });
    problems += failed.length;
    return found;
  };

  for (const repo of new Set(tasks.map((task) => task.repo))) {
    const [rows, weights] = [tasks.filter((task) => task.repo === repo), weightsFor(repo)];
    const path = join(place.work, "features", folderName(repo), digestOfRun([rows, weights]));
    const [cached, problemsBefore] = [readCached(path), problems];
    const own = cached ?? (await plan(rows, weights));
    // A row that could not be run may be mended, and must be reported again if it is not.
    if (!cached && problems === problemsBefore) writeOutput(path, serialize(own));
    examples.push(...own);
  }
  return { examples, problems };
}
