import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type GitLocation, InputError } from "@firstread/contracts";
import { fromFsName, toFsPath } from "../text/fs-path.js";
import { readRegularFile } from "../text/read-file.js";
import { byPath } from "./objects.js";

/** One entry of git's index. */
export interface IndexEntry {
  /** Relative to the work tree. It ends in `/` for a whole folder of a sparse index. */
  path: string;
  id: string;
  mode: number;
  /** Above 0 for one side of a conflict. */
  stage: number;
  /** Outside the sparse checkout, so absent on purpose. */
  skipWorktree: boolean;
  /** Marked with `--assume-unchanged`. */
  assumedUnchanged: boolean;
  /** The file as git last saw it with the content `id`. */
  size: number;
  mtimeNs: bigint;
  ctimeNs: bigint;
}

/** Git's index. */
interface IndexFile {
  entries: IndexEntry[];
  /** Stat data from this time on cannot be trusted: the file may have changed again within the tick. */
  writtenNs: bigint;
}

const STAT_BYTES = 40;
const ASSUME_UNCHANGED_FLAG = 0x8000;
const EXTENDED_FLAG = 0x4000;
const SKIP_WORKTREE_FLAG = 0x4000;

function readTime(bytes: Buffer, at: number): bigint {
  return BigInt(bytes.readUInt32BE(at)) * 1_000_000_000n + BigInt(bytes.readUInt32BE(at + 4));
}

function parseIndex(path: string, idBytes: number): { entries: IndexEntry[]; link?: Buffer } {
  const bytes = readRegularFile(path, { maxBytes: 2 ** 30, followLink: true });
  if (bytes?.toString("latin1", 0, 4) !== "DIRC") throw new Error("not an index");
  const version = bytes.readUInt32BE(4);
  if (version < 2 || version > 4) throw new Error("unknown version");
  const entries: IndexEntry[] = [];
  let name = bytes.subarray(0, 0);
  let at = 12;
  for (let count = bytes.readUInt32BE(8); count > 0; count--) {
    const start = at;
    at += STAT_BYTES + idBytes + 2;
    const flags = bytes.readUInt16BE(at - 2);
    const extendedFlags = flags & EXTENDED_FLAG ? bytes.readUInt16BE(at) : 0;
    if (flags & EXTENDED_FLAG) at += 2;
    // Version 4 stores how many bytes to drop from the previous name, then the new ending.
    let drop = -1;
    for (let byte = 0x80; version === 4 && byte & 0x80; drop = (drop + 1) * 128 + (byte & 0x7f)) {
      byte = bytes.readUInt8(at++);
    }
    const end = bytes.indexOf(0, at);
    if (end < 0) throw new Error("cut short");
    const ending = bytes.subarray(at, end);
    name = version === 4 ? Buffer.concat([name.subarray(0, name.length - drop), ending]) : ending;
    at = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
    entries.push({
      path: fromFsName(name),
      id: bytes.toString("hex", start + STAT_BYTES, start + STAT_BYTES + idBytes),
      mode: bytes.readUInt32BE(start + 24),
      stage: (flags >> 12) & 3,
      skipWorktree: (extendedFlags & SKIP_WORKTREE_FLAG) !== 0,
      assumedUnchanged: (flags & ASSUME_UNCHANGED_FLAG) !== 0,
      size: bytes.readUInt32BE(start + 36),
      mtimeNs: readTime(bytes, start + 8),
      ctimeNs: readTime(bytes, start),
    });
  }
  for (; at + 8 <= bytes.length - idBytes; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString("latin1", at, at + 4) === "link") {
      return { entries, link: bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at + 4)) };
    }
  }
  return { entries };
}

/** The set bits, below `limit`, of one EWAH bitmap, and the bytes that follow it. */
function readBitmap(bytes: Buffer, limit: number): { bits: Set<number>; rest: Buffer } {
  const bits = new Set<number>();
  if (bytes.length === 0) return { bits, rest: bytes };
  const end = 8 + bytes.readUInt32BE(4) * 8;
  let position = 0;
  let literals = 0;
  for (let at = 8; at < end && position < limit; at += 8) {
    const word = bytes.readBigUInt64BE(at);
    if (literals-- > 0) {
      for (let bit = 0n; bit < 64n; bit++, position++) if ((word >> bit) & 1n) bits.add(position);
      continue;
    }
    const runEnd = Math.min(position + Number((word >> 1n) & 0xffffffffn) * 64, limit);
    while (word & 1n && position < runEnd) bits.add(position++);
    position = runEnd;
    literals = Number(word >> 33n);
  }
  return { bits, rest: bytes.subarray(end + 4) };
}

/** A split index holds replacements for entries of a shared one, then additions. */
function mergeSplitIndex(shared: IndexEntry[], own: IndexEntry[], bitmaps: Buffer): IndexEntry[] {
  const deleted = readBitmap(bitmaps, shared.length);
  const replaced = readBitmap(deleted.rest, shared.length);
  let next = 0;
  return shared
    .map((entry, position) =>
      replaced.bits.has(position) ? { ...entry, ...own[next++], path: entry.path } : entry,
    )
    .filter((_, position) => !deleted.bits.has(position))
    .concat(own.slice(next))
    .sort(byPath);
}

/**
 * Reads the index in any of its layouts. `git ls-files` would be slower, and is not read-only: it
 * touches a split index and may write trees for a sparse one.
 */
export function readIndexFile(
  { gitDir, indexFile }: GitLocation,
  config: ReadonlyMap<string, string>,
): IndexFile {
  const path = indexFile ?? join(gitDir, "index");
  const idBytes = config.get("extensions.objectformat") === "sha256" ? 32 : 20;
  try {
    const stats = lstatSync(toFsPath(path), { bigint: true, throwIfNoEntry: false });
    if (!stats) return { entries: [], writtenNs: 0n };
    const { entries, link } = parseIndex(path, idBytes);
    const sharedId = link?.toString("hex", 0, idBytes) ?? "";
    if (!link || /^0+$/.test(sharedId)) return { entries, writtenNs: stats.mtimeNs };
    const shared = parseIndex(join(gitDir, `sharedindex.${sharedId}`), idBytes).entries;
    return { entries: mergeSplitIndex(shared, entries, link.subarray(idBytes)), writtenNs: stats.mtimeNs };
  } catch {
    throw new InputError("git_failed", `Git's index at ${path} is unreadable. Check it with "git status".`);
  }
}
