import {
  type GitReader,
  type IndexProgress,
  type OptionNames,
  type RepoIndex,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import { locateGit, openGit, resolveRoot } from "@firstread/inventory";
import { cacheLayout } from "./cache/layout.js";
import type { StoreContext } from "./context.js";
import { DamagedCacheError } from "./format/bytes.js";
import { inspectCache, type StoreStatus } from "./inspect.js";
import { WaitingCalls } from "./partial/waiting-calls.js";
import { Refresher } from "./refresher.js";
import { writeSnapshot } from "./snapshot.js";
import type { FolderWatcher } from "./suspects.js";
import type { OpenIndex, View } from "./view.js";

/** How to open a store. */
export interface StoreOptions {
  /** Defaults to the user's cache folder. */
  cacheFolder?: string;
  /** Parse on this thread, never in workers. It takes less CPU when one process indexes commit after commit. */
  inProcess?: boolean;
  /**
   * For a process that goes on answering. It spares the check of every file, and edits are kept in memory.
   * @internal
   */
  watcher?: FolderWatcher;
  onProgress?: (progress: IndexProgress) => void;
}

/** Options of one call. */
export interface UseOptions {
  /** Ends the wait. Indexing goes on, for the next call, until the store is closed. */
  signal?: AbortSignal;
  /**
   * If the index is not up to date in about this time, work on what there is so far. That index has
   * the diagnostic `partial_index`, and indexing goes on. Only `use` takes this.
   */
  maxWaitMs?: number;
  /**
   * The task or query. On a large tree it decides which files a partial index reads.
   * @internal
   */
  question?: string;
  onProgress?: (progress: IndexProgress) => void;
}

/** A working tree's persistent index. Calls may overlap, in one process or many. */
export interface Store {
  /**
   * Brings the index up to date and runs `work` on it. The index is valid until `work` ends.
   * If the cache proves damaged it is rebuilt and `work` runs again.
   */
  use<Result>(work: (index: RepoIndex) => Result | Promise<Result>, options?: UseOptions): Promise<Result>;
  /** Drops the repository's index and builds it anew. */
  rebuild(options?: UseOptions): Promise<void>;
  /** Checks the stored index without building anything. */
  inspect(): Promise<StoreStatus>;
  /**
   * Brings the index up to date and freezes a copy in a new folder, for `openSnapshot`.
   * @internal
   */
  saveSnapshot(folder: string): Promise<void>;
  /** Stops any indexing and closes the files. */
  close(): void;
}

const USE_OPTIONS: OptionNames<UseOptions> = {
  signal: true,
  maxWaitMs: true,
  question: true,
  onProgress: true,
};

/** Timers overflow beyond this. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** Waits for a held view, and lets go of it if the caller has stopped waiting. */
function unlessAborted(pending: Promise<OpenIndex>, signal: AbortSignal | undefined): Promise<OpenIndex> {
  if (!signal) return pending;
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener("abort", giveUp, { once: true });
    pending
      .then((view) => (signal.aborted ? view.release() : resolve(view)), reject)
      .finally(() => signal.removeEventListener("abort", giveUp));
  });
}

/** Opens the index of the working tree at `root`. Nothing is read or built until it is used. */
export function openStore(root: string, options: StoreOptions = {}): Store {
  warnOfUnknownOptions("openStore", options, {
    cacheFolder: true,
    inProcess: true,
    watcher: true,
    onProgress: true,
  });
  const layout = cacheLayout(resolveRoot(root), options.cacheFolder);
  const closing = new AbortController();
  const calls = new Set<UseOptions>([options]);
  let reader: GitReader | undefined;
  const context: StoreContext = {
    layout,
    async git() {
      reader ??= context.layout.git && (await openGit(context.layout.git));
      return reader;
    },
    isResident: options.watcher !== undefined,
    inProcess: options.inProcess ?? false,
    signal: closing.signal,
    giveWay: (fileCount) => waiting.serveFirst(fileCount, closing.signal),
    onProgress(progress) {
      waiting.backlog = progress.phase === "parse" ? progress.total - progress.done : 0;
      for (const call of calls) call.onProgress?.(progress);
    },
  };
  const waiting: WaitingCalls = new WaitingCalls(context, () => refresher.underway());
  const refresher = new Refresher(context, options.watcher);
  let lastTurn: Promise<unknown> = Promise.resolve();

  /** A store may be open for days, and a new project gets its `git init` in that time. */
  function followGit(): void {
    if (JSON.stringify(locateGit(layout.root)) === JSON.stringify(context.layout.git)) return;
    refresher.close();
    context.layout = cacheLayout(layout.root, options.cacheFolder);
    reader = undefined;
  }

  async function withView<Result>(
    obtain: () => Promise<OpenIndex>,
    work: (view: OpenIndex) => Result | Promise<Result>,
    { signal, onProgress, question }: UseOptions,
    deadline?: number,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const turn = lastTurn.then(async () => {
      closing.signal.throwIfAborted();
      followGit();
      return (await obtain()).hold();
    });
    lastTurn = turn.catch(() => undefined);
    const call = { onProgress };
    calls.add(call);
    let finish = (): void => {};
    const finished = new Promise<void>((resolve) => {
      finish = resolve;
    });
    const pending =
      deadline === undefined ? turn : waiting.viewFor({ deadline, question, signal, finished }, turn);
    let view: OpenIndex | undefined;
    try {
      view = await unlessAborted(pending, signal).finally(() => calls.delete(call));
      return await work(view);
    } finally {
      view?.release();
      finish();
    }
  }

  async function useView<Result>(
    obtain: () => Promise<OpenIndex>,
    work: (view: OpenIndex) => Result | Promise<Result>,
    call: UseOptions = {},
  ): Promise<Result> {
    const { maxWaitMs = LONGEST_WAIT_MS } = call;
    const deadline = maxWaitMs < LONGEST_WAIT_MS ? performance.now() + maxWaitMs : undefined;
    try {
      return await withView(obtain, work, call, deadline);
    } catch (error) {
      if (!(error instanceof DamagedCacheError)) throw error;
      return withView(() => refresher.rebuild(), work, call, deadline);
    }
  }

  return {
    use(work, call) {
      warnOfUnknownOptions("use", call, USE_OPTIONS);
      return useView(
        () => refresher.refresh(),
        (view) => work(view.index()),
        call,
      );
    },
    rebuild(call = {}) {
      warnOfUnknownOptions("rebuild", call, USE_OPTIONS);
      return withView(
        () => refresher.rebuild(),
        () => undefined,
        call,
      );
    },
    inspect: async () => inspectCache(cacheLayout(layout.root, options.cacheFolder)),
    saveSnapshot: (folder) =>
      useView(
        () => refresher.refreshStored(),
        (view) => writeSnapshot(view as View, context.layout, folder),
      ),
    close() {
      closing.abort(new Error("The store is closed."));
      void lastTurn.then(() => refresher.close());
    },
  };
}
