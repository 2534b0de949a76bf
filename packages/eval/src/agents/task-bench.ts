import { InputError } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import { resolveCommit } from "../git/clones.js";
import { environmentWithoutRepo, gitLines } from "../git/run-git.js";
import { readChangedPaths } from "../mine/read-commits.js";
import { type ProcessEnd, runProcess, shellCommand } from "../process/run-process.js";
import type { AgentTask } from "./suite.js";
import { createSealedTree, openWorkspace, temporaryFolder, type Workspace } from "./workspace.js";

/** A workspace after the task's set-up. */
export interface ReadyWorkspace extends Workspace {
  /** The snapshot that the agent starts from. */
  start: string;
}

/** What a task's runs share. Trouble with the task is an `InputError`, whose message may quote its output. */
export interface TaskBench {
  task: AgentTask;
  /** The repository that holds the fix. */
  clone: string;
  /** Lends a new workspace, set up. */
  withWorkspace<Result>(use: (workspace: ReadyWorkspace) => Promise<Result>): Promise<Result>;
  /** Adds the fix's tests and runs the success command; undefined for a task that has none. */
  judge(workspace: Workspace): Promise<ProcessEnd | undefined>;
  /** Checks, `times` over, that the success command fails at the start and passes with the real fix. */
  verify(times?: number): Promise<void>;
  close(): void;
}

/** How a command failed, with its last words, for the person who is watching. */
export function describeEnd({ exitCode, timedOut, tail }: ProcessEnd): string {
  const how = timedOut ? "ran out of time" : exitCode === undefined ? "was killed" : `exited ${exitCode}`;
  const last = tail.trim().split("\n").slice(-5).join("\n");
  return last ? `${how}:\n${last}` : `${how}.`;
}

/** Prepares a task's base commit once, for all its runs. */
export async function openTaskBench(task: AgentTask, clone: string): Promise<TaskBench> {
  if (process.platform === "win32")
    throw new InputError("unsupported_platform", "Agent runs need a POSIX shell. Use WSL.");
  const base = await resolveCommit(clone, task.baseCommit);
  const fix = task.fixCommit && (await resolveCommit(clone, task.fixCommit));
  if (fix && (await gitLines(clone, ["rev-list", "-1", fix, `^${base}`])).length === 0)
    throw new InputError("fix_in_history", "The base commit already holds the fix. Name an earlier one.");
  const sealed = temporaryFolder();
  await createSealedTree(clone, base, sealed.path);

  const shell = (line: string, { root }: Workspace): Promise<ProcessEnd> =>
    runProcess(shellCommand(line), {
      cwd: root,
      env: environmentWithoutRepo(),
      timeoutSeconds: task.timeoutSeconds,
    });

  async function setUp(workspace: Workspace): Promise<string> {
    const clean = await workspace.snapshot();
    for (const [at, line] of task.setupCommands.entries()) {
      const end = await shell(line, workspace);
      if (end.exitCode !== 0)
        throw new InputError("setup_failed", `Set-up command ${at + 1} ${describeEnd(end)}`);
    }
    if (task.setupCommands.length === 0) return clean;
    const start = await workspace.snapshot();
    // Some suites plant the fault during set-up, and `git diff` would then show the answer.
    const changed = await workspace.changes(clean, start);
    const isAnswer = (path: string): boolean =>
      task.expectedFiles.includes(path) || classifyPath(path).role === "source";
    if (!fix && changed.some(({ path }) => isAnswer(path))) await workspace.forgetHistory();
    return start;
  }

  const bench: TaskBench = {
    task,
    clone,
    async withWorkspace(use) {
      const workspace = await openWorkspace(clone, base, sealed.path);
      try {
        return await use({ ...workspace, start: await setUp(workspace) });
      } finally {
        workspace.remove();
      }
    },
    async judge(workspace) {
      if (task.successCommand === undefined) return undefined;
      if (fix) await workspace.take(fix, task.checkFiles);
      return shell(task.successCommand, workspace);
    },
    async verify(times = 1) {
      if (task.successCommand === undefined) return;
      await bench.withWorkspace(async (workspace) => {
        for (let time = 0; time < times; time++) {
          if ((await bench.judge(workspace))?.exitCode === 0)
            throw new InputError("passes_before", "The success command passes before any change.");
        }
        if (!fix) return;
        await workspace.take(fix, await readChangedPaths(clone, base, fix));
        for (let time = 0; time < times; time++) {
          const end = await bench.judge(workspace);
          if (end && end.exitCode !== 0)
            throw new InputError("fails_after", `With the real fix, the success command ${describeEnd(end)}`);
        }
      });
    },
    close: sealed.remove,
  };
  return bench;
}
