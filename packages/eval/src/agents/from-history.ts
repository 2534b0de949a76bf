import { posix } from "node:path";
import { isInputError } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import { resolveCommit } from "../git/clones.js";
import { gitFields } from "../git/run-git.js";
import { type MineOptions, mineSuite } from "../mine/mine-suite.js";
import { readChangedPaths } from "../mine/read-commits.js";
import { shellQuote } from "../process/run-process.js";
import type { SuiteTask } from "../suite/task.js";
import { type AgentTask, DEFAULT_TIMEOUT_SECONDS } from "./suite.js";
import { openTaskBench } from "./task-bench.js";

/** How to make tasks for agents from a clone's commits. */
interface HistoryOptions extends Omit<MineOptions, "roles" | "limit"> {
  /** The success command. `{tests}` stands for the test files that the fix changed, `{dirs}` for their folders. */
  test: string;
  setupCommands?: string[];
  timeoutSeconds?: number;
  /** How many tasks to keep; 10 by default. */
  limit?: number;
  /** How many commits to consider; 200 by default. */
  candidates?: number;
  /** Told of each commit that was tried. A fault's message may quote the command's output. */
  onTried?(id: string, fault?: { code: string; message: string }): void;
}

/** Twice each way, which weeds out the worst of flaky tests. */
const CHECKS = 2;
const NAMED_AS_TEST = /test|spec/i;
const SUPPORT =
  /(?:^|\/)(?:conftest\.py|__init__\.py|(?:_*fixtures?_*|testdata|support|helpers?|__snapshots__)\/)/;

/** Test folders also hold data and helpers, which a runner cannot be pointed at. */
function runnableTests(paths: readonly string[], language: string): string[] {
  const named = paths.filter((path) => NAMED_AS_TEST.test(posix.basename(path)));
  const isCode = (path: string): boolean =>
    !SUPPORT.test(path) && classifyPath(path).language.replace("tsx", "typescript") === language;
  return named.some(isCode) ? named.filter(isCode) : paths.filter(isCode);
}

/** Fills in the placeholders. With `./` before it, no name is taken for an option. */
export function testCommand(template: string, tests: readonly string[]): string {
  const words = (paths: string[]): string =>
    [...new Set(paths)].map((path) => shellQuote(`./${path}`)).join(" ");
  return template.replace(/\{(tests|dirs)\}/g, (_, kind) =>
    words(tests.map((path) => (kind === "dirs" ? posix.dirname(path) : path))),
  );
}

async function taskOf(
  clone: string,
  row: SuiteTask,
  options: HistoryOptions,
): Promise<AgentTask | undefined> {
  const { test, setupCommands = [], timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const fixCommit = await resolveCommit(clone, row.id.slice(row.id.lastIndexOf("-") + 1));
  const changed = await readChangedPaths(clone, row.baseCommit, fixCommit);
  const checkFiles = changed.filter((path) => classifyPath(path).role === "test");
  if (checkFiles.length === 0) return undefined;
  const kept = ["--literal-pathspecs", "ls-tree", "-r", "-z", "--name-only", "--full-tree", fixCommit, "--"];
  const tests = runnableTests(await gitFields(clone, [...kept, ...checkFiles]), row.language);
  if (tests.length === 0 && testCommand(test, []) !== test) return undefined;
  return {
    id: row.id,
    prompt: row.task,
    ...(!row.repo.startsWith("local/") && { repo: row.repo }),
    baseCommit: row.baseCommit,
    setupCommands,
    expectedFiles: row.goldFiles,
    expectedTests: tests,
    successCommand: testCommand(test, tests),
    timeoutSeconds,
    fixCommit,
    checkFiles,
  };
}

/**
 * Makes tasks from commits that changed both source and tests, newest first. It runs the project's code: a
 * task is kept only if, with the fix's tests, its command fails before the fix and passes after it.
 */
export async function mineAgentTasks(
  clone: string,
  options: HistoryOptions,
): Promise<{ tasks: AgentTask[]; skipped: Record<string, number> }> {
  const { name, revision, maxFiles, limit = 10, candidates = 200 } = options;
  const { tasks: rows, skipped } = await mineSuite(clone, { name, revision, maxFiles, limit: candidates });
  const skip = (reason: string): void => {
    skipped[reason] = (skipped[reason] ?? 0) + 1;
  };
  const tasks: AgentTask[] = [];
  for (const row of rows) {
    if (tasks.length >= limit) break;
    const task = await taskOf(clone, row, options);
    if (!task) {
      skip("no_test_changed");
      continue;
    }
    try {
      const bench = await openTaskBench(task, clone);
      await bench.verify(CHECKS).finally(bench.close);
      tasks.push(task);
      options.onTried?.(task.id);
    } catch (error) {
      if (!isInputError(error)) throw error;
      skip(error.code);
      options.onTried?.(task.id, error);
    }
  }
  return { tasks, skipped };
}
