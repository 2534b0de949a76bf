import type { Inventory, InventoryFile } from "@firstread/contracts";
import { type ContentReader, listFolder } from "./disk.js";
import { type Entry, FindingsDraft } from "./findings.js";
import type { EarlierScan } from "./scanner.js";
import { STAMP_LENGTH, stampOf, statPath } from "./stamps.js";
import { encodeState } from "./state.js";

/** Each path is searched for, so with more of them a walk is as quick. */
const MAX_EDITS = 24;

/** The new stamp of a folder that holds the same names, as after an editor has saved by renaming. */
function restampFolder(root: string, path: string, before: readonly Entry[]): readonly number[] | undefined {
  const stats = statPath(root, path);
  const stamp = stampOf(stats);
  const entries = stats?.isDirectory() && listFolder(path ? `${root}/${path}` : root);
  const isSame =
    Array.isArray(entries) &&
    entries.length === before.length &&
    entries.every(({ name, kind }, at) => name === before[at]?.name && kind === before[at]?.kind);
  // What a nested `.git` leads to decides whether the folder is entered.
  return isSame && !(path && before.some(({ name }) => name === ".git")) ? stamp : undefined;
}

/** Reads a file again and notes its hash. Undefined if it might no longer be indexed. */
function reread(
  file: InventoryFile,
  findings: FindingsDraft,
  reader: ContentReader,
): { hash: string; stamp: readonly number[] } | undefined {
  const slash = file.path.lastIndexOf("/");
  const folder = file.path.slice(0, Math.max(0, slash));
  const entries = findings.entriesOf(folder);
  const entry = entries?.find(({ name }) => name === file.path.slice(slash + 1));
  const { content, stamp } = reader.read(file.path, file.language);
  if (!entries || !entry || typeof content !== "object" || content.looksGenerated) return undefined;
  entry.content = content;
  findings.replace(folder, entries);
  return { hash: content.hash, stamp };
}

/**
 * The result of a scan without its walk, when nothing changed but the content of a few indexed files.
 * Undefined for any other change. Rule files and git's index have stamps of their own, which end up there.
 */
export function scanEdits(
  root: string,
  { state, changed, inventory }: EarlierScan,
  reader: ContentReader,
): { inventory: Inventory; encode: () => Buffer } | undefined {
  if (!inventory || changed.size > MAX_EDITS) return undefined;
  const { paths } = state.stamps;
  const values = state.stamps.values.slice();
  const files = [...inventory.files];
  const findings = new FindingsDraft(state.findings);
  for (const position of changed) {
    const path = paths[position] ?? "";
    const entries = findings.entriesOf(path);
    let stamp: readonly number[] | undefined;
    if (entries) {
      stamp = restampFolder(root, path, entries);
    } else {
      const id = files.findIndex((file) => file.path === path);
      const file = files[id];
      const read = file && reread(file, findings, reader);
      if (read) files[id] = { ...file, hash: read.hash };
      stamp = read?.stamp;
    }
    if (!stamp) return undefined;
    values.set(stamp, position * STAMP_LENGTH);
  }
  return {
    inventory: { ...inventory, files },
    encode: () => encodeState({ ...state, stamps: { paths, values }, findings: findings.encode() }),
  };
}
