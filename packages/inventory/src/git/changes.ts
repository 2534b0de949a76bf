import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { FileChange, GitEntry, GitReader, Inventory, InventoryFile } from "@firstread/contracts";
import { toFsPath } from "../text/fs-path.js";
import { prefixOfRoot, readHeadEntries } from "./head-entries.js";
import { hiddenPathTest } from "./hidden-paths.js";
import { byPath } from "./objects.js";
import { pairRenames } from "./renames.js";
import { WorkingFiles } from "./working-files.js";

function hasAncestorIn(folders: ReadonlySet<string>, path: string): boolean {
  for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) {
    if (folders.has(path.slice(0, end))) return true;
  }
  return false;
}

function isGone(absolutePath: string): boolean {
  try {
    return lstatSync(toFsPath(absolutePath), { throwIfNoEntry: false })?.isDirectory() ?? true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR";
  }
}

/** Committed files that are missing from disk, and not merely from the inventory. */
async function findDeleted(
  root: string,
  committed: ReadonlyMap<string, GitEntry>,
  { files, skipped }: Inventory,
  working: WorkingFiles,
): Promise<{ path: string; id: string }[]> {
  const present = new Set(files.map(({ path }) => path));
  const leftOut = new Set(skipped.map(({ path }) => path.replace(/\/$/, "")));
  const deleted: { path: string; id: string }[] = [];
  for (const [path, { id, kind }] of committed) {
    if (kind !== "file" || present.has(path) || leftOut.has(path) || hasAncestorIn(leftOut, path)) continue;
    if (isGone(join(root, path)) && !working.isOutsideCheckout(path) && working.overlookedId(path) !== id)
      deleted.push({ path, id });
  }
  if (deleted.length === 0) return deleted;
  const isHidden = await hiddenPathTest(working.location.workTree, working.prefix);
  return deleted.filter(({ path }) => !isHidden(path));
}

/**
 * How the inventory's files differ from HEAD, staged or not, sorted by path relative to `root`.
 * A file that moved with its content unchanged is `renamed`. A change of mode alone, or from LF to
 * CRLF, is none, nor is one to a file that git has been told to overlook.
 * Sensitive and left-out files never appear, nor do the files of submodules.
 */
export async function listChanges(git: GitReader, root: string, inventory: Inventory): Promise<FileChange[]> {
  return compare(git, root, await readHeadEntries(git, root), inventory);
}

/** {@link listChanges} for a caller who knows that no path but these can differ from HEAD. */
export async function listChangesAmong(
  git: GitReader,
  root: string,
  inventory: Inventory,
  paths: ReadonlySet<string>,
): Promise<FileChange[]> {
  const all = await readHeadEntries(git, root);
  const committed = new Map<string, GitEntry>();
  for (const path of paths) {
    const entry = all.get(path);
    if (entry) committed.set(path, entry);
  }
  return compare(git, root, committed, {
    ...inventory,
    files: inventory.files.filter(({ path }) => paths.has(path)),
  });
}

async function compare(
  git: GitReader,
  root: string,
  committed: ReadonlyMap<string, GitEntry>,
  inventory: Inventory,
): Promise<FileChange[]> {
  const working = new WorkingFiles(git.location, prefixOfRoot(git, root));
  const changes: FileChange[] = [];
  const fresh: InventoryFile[] = [];
  for (const file of inventory.files) {
    const id = committed.get(file.path)?.id;
    if (file.role === "sensitive" || id === file.hash) continue;
    if (id === undefined) {
      if (!working.isInSubmodule(file.path)) fresh.push(file);
    } else if (!working.findContent(file, new Set([id])) && working.overlookedId(file.path) !== id) {
      changes.push({ path: file.path, status: "modified" });
    }
  }

  const deleted = await findDeleted(root, committed, inventory, working);
  const deletedIds = new Set(deleted.map(({ id }) => id));
  const arrivals = deleted.length === 0 ? [] : fresh;
  const renames = pairRenames(
    deleted,
    arrivals.map((file) => ({ path: file.path, id: working.findContent(file, deletedIds) ?? file.hash })),
  );
  for (const { path } of fresh) {
    const previousPath = renames.get(path);
    if (previousPath !== undefined) changes.push({ path, status: "renamed", previousPath });
    else changes.push({ path, status: working.isTracked(path) ? "added" : "untracked" });
  }
  const movedAway = new Set(renames.values());
  for (const { path } of deleted) if (!movedAway.has(path)) changes.push({ path, status: "deleted" });
  return changes.sort(byPath);
}
