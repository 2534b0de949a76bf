import { lstatSync, type Stats, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { toFsPath } from "../text/fs-path.js";

/** A stamp is the change time, modification time, size and inode of a path. */
export const STAMP_LENGTH = 4;

/** The stamp of a path that cannot be seen. */
const ABSENT = [0, 0, -1, 0];

/** Matches nothing on disk, so its path is examined again. */
export const UNSETTLED = [0, 0, -2, 0];

const NO_THROW = { throwIfNoEntry: false };
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2050;

/** Paths with their stamps. A relative path is below the root; an absolute one may be a link to follow. */
export interface Stamps {
  paths: string[];
  values: Float64Array;
}

/** Stats a path of {@link Stamps}; undefined when it cannot be seen. */
export function statPath(root: string, path: string): Stats | undefined {
  try {
    return isAbsolute(path)
      ? statSync(toFsPath(path), NO_THROW)
      : lstatSync(toFsPath(`${root}/${path}`), NO_THROW);
  } catch {
    return undefined;
  }
}

/**
 * The stamp for stats that were just taken, before the path is read. A second edit within the same
 * tick of the file system's clock would leave them equal, so recent times are not trusted.
 */
export function stampOf(stats: Stats | undefined): readonly number[] {
  if (!stats) return ABSENT;
  const now = Date.now();
  const isRecent = (time: number) =>
    Math.abs(now - time) < (time % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
  if (isRecent(stats.ctimeMs) || isRecent(stats.mtimeMs)) return UNSETTLED;
  return [stats.ctimeMs, stats.mtimeMs, stats.size, stats.ino];
}

/** Marks that two threads share: a helper has found that the stamp holds, or the sweep has come this far. */
export const HOLDS = 1;
const REACHED = 2;

/** The positions of the paths that no longer match their stamps. Every query runs this loop. */
export function findChanged(
  root: string,
  { paths, values }: Stamps,
  marks: Uint8Array = new Uint8Array(paths.length),
): Set<number> {
  const changed = new Set<number>();
  for (let index = 0, at = 0; index < paths.length; index++, at += STAMP_LENGTH) {
    if (marks[index] === HOLDS) continue;
    marks[index] = REACHED;
    const stats = statPath(root, paths[index] as string);
    const same = stats
      ? stats.ctimeMs === values[at] &&
        stats.mtimeMs === values[at + 1] &&
        stats.size === values[at + 2] &&
        stats.ino === values[at + 3]
      : values[at + 2] === -1;
    if (!same) changed.add(index);
  }
  return changed;
}
