import type { Diagnostic } from "@firstread/contracts";
import { buildView, type Unsaved } from "./build/build-view.js";
import { readLogAhead } from "./build/commit-log.js";
import { EditedView } from "./build/edited-view.js";
import { emptyFolder } from "./cache/collect.js";
import { markUsed } from "./cache/last-use.js";
import { CacheWriter } from "./cache/writer.js";
import type { StoreContext } from "./context.js";
import { DamagedCacheError } from "./format/bytes.js";
import { fileStamp, findTreeState, type TreeState } from "./staleness.js";
import { type FolderWatcher, Suspects } from "./suspects.js";
import { type OpenIndex, View } from "./view.js";

const LOCK_POLL_MS = 25;
/** A file that changes while it is read gets this many scans; after that it is reported. */
const MAX_BUILDS = 3;

function unwritableNotice(folder: string, cause: string): Diagnostic {
  return {
    code: "cache_unwritable",
    severity: "warning",
    message: `The index could not be saved in ${folder} (${cause}), so the next run repeats the work. Free some space, or set FIRSTREAD_HOME to a writable folder.`,
    paths: [],
  };
}

/** A refresh that has not finished, as a partial answer sees it. */
export interface Underway {
  /** The last view, which is out of date. */
  previous: View | undefined;
  /** The latest scan, which may still be running. There is none while another process builds a cold index. */
  scan: Promise<TreeState | undefined> | undefined;
  unsaved: Unsaved | undefined;
  /** This process's right to write, while it has it. */
  writer: CacheWriter | undefined;
}

/** Keeps one working tree's view current. Its methods must not overlap. */
export class Refresher {
  readonly #context: StoreContext;
  #view: View | undefined;
  /** In a resident, the edits since {@link #view}. */
  #edited: EditedView | undefined;
  readonly #suspects: Suspects;
  /** The view file as this process last saw it. */
  #seenStamp = "";
  #scan: Underway["scan"];
  #unsaved: Unsaved | undefined;
  #writer: CacheWriter | undefined;

  constructor(context: StoreContext, watcher: FolderWatcher | undefined) {
    this.#suspects = new Suspects(watcher);
    this.#context = context;
  }

  /** May be read at any time. */
  underway(): Underway {
    return { previous: this.#view, scan: this.#scan, unsaved: this.#unsaved, writer: this.#writer };
  }

  #findState(): Promise<TreeState | undefined> {
    const { layout, onProgress } = this.#context;
    const view = this.#view;
    this.#scan = this.#suspects
      .since(view)
      .then((suspects) => findTreeState(layout, view, { onProgress, suspects }));
    return this.#scan;
  }

  #replace(view: View | undefined, stamp: string): void {
    this.#view?.release();
    this.#view = view;
    this.#edited = undefined;
    this.#seenStamp = stamp;
  }

  /** Adopts a view that another process has published. Returns whether there was one. */
  #load(): boolean {
    const { viewFile, root } = this.#context.layout;
    const stamp = fileStamp(viewFile);
    if (stamp === this.#seenStamp) return false;
    try {
      const view = View.open(viewFile);
      this.#suspects.suspectAll();
      this.#replace(view, stamp);
      if (view && view.header.root !== root) this.#replace(undefined, stamp);
      return true;
    } catch (error) {
      // A writer may have replaced the view and collected its segments between our two reads.
      if (error instanceof DamagedCacheError && fileStamp(viewFile) !== stamp) return this.#load();
      throw error;
    }
  }

  async #withWriter<Result>(work: (writer: CacheWriter) => Promise<Result>): Promise<Result> {
    let writer = CacheWriter.acquire(this.#context.layout);
    while (!writer) {
      await new Promise((wake) => setTimeout(wake, LOCK_POLL_MS));
      this.#context.signal.throwIfAborted();
      writer = CacheWriter.acquire(this.#context.layout);
    }
    this.#writer = writer;
    try {
      return await work(writer);
    } finally {
      this.#writer = undefined;
      writer.release();
      this.#scan = undefined;
      this.#unsaved = undefined;
    }
  }

  async #build(writer: CacheWriter, firstState: TreeState | undefined, trustsStored = true): Promise<View> {
    if (this.#view) return this.#buildUntilComplete(writer, firstState, trustsStored);
    const ahead = readLogAhead(this.#context.layout, writer);
    // It writes the log, so it must end while the lock is still held.
    return this.#buildUntilComplete(writer, firstState, trustsStored).finally(() => ahead);
  }

  async #buildUntilComplete(
    writer: CacheWriter,
    firstState: TreeState | undefined,
    trustsStored: boolean,
  ): Promise<View> {
    const layout = this.#context.layout;
    for (let builds = 0; ; builds++) {
      const state = (builds === 0 && firstState) || (await this.#findState());
      if (state) {
        const unsaved = { documents: [], words: new Set<string>() };
        this.#unsaved = unsaved;
        const view = await buildView({
          ...this.#context,
          ...state,
          writer,
          previous: this.#view,
          recent: this.#edited?.segment,
          unsaved,
          trustsStored,
        });
        if (writer.failure) view.notices.push(unwritableNotice(layout.folder, writer.failure));
        this.#replace(view, fileStamp(layout.viewFile));
        this.#suspects.narrow();
      }
      if (this.#view && (this.#view.header.isComplete || builds + 1 >= MAX_BUILDS)) return this.#view;
    }
  }

  /** What differs from the stored view; nothing if that is current. Readers of a current view take no lock. */
  async #compare(): Promise<{ view?: View; state?: TreeState }> {
    markUsed(this.#context.layout.folder);
    this.#load();
    const view = this.#view;
    const state = view && (await this.#findState());
    if (view && (!state || state.editedFolders)) this.#suspects.narrow(state?.editedFolders);
    return { view, state };
  }

  #store(state: TreeState | undefined): Promise<View> {
    return this.#withWriter((writer) => this.#build(writer, this.#load() ? undefined : state));
  }

  /** The stored view of the working tree as it is now. */
  async refreshStored(): Promise<View> {
    const { view, state } = await this.#compare();
    return view && !state ? view : this.#store(state);
  }

  /** The index of the working tree as it is now. A resident keeps a few edits in memory, and stores none. */
  async refresh(): Promise<OpenIndex> {
    const { view, state } = await this.#compare();
    if (view && !state) return view;
    if (view && state && this.#context.isResident) {
      const edited = await EditedView.make(view, this.#edited, state, this.#context);
      this.#edited = edited ?? this.#edited;
      if (edited) return edited;
    }
    return this.#store(state);
  }

  /** Drops everything stored for this repository and indexes it anew. */
  rebuild(): Promise<View> {
    return this.#withWriter(async (writer) => {
      emptyFolder(this.#context.layout);
      this.#replace(undefined, "");
      return this.#build(writer, undefined, false);
    });
  }

  close(): void {
    this.#replace(undefined, "");
  }
}
