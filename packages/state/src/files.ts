import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { refuseUnknownOptions } from "@firstread/contracts";
import writeFileAtomic from "write-file-atomic";

/** How to write a file. */
export interface WriteOptions {
  /** Waits until the disk has the content, which a user's data deserves and a cache does not. */
  durable?: boolean;
  /** For a file that is not Firstread's own: it keeps its permissions, and a new one gets the usual ones. */
  shared?: boolean;
}

/** A draft has its file's name and a number. The first release ended drafts with a word. */
const DRAFT_NAME = /\.(?:\d+|draft)$/;
const ABANDONED_AFTER_MS = 3_600_000;

/** A system error's code, or else its text. */
export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? String(error);
}

/** Makes a folder, and those above it, for their owner alone. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** The names in a folder, sorted; none when it cannot be read. */
export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/**
 * Writes a file for its owner alone, making its folder if need be. Readers see the old file or the new
 * one, never a part. A link is followed.
 */
export function writeWhole(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  refuseUnknownOptions("writeWhole", options, { durable: true, shared: true });
  const { durable = false, shared = false } = options;
  mkdirSync(dirname(path), { recursive: true, mode: shared ? 0o777 : 0o700 });
  // Node ignores this signal, until the library's own listener comes and goes. A size limit would then kill us.
  if (process.listenerCount("SIGXFSZ") === 0) process.on("SIGXFSZ", () => {});
  writeFileAtomic.sync(path, "", {
    fsync: durable,
    mode: shared ? undefined : 0o600,
    // The library writes once and ignores the count, so on a full disk it would publish a part.
    tmpfileCreated: (draft) => writeFileSync(draft, content),
  });
}

/** Removes the drafts that killed writers left in one of our folders: by default, those older than an hour. */
export function removeDrafts(folder: string, olderThanMs: number = ABANDONED_AFTER_MS): void {
  for (const name of listFolder(folder).filter((some) => DRAFT_NAME.test(some))) {
    const draft = join(folder, name);
    try {
      if (Math.abs(Date.now() - statSync(draft).mtimeMs) >= olderThanMs) rmSync(draft);
    } catch {
      // Another process was quicker, or holds it open.
    }
  }
}
