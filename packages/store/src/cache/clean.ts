import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { warnOfUnknownOptions } from "@firstread/contracts";
import { cacheLayout, indexesFolder } from "./layout.js";

/** The size of everything below a folder; 0 when it is missing. */
export function folderBytes(folder: string): number {
  try {
    return readdirSync(folder, { withFileTypes: true }).reduce((sum, entry) => {
      const path = join(folder, entry.name);
      return (
        sum +
        (entry.isDirectory() ? folderBytes(path) : (statSync(path, { throwIfNoEntry: false })?.size ?? 0))
      );
    }, 0);
  } catch {
    return 0;
  }
}

/** Removes the index of the repository at `root`, or every index. The user's data is never touched. */
export function cleanCache(options: { root?: string; cacheFolder?: string } = {}): { removedBytes: number } {
  warnOfUnknownOptions("cleanCache", options, { root: true, cacheFolder: true });
  const { root, cacheFolder } = options;
  const folder =
    root === undefined ? indexesFolder(cacheFolder) : cacheLayout(root, cacheFolder).repositoryFolder;
  const removedBytes = folderBytes(folder);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  return { removedBytes };
}
