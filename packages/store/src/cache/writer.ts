import { join } from "node:path";
import { tryLock, writeWhole } from "@firstread/state";
import { Container } from "../format/container.js";
import type { CacheLayout } from "./layout.js";
import { makeCacheFolder } from "./make-folder.js";

/** A writer that is silent for this long may have been suspended, and is not waited for. */
const SILENCE_MS = 5000;

/**
 * The right to write in one repository's cache folder. The lock only saves repeated work: files are
 * published by rename and checksummed, so two writers cannot make a reader see a wrong index.
 * When the folder cannot be written, files are kept in memory and `failure` says why.
 */
export class CacheWriter {
  failure: string | undefined;
  readonly #folder: string;
  #unlock: (() => void) | undefined;

  /** Undefined while another process is writing. */
  static acquire(layout: CacheLayout): CacheWriter | undefined {
    const writer = new CacheWriter(layout.folder);
    const isWritable = writer.#attempt(() => {
      makeCacheFolder(layout);
      writer.#unlock = tryLock(join(layout.folder, "lock"), SILENCE_MS);
    });
    return isWritable && !writer.#unlock ? undefined : writer;
  }

  private constructor(folder: string) {
    this.#folder = folder;
  }

  #attempt(write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      this.failure ??= (error as NodeJS.ErrnoException).code ?? String(error);
      return false;
    }
  }

  /** Publishes a file and opens it. After one failure nothing more is written, so no file names a missing one. */
  publish(name: string, bytes: Buffer): Container {
    if (this.failure) return new Container(bytes);
    const path = join(this.#folder, name);
    const written = this.#attempt(() => writeWhole(path, bytes));
    return (written && Container.open(path)) || new Container(bytes);
  }

  release(): void {
    this.#unlock?.();
  }
}
