import { join } from "node:path";
import type { FileChange, GitReader, LineRange } from "@firstread/contracts";
import { diffArrays } from "diff";
import { decodeText } from "../text/decode.js";
import { readRegularFile } from "../text/read-file.js";
import { readHeadEntries } from "./head-entries.js";

interface LineChanges {
  addedLines: number;
  removedLines: number;
  ranges: LineRange[];
}

/** The diff is quadratic in the number of edits. Past this, a file counts as rewritten. */
const MAX_EDITS = 2000;
/** Bounds how much old content is held at once. */
const FILES_PER_BATCH = 200;

function toLines(bytes: Uint8Array | undefined): string[] {
  return (bytes && decodeText(bytes))?.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function compareLines(before: string[], after: string[]): LineChanges {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = before.slice(start, before.length - tail);
  const added = after.slice(start, after.length - tail);
  const diff =
    removed.length > 0 && added.length > 0
      ? diffArrays(removed, added, { maxEditLength: MAX_EDITS })
      : undefined;
  const parts = diff ?? [
    { added: false, removed: true, count: removed.length },
    { added: true, removed: false, count: added.length },
  ];

  const result: LineChanges = { addedLines: 0, removedLines: 0, ranges: [] };
  let line = start + 1;
  for (const part of parts) {
    if (part.added) result.addedLines += part.count;
    if (part.removed) result.removedLines += part.count;
    if ((part.added || part.removed) && part.count > 0 && after.length > 0) {
      const startLine = Math.min(line, after.length);
      const endLine = part.added ? line + part.count - 1 : startLine;
      const last = result.ranges.at(-1);
      if (last && last.endLine + 1 >= startLine) last.endLine = endLine;
      else result.ranges.push({ startLine, endLine });
    }
    if (!part.removed) line += part.count;
  }
  return result;
}

/**
 * Adds line counts, and the changed ranges of the current file, to the result of `listChanges`.
 * A pure removal marks the line that follows it. When a partial clone lacks the old content, the
 * whole file counts as added.
 */
export async function readChangeDetails(
  git: GitReader,
  root: string,
  changes: readonly FileChange[],
): Promise<(FileChange & { addedLines: number; removedLines: number; ranges: LineRange[] })[]> {
  if (changes.length === 0) return [];
  const committed = await readHeadEntries(git, root);
  const describe = async (change: FileChange): Promise<FileChange & LineChanges> => {
    if (change.status === "renamed") return { ...change, addedLines: 0, removedLines: 0, ranges: [] };
    const entry = committed.get(change.path);
    const before = entry && (await git.readBlob(entry.id));
    const after = change.status === "deleted" ? undefined : readRegularFile(join(root, change.path));
    return { ...change, ...compareLines(toLines(before), toLines(after)) };
  };
  const details: (FileChange & LineChanges)[] = [];
  for (let at = 0; at < changes.length; at += FILES_PER_BATCH) {
    details.push(...(await Promise.all(changes.slice(at, at + FILES_PER_BATCH).map(describe))));
  }
  return details;
}
