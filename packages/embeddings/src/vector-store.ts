import { randomUUID } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listFolder, writeWhole } from "@firstread/state";
import { decodeShard, emptyShard, encodeShard, type Shard, type StoredPassage } from "./shard.js";

const SUFFIX = ".vectors";
/** Their vectors take a few megabytes to keep and minutes to make again. */
const SPARE_FILES = 2000;

/**
 * One model's vectors for one repository. Shards never change once written and are found by listing the
 * folder, so processes need no lock, and one that is killed loses only what it had not saved.
 */
export class VectorStore {
  readonly #folder: string;
  #all = emptyShard();
  #unsaved = emptyShard();
  readonly #shards = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  get shardCount(): number {
    return this.#shards.size;
  }

  /** Takes in what other processes have written. A damaged shard is passed over, and so made again. */
  refresh(): void {
    const names = listFolder(this.#folder).filter((name) => name.endsWith(SUFFIX));
    // After a merge elsewhere or a cleaned cache, only the disk says what is still saved.
    if ([...this.#shards].some((name) => !names.includes(name))) {
      this.#shards.clear();
      this.#all = emptyShard();
      this.#takeIn(this.#unsaved);
    }
    for (const name of names.filter((each) => !this.#shards.has(each))) {
      this.#shards.add(name);
      try {
        this.#takeIn(decodeShard(readFileSync(join(this.#folder, name))) ?? emptyShard());
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ENOENT") this.refresh();
      }
    }
  }

  #takeIn({ vectors, files }: Shard): void {
    for (const [key, vector] of vectors) this.#all.vectors.set(key, vector);
    for (const [key, passages] of files) this.#all.files.set(key, passages);
  }

  vector(key: string): Int8Array | undefined {
    return this.#all.vectors.get(key);
  }

  /** A file's passages, if every one of them has its vector. */
  passages(fileKey: string): StoredPassage[] | undefined {
    const passages = this.#all.files.get(fileKey);
    return passages?.every(([, key]) => this.#all.vectors.has(key)) ? passages : undefined;
  }

  addVector(key: string, vector: Int8Array): void {
    for (const { vectors } of [this.#all, this.#unsaved]) vectors.set(key, vector);
  }

  addFile(fileKey: string, passages: StoredPassage[]): void {
    for (const { files } of [this.#all, this.#unsaved]) files.set(fileKey, passages);
  }

  #write(shard: Shard): void {
    const name = randomUUID() + SUFFIX;
    writeWhole(join(this.#folder, name), encodeShard(shard));
    this.#shards.add(name);
    this.#unsaved = emptyShard();
  }

  /** Writes what was added since the last time. */
  save(): void {
    if (this.#unsaved.files.size + this.#unsaved.vectors.size > 0) this.#write(this.#unsaved);
  }

  /** Merges the shards into one. Other branches' files are kept, until they far outnumber the current ones. */
  compact(currentFiles: readonly string[]): void {
    const isCrowded = this.#all.files.size > 2 * currentFiles.length + SPARE_FILES;
    if (!isCrowded && this.#shards.size <= 1) return;
    if (isCrowded) {
      const files = currentFiles.map((key): [string, StoredPassage[] | undefined] => [
        key,
        this.passages(key),
      ]);
      const { vectors } = this.#all;
      this.#all = emptyShard();
      for (const [fileKey, passages] of files) {
        if (passages) this.#all.files.set(fileKey, passages);
        for (const [, key] of passages ?? []) this.#all.vectors.set(key, vectors.get(key) ?? new Int8Array());
      }
    }
    const merged = [...this.#shards];
    this.#write(this.#all);
    for (const name of merged) {
      rmSync(join(this.#folder, name), { force: true });
      this.#shards.delete(name);
    }
  }
}
