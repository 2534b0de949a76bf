import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RepoIndex } from "@firstread/contracts";
import { writeWhole } from "@firstread/state";
import { type CacheLayout, INDEX_VERSION } from "./cache/layout.js";
import { DamagedCacheError } from "./format/bytes.js";
import { View } from "./view.js";

/** An index frozen at one moment, for measuring many rankers on one commit. It has no file text. */
export interface Snapshot {
  index: RepoIndex;
  close(): void;
}

/** Named after the cache's version, so that another version sees no snapshot. */
const viewName = `${INDEX_VERSION}.view`;

/** Segments are linked where the file system allows, so the snapshots of one repository share them. */
export function writeSnapshot(view: View, layout: CacheLayout, folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const { name, container } of view.segments) {
    try {
      linkSync(join(layout.folder, name), join(folder, name));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST")
        writeFileSync(join(folder, name), container.copy(), { mode: 0o600 });
    }
  }
  writeWhole(join(folder, viewName), view.container.copy());
}

/** Opens what `Store.saveSnapshot` wrote. Undefined when it is missing, incomplete or of another version. */
export function openSnapshot(folder: string): Snapshot | undefined {
  try {
    const view = View.open(join(folder, viewName));
    return (
      view && {
        index: Object.assign(view.index(), { readText: () => undefined }),
        close: () => view.release(),
      }
    );
  } catch (error) {
    if (error instanceof DamagedCacheError) return undefined;
    throw error;
  }
}
