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

/** Those of the positions whose paths no longer match their stamps. */
export function findChanged(
  root: string,
  { paths, values }: Stamps,
  positions: Iterable<number>,
): Set<number> {
  const changed = new Set<number>();
  for (const position of positions) {
    const at = position * STAMP_LENGTH;
    const stats = statPath(root, paths[position] as string);
    const same = stats
      ? stats.ctimeMs === values[at] &&
        stats.mtimeMs === values[at + 1] &&
        stats.size === values[at + 2] &&
        stats.ino === values[at + 3]
      : values[at + 2] === ABSENT[2];
    if (!same) changed.add(position);
  }
  return changed;
}

/** Whether a stamp was taken too soon after a change, or in spite of a failure, to be trusted. */
export function isUnsettled({ values }: Stamps, position: number): boolean {
  return values[position * STAMP_LENGTH + 2] === UNSETTLED[2];
}
