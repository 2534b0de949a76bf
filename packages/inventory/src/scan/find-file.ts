import type { FileId, InventoryFile } from "@firstread/contracts";

/** A path's position in files that are sorted by path. */
export function findFile(files: readonly InventoryFile[], path: string): FileId | undefined {
  for (let low = 0, high = files.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const found = files[middle]?.path ?? "";
    if (found === path) return middle;
    if (found < path) low = middle + 1;
    else high = middle;
  }
  return undefined;
}
