import { renameSync, rmSync, writeFileSync } from "node:fs";

export const DRAFT_SUFFIX = ".draft";

/** Writes a file for its owner alone. Readers see the old file or the new one, never a part. */
export function writeWhole(path: string, content: Uint8Array | string): void {
  // Threads, and processes in different containers, can have the same id.
  const draft = `${path}.${process.pid}.${Math.random().toString(36).slice(2)}${DRAFT_SUFFIX}`;
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
