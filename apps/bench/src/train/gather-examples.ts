import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { compilePlan } from "@firstread/compiler/internal/research";
import { taskText } from "@firstread/eval";
import { examplesOf, folderName, TASK_STYLES, type TaskExamples } from "@firstread/eval/internal";
import type { Weights } from "@firstread/retrieval";
import { digestOfRun } from "../digest.js";
import type { IndexedTask, Workplace } from "../indexed-tasks.js";
import { writeResult } from "../output.js";
import { createProgress } from "../progress.js";
import { runEachTask } from "../run-each-task.js";
import type { TaskInSuite } from "../suites.js";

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
  const progress = createProgress(tasks.length);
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
    if (!cached && problems === problemsBefore) writeResult(path, serialize(own));
    examples.push(...own);
  }
  return { examples, problems };
}
