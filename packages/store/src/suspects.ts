import { scannedFolders } from "@firstread/inventory/internal";
import type { View } from "./view.js";

/** Tells which folders are worth checking. Paths are relative to the root, which is "". */
export interface FolderWatcher {
  /**
   * Those of `folders` in which an entry may have changed between the previous call and this one; undefined
   * for all. A folder that the previous call was not given is always among them.
   */
  changedAmong(folders: readonly string[]): Promise<Iterable<string> | undefined>;
}

/** The folders in which the disk may differ from the stored view. */
export class Suspects {
  readonly #watcher: FolderWatcher | undefined;
  /** Undefined for all. */
  #folders: Set<string> | undefined;

  constructor(watcher: FolderWatcher | undefined) {
    this.#watcher = watcher;
  }

  /** Undefined for all. They stay suspect until {@link narrow}, since the scan that follows may fail. */
  async since(view: View | undefined): Promise<ReadonlySet<string> | undefined> {
    const changed = await this.#watcher?.changedAmong(view ? scannedFolders(view.scanState()) : []);
    if (!changed) this.suspectAll();
    for (const folder of changed ?? []) this.#folders?.add(folder);
    return this.#folders;
  }

  /** The latest scan has found that the view differs from the disk in these folders at most. */
  narrow(folders: readonly string[] = []): void {
    this.#folders = new Set(folders);
  }

  /** For a view that another process made, at a time that is not known. */
  suspectAll(): void {
    this.#folders = undefined;
  }
}
