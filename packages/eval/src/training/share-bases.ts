// Indexing a commit costs far more than planning a task, and a task reads much the same a few commits earlier.
import { existsSync } from "node:fs";
import { obtainClone, readCommitTimes } from "../git/clones.js";
import { gitFields, gitLines } from "../git/run-git.js";
import { readChangedPaths } from "../mine/read-commits.js";
import type { SuiteTask } from "../suite/task.js";
import { snapshotFolder, type Workplace } from "../tasks/workplace.js";

/**
 * The task on an older base, without its lines if they have moved. Undefined if that is no ancestor, and so might hold
 * the answer, or if a file to find is not there yet.
 */
async function onBase<Task extends SuiteTask>(
  clone: string,
  task: Task,
  baseCommit: string,
): Promise<Task | undefined> {
  if ((await gitLines(clone, ["rev-list", "-1", baseCommit, `^${task.baseCommit}`])).length > 0)
    return undefined;
  const changed = await readChangedPaths(clone, baseCommit, task.baseCommit);
  const moved = task.goldFiles.filter((path) => changed.includes(path));
  if (moved.length === 0) return { ...task, baseCommit };
  const listing = ["--literal-pathspecs", "ls-tree", "-z", "--name-only", baseCommit, "--", ...moved];
  return (await gitFields(clone, listing)).length < moved.length
    ? undefined
    : { ...task, baseCommit, goldLines: {} };
}

/** Moves each task whose base has no index yet to the base of an older task. Up to `size` tasks share one. */
export async function shareBases<Task extends SuiteTask>(
  tasks: readonly Task[],
  place: Workplace,
  size: number,
): Promise<Task[]> {
  const shared: Task[] = [];
  for (const repo of new Set(tasks.map((task) => task.repo))) {
    const own = tasks.filter((task) => task.repo === repo);
    const clone = await obtainClone(repo, place.clones);
    const times = await readCommitTimes(clone, [...new Set(own.map(({ baseCommit }) => baseCommit))]);
    const timeOf = ({ baseCommit }: Task): number => times.get(baseCommit) ?? 0;
    let run = { base: "", length: size };
    for (const task of own.sort((a, b) => timeOf(a) - timeOf(b))) {
      const stays = !times.has(task.baseCommit) || existsSync(snapshotFolder(place, repo, task.baseCommit));
      const moved = stays || run.length >= size ? undefined : await onBase(clone, task, run.base);
      if (moved) run.length++;
      else if (times.has(task.baseCommit)) run = { base: task.baseCommit, length: 1 };
      shared.push(moved ?? task);
    }
  }
  return shared;
}
