import type { Inventory } from "@firstread/contracts";
import { type ContentReader, listFolder } from "./disk.js";
import { findFile } from "./find-file.js";
import { type Content, type Entry, encodeFindings } from "./findings.js";
import { STAMP_LENGTH, stampOf, statPath } from "./stamps.js";
import { encodeState } from "./state.js";
import { parentOf, type StoredScan } from "./stored-scan.js";

/** A resident reads each of these again for every question, until it stores a new scan. */
const MAX_CHANGED_STAMPS = 32;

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

/**
 * The result of a scan without its walk, when nothing changed but the content of a few indexed files.
 * Undefined for any other change. Rule files and git's index have stamps of their own, which end up there.
 */
export function scanEdits(
  root: string,
  stored: StoredScan,
  inventory: Inventory,
  changed: ReadonlySet<number>,
  reader: ContentReader,
): { inventory: Inventory; editedFolders: string[]; encodeState(): Buffer } | undefined {
  if (changed.size > MAX_CHANGED_STAMPS) return undefined;
  const { state } = stored;
  const { folders, indexes } = stored.findings();
  const files = [...inventory.files];
  const stamps = new Map<number, readonly number[]>();
  const contents = new Map<string, Content>();
  const editedFolders: string[] = [];
  for (const position of changed) {
    const path = state.stamps.paths[position] ?? "";
    const entries = folders.get(path);
    let stamp: readonly number[] | undefined;
    if (entries) {
      stamp = restampFolder(root, path, entries);
    } else {
      const id = findFile(files, path) ?? -1;
      const file = files[id];
      if (!file) return undefined;
      const { content, stamp: taken } = reader.read(path);
      if (typeof content !== "object" || content.looksGenerated) return undefined;
      const before = folders
        .get(parentOf(path))
        ?.find(({ name }) => path.endsWith(`/${name}`) || path === name)?.content;
      // A hint decides a language or a role.
      if (typeof before !== "object" || before.hint !== content.hint) return undefined;
      files[id] = { ...file, hash: content.hash };
      contents.set(path, content);
      stamp = taken;
    }
    if (!stamp) return undefined;
    stamps.set(position, stamp);
    editedFolders.push(entries ? path : parentOf(path));
  }

  function encode(): Buffer {
    const values = state.stamps.values.slice();
    for (const [position, stamp] of stamps) values.set(stamp, position * STAMP_LENGTH);
    const edited = new Map(folders);
    for (const [path, content] of contents) {
      const folder = parentOf(path);
      const name = path.slice(path.lastIndexOf("/") + 1);
      const entries = edited.get(folder) ?? [];
      edited.set(
        folder,
        entries.map((entry) => (entry.name === name ? { ...entry, content } : entry)),
      );
    }
    const findings = encodeFindings({ folders: edited, indexes });
    return encodeState({ ...state, stamps: { ...state.stamps, values }, findings });
  }
  return { inventory: { ...inventory, files }, editedFolders, encodeState: encode };
}
