import { posix } from "node:path";
import type { FileFacts, InventoryFile, RepoIndex } from "@firstread/contracts";
import { foldersAbove } from "./paths.js";

/** The part of an index that suggesting commands reads. */
export type CommandIndex = Pick<
  RepoIndex,
  "files" | "skipped" | "settings" | "fileId" | "readText" | "facts"
>;

/** Looks up a repository's manifests, reading each at most once. */
export class Project {
  readonly #index: CommandIndex;
  readonly #texts = new Map<string, string>();
  #skipped: Set<string> | undefined;

  constructor(index: CommandIndex) {
    this.#index = index;
  }

  get files(): readonly InventoryFile[] {
    return this.#index.files;
  }

  /** An indexed file's entry. */
  file(path: string): InventoryFile | undefined {
    return this.files[this.#index.fileId(path) ?? -1];
  }

  /** Whether a folder holds a file, indexed or not: lockfiles and build wrappers are skipped as generated. */
  has(folder: string, name: string): boolean {
    const path = posix.join(folder, name);
    return this.#index.fileId(path) !== undefined || this.#skippedPaths().has(path);
  }

  #skippedPaths(): Set<string> {
    this.#skipped ??= new Set(this.#index.skipped.map(({ path }) => path));
    return this.#skipped;
  }

  /** A file's text; empty when it is not indexed. */
  read(...segments: string[]): string {
    const path = posix.join(...segments);
    let text = this.#texts.get(path);
    if (text === undefined) {
      const id = this.#index.fileId(path);
      text = (id === undefined ? undefined : this.#index.readText(id)) ?? "";
      this.#texts.set(path, text);
    }
    return text;
  }

  facts(path: string): FileFacts | undefined {
    const id = this.#index.fileId(path);
    return id === undefined ? undefined : this.#index.facts(id);
  }

  /** The nearest folder above a path that holds one of the named files. */
  nearest(path: string, ...names: string[]): string | undefined {
    return foldersAbove(path).find((folder) => names.some((name) => this.has(folder, name)));
  }
}
