import { type FSWatcher, statSync, watch } from "node:fs";
import { basename } from "node:path";
import { toFsPath } from "@firstread/inventory";
import type { FolderWatcher } from "@firstread/store/internal";
import { Barrier } from "./barrier.js";
import { readWatchLimits, reportsEveryChange, type WatchLimits } from "./system.js";

/** All working trees of a process share one queue of events, and one allowance of watches. */
const shared = { events: 0, watches: 0 };

/** Is told of each event as it comes. */
interface Listener {
  treeChanged(): void;
  markerFolderChanged(): void;
}

const isAtOrBelow = (path: string, folder: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

/**
 * Says in which folders of a working tree something may have changed. It vouches for a folder only if that was
 * watched throughout, and never reads a file: whatever it cannot vouch for, the caller checks on the disk.
 */
export class TreeWatcher implements FolderWatcher {
  readonly #root: string;
  readonly #listener: Listener;
  readonly #limits: WatchLimits | undefined;
  readonly #watches = new Map<string, FSWatcher>();
  #markerFolder: string | undefined;
  #barrier: Barrier | undefined;
  #folders: readonly string[] | undefined;
  #unwatched: string[] = [];
  #changed = new Set<string>();
  /** Watched folders that were named in an event. A watch follows its folder when that is moved or replaced. */
  #moved = new Set<string>();
  #eventsSeen = shared.events;
  #rootIdentity = "";
  /** Why some or all folders are not watched, if so. */
  sweepReason: string | undefined;

  constructor(root: string, listener: Listener, limits: WatchLimits | undefined = readWatchLimits()) {
    this.#root = root;
    this.#listener = listener;
    this.#limits = limits;
    if (!limits) this.sweepReason = "a watcher is known to miss nothing only on Linux";
  }

  get watchedFolders(): number {
    return this.#watches.size;
  }

  /** Watches from the next question on. Markers are made in `markerFolder`. */
  start(markerFolder: string): void {
    this.stop();
    this.#markerFolder = markerFolder;
  }

  stop(): void {
    this.#markerFolder = undefined;
    this.#forgetAll();
  }

  #forgetAll(): void {
    this.#barrier?.close();
    this.#barrier = undefined;
    this.#unwatch(() => true);
  }

  #unwatch(test: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watches) {
      if (!test(folder)) continue;
      watcher.close();
      this.#watches.delete(folder);
      shared.watches--;
    }
    this.#folders = undefined;
  }

  #note(folder: string, name: string | null): void {
    shared.events++;
    this.#changed.add(folder);
    const path = folder ? `${folder}/${name}` : (name ?? "");
    if (this.#watches.has(path)) this.#moved.add(path);
    // A name that is not UTF-8 cannot be matched, and an event about the root itself bears the root's name.
    if (name === null || name.includes("\ufffd") || (!folder && name === basename(this.#root)))
      this.#moved.add(folder);
    this.#listener.treeChanged();
  }

  #watch(folder: string, limits: WatchLimits): void {
    if (shared.watches >= limits.watches) {
      this.sweepReason = `it has more folders than the ${limits.watches} that one process may watch`;
      return;
    }
    // Only the parent's watch tells when a folder is replaced.
    if (folder && !this.#watches.has(folder.slice(0, Math.max(0, folder.lastIndexOf("/"))))) return;
    const path = toFsPath(`${this.#root}/${folder}`);
    if (!reportsEveryChange(path)) {
      this.sweepReason = "its file system may not report every change";
      return;
    }
    const watcher = watch(path, { persistent: false }, (_, name) => this.#note(folder, name));
    watcher.on("error", () => this.#moved.add(folder));
    this.#watches.set(folder, watcher);
    shared.watches++;
  }

  /** Watches these folders and no others. One that is new to it may have changed unseen. */
  #follow(folders: readonly string[], limits: WatchLimits): void {
    const wanted = new Set(folders);
    this.#unwatch((folder) => !wanted.has(folder));
    this.sweepReason = undefined;
    for (const folder of folders) {
      if (this.#watches.has(folder)) continue;
      this.#changed.add(folder);
      try {
        this.#watch(folder, limits);
      } catch (error) {
        // Any other error is that of a folder which has just gone, or which may not be read.
        if ((error as NodeJS.ErrnoException).code === "ENOSPC") throw error;
      }
    }
    this.#folders = folders;
    this.#unwatched = folders.filter((folder) => !this.#watches.has(folder));
  }

  /** Whether every event since the last call has arrived, and still speaks of the same tree. */
  async #missedNothing(limits: WatchLimits): Promise<boolean> {
    const hasPassed = await this.#barrier?.pass();
    const events = shared.events - this.#eventsSeen;
    this.#eventsSeen = shared.events;
    // Moving a folder above the root brings no event.
    const stats = statSync(this.#root, { throwIfNoEntry: false });
    const before = this.#rootIdentity;
    this.#rootIdentity = `${stats?.dev}:${stats?.ino}:${stats?.birthtimeMs}`;
    return hasPassed === true && events < limits.events && before === this.#rootIdentity;
  }

  async changedAmong(folders: readonly string[]): Promise<Iterable<string> | undefined> {
    const limits = this.#limits;
    if (!limits || this.#markerFolder === undefined) return undefined;
    try {
      if (!(await this.#missedNothing(limits))) this.#forgetAll();
      if (this.#markerFolder === undefined) return undefined;
      this.#barrier ??= new Barrier(this.#markerFolder, (isMarker) => {
        shared.events++;
        if (!isMarker) this.#listener.markerFolderChanged();
      });
      const moved = [...this.#moved];
      this.#moved = new Set();
      if (moved.length > 0) this.#unwatch((folder) => moved.some((each) => isAtOrBelow(folder, each)));
      if (folders !== this.#folders) this.#follow(folders, limits);
    } catch (error) {
      // The user has run out of watches, so other programs need ours more than we do.
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ENOSPC" || code === "EMFILE") this.stop();
      else this.#forgetAll();
      this.sweepReason = `the system refused a watch (${code})`;
      return undefined;
    }
    const changed = [...this.#changed, ...this.#unwatched];
    this.#changed = new Set();
    return changed;
  }

  /** Has the next question check every folder, as some writes bring no event: by a memory map, or a hard link. */
  doubt(): void {
    for (const folder of this.#watches.keys()) this.#changed.add(folder);
  }
}
