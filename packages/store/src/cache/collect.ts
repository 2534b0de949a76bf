import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listFolder, removeDrafts } from "@firstread/state";
import { Container } from "../format/container.js";
import type { ViewHeader } from "../view.js";
import { type CacheLayout, SEGMENT_SUFFIX, VIEW_SUFFIX } from "./layout.js";

/** Removes what it can: a file that another process holds open may refuse, and goes next time. */
export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {}
}

function readHeader(viewFile: string): ViewHeader | undefined {
  let container: Container | undefined;
  try {
    container = Container.open(viewFile);
    return container?.json<ViewHeader>("header");
  } catch {
    return undefined;
  } finally {
    container?.close();
  }
}

/** Removes the views of vanished worktrees, segments that no view uses, and drafts. Call it with the lock held. */
export function collectGarbage({ folder }: CacheLayout): void {
  const names = listFolder(folder);
  const used = new Set<string>();
  for (const name of names.filter((entry) => entry.endsWith(VIEW_SUFFIX))) {
    const header = readHeader(join(folder, name));
    if (header && existsSync(header.root)) for (const segment of header.segments) used.add(segment);
    else removeQuietly(join(folder, name));
  }
  for (const name of names) {
    if (name.endsWith(SEGMENT_SUFFIX) && !used.has(name)) removeQuietly(join(folder, name));
  }
  removeDrafts(folder, 0);
}

/** Removes everything but the lock, which the caller holds. */
export function emptyFolder({ folder }: CacheLayout): void {
  for (const name of listFolder(folder)) if (!name.startsWith("lock")) removeQuietly(join(folder, name));
}
