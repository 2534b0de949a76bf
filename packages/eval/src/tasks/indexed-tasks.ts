import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, isInputError, PARSED_LANGUAGES, type RepoIndex } from "@firstread/contracts";
import { openStore, type Store } from "@firstread/store";
import { openSnapshot } from "@firstread/store/internal";
import { folderName, obtainClone, readCommitTimes } from "../git/clones.js";
import { createScratchTree, type ScratchTree } from "../git/scratch-tree.js";
import type { SuiteProblem, SuiteRow } from "../suite/task.js";
import { snapshotFolder, type Workplace } from "./workplace.js";

/** A task at its base commit. The index is valid until the next task is asked for. */
export interface IndexedTask<Task> {
  task: Task;
  /** When the base commit was made. It is known for every task only with `needsTrees`, and is otherwise 0. */
  time: number;
  /** It has no file text. */
  index: RepoIndex;
  /** Lends a new checkout of the base commit, which `use` may change. */
  withTree<Result>(use: (tree: string) => Promise<Result>): Promise<Result>;
}

/** How to go through tasks. */
interface IterationOptions<Task> {
  /** Told of each task that cannot be run. No task is dropped otherwise. */
  onProblem(task: Task, problem: SuiteProblem): void;
  /** Whether `withTree` will be used. If not, a repository whose snapshots all exist needs no clone. */
  needsTrees?: boolean;
}

/** An `InputError` as the problem of a task. Any other error is a fault of ours, and is thrown again. */
export function problemOf({ line, id }: SuiteRow, error: unknown): SuiteProblem {
  if (!isInputError(error)) throw error;
  return { line, id, code: error.code, message: error.message };
}

/** The product answers without a parser or git, but such an index would quietly lower every later run's figures. */
function faultOf({ diagnostics, files }: RepoIndex): string | undefined {
  if (diagnostics.some(({ code }) => code === "git_unreadable"))
    return 'Its history cannot be read. Check the clone with "git fsck".';
  const unparsed = diagnostics.flatMap(({ code, paths }) => (code === "parse_failed" ? paths : []));
  if (unparsed.length === 0) return undefined;
  const parsable = files.filter(({ language }) => (PARSED_LANGUAGES as readonly string[]).includes(language));
  return unparsed.length * 2 > parsable.length
    ? "Most files could not be parsed. Reinstall firstread-bench."
    : undefined;
}

/** Builds one repository's snapshots in one tree, so that each costs only the files that changed. */
class RepoBench {
  private scratch: string | undefined;
  private builder: { tree: ScratchTree; store: Store } | undefined;
  private clone: Promise<string> | undefined;

  constructor(
    readonly repo: string,
    private readonly place: Workplace,
  ) {}

  /** A synchronous clean-up, so that it can also run as the process exits. */
  readonly close = (): void => {
    process.off("exit", this.close);
    this.builder?.store.close();
    try {
      if (this.scratch) rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // After Ctrl-C, git may still be writing there. What stays is scratch in a disposable folder.
    }
    [this.builder, this.scratch] = [undefined, undefined];
  };

  snapshotFolder(commit: string): string {
    return snapshotFolder(this.place, this.repo, commit);
  }

  /** Why the commit's snapshot cannot be used, if it cannot. */
  snapshotFault(commit: string): string | undefined {
    const snapshot = openSnapshot(this.snapshotFolder(commit));
    try {
      return snapshot ? faultOf(snapshot.index) : "It cannot be opened. Check the work folder's free space.";
    } finally {
      snapshot?.close();
    }
  }

  cloneFolder(): Promise<string> {
    this.clone ??= obtainClone(this.repo, this.place.clones);
    return this.clone;
  }

  private newFolder(): string {
    if (!this.scratch) {
      mkdirSync(join(this.place.work, "scratch"), { recursive: true });
      this.scratch = mkdtempSync(resolve(this.place.work, "scratch", `${folderName(this.repo)}-`));
      process.once("exit", this.close);
    }
    return mkdtempSync(join(this.scratch, "tree-"));
  }

  async build(commit: string): Promise<void> {
    try {
      if (!this.builder) {
        const tree = await createScratchTree(await this.cloneFolder(), this.newFolder());
        // Workers would compile the grammars again for each commit, which costs more than its few files.
        this.builder = {
          tree,
          store: openStore(tree.folder, { cacheFolder: this.newFolder(), inProcess: true }),
        };
      }
      await this.builder.tree.moveTo(commit);
      await this.builder.store.saveSnapshot(this.snapshotFolder(commit));
      const fault = this.snapshotFault(commit);
      if (fault)
        throw new InputError("degraded_index", `The index of ${commit} is unfit to measure. ${fault}`);
    } catch (error) {
      // A half-moved tree must not colour the next commit.
      this.close();
      throw error;
    }
  }

  async withTree<Result>(commit: string, use: (tree: string) => Promise<Result>): Promise<Result> {
    const tree = await createScratchTree(await this.cloneFolder(), this.newFolder());
    try {
      await tree.moveTo(commit);
      return await use(tree.folder);
    } finally {
      rmSync(tree.folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

async function* tasksOfRepo<Task extends SuiteRow>(
  bench: RepoBench,
  tasks: Task[],
  { onProblem, needsTrees }: IterationOptions<Task>,
): AsyncGenerator<IndexedTask<Task>> {
  const commits = new Set(tasks.map(({ baseCommit }) => baseCommit));
  const needed = [...commits].filter((commit) => needsTrees || bench.snapshotFault(commit));
  let times = new Map<string, number>();
  let cloneError: unknown;
  try {
    if (needed.length > 0) times = await readCommitTimes(await bench.cloneFolder(), needed);
  } catch (error) {
    cloneError = error;
  }

  const timeOf = (commit: string): number => times.get(commit) ?? 0;
  for (const commit of [...commits].sort((a, b) => timeOf(a) - timeOf(b))) {
    const sharing = tasks.filter(({ baseCommit }) => baseCommit === commit);
    try {
      if (needed.includes(commit) && !times.has(commit)) {
        const message = `The clone of ${bench.repo} lacks commit ${commit}. Fetch it there.`;
        throw cloneError ?? new InputError("missing_commit", message);
      }
      if (needed.includes(commit) && bench.snapshotFault(commit)) await bench.build(commit);
    } catch (error) {
      for (const task of sharing) onProblem(task, problemOf(task, error));
      continue;
    }
    const snapshot = openSnapshot(bench.snapshotFolder(commit));
    if (!snapshot) throw new Error(`The snapshot in ${bench.snapshotFolder(commit)} cannot be opened.`);
    try {
      const { index } = snapshot;
      for (const task of sharing)
        yield { task, time: timeOf(commit), index, withTree: (use) => bench.withTree(commit, use) };
    } finally {
      snapshot.close();
    }
  }
}

/**
 * Goes through tasks, a repository at a time, each with the product's index of its base commit.
 * Missing snapshots are built, oldest commit first, in a tree that cannot see later history.
 */
export async function* indexedTasks<Task extends SuiteRow>(
  tasks: readonly Task[],
  place: Workplace,
  options: IterationOptions<Task>,
): AsyncGenerator<IndexedTask<Task>> {
  for (const repo of new Set(tasks.map((task) => task.repo))) {
    const bench = new RepoBench(repo, place);
    try {
      const own = tasks.filter((task) => task.repo === repo);
      yield* tasksOfRepo(bench, own, options);
    } finally {
      bench.close();
    }
  }
}
