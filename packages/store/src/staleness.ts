import { statSync } from "node:fs";
import { join } from "node:path";
import type { IndexProgress, Inventory, Settings } from "@firstread/contracts";
import { readHeadStamp, rescanKnown } from "@firstread/inventory/internal";
import { isAnyParserBack } from "./build/missing-parsers.js";
import type { CacheLayout } from "./cache/layout.js";
import { once } from "./once.js";
import type { View } from "./view.js";

/** The working tree as it is now. */
export interface TreeState {
  inventory: Inventory;
  scanState(): Uint8Array;
  /** Set when it differs from the state before only in the content of a few files: their folders. */
  editedFolders?: string[];
  settings: Settings;
  gitStamp: string;
}

/** What a scan may be given. */
interface ScanHints {
  onProgress?: (progress: IndexProgress) => void;
  /** The only folders in which anything may have changed; by default, all. */
  suspects?: ReadonlySet<string>;
}

/** Changes whenever the file is written or replaced. */
export function fileStamp(path: string): string {
  try {
    const stat = statSync(path, { throwIfNoEntry: false });
    return stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : "";
  } catch {
    return "";
  }
}

function readGitStamp({ git }: CacheLayout): string {
  // Deepening a shallow clone adds history without moving HEAD.
  return git ? `${readHeadStamp(git)} ${fileStamp(join(git.commonDir, "shallow"))}` : "";
}

/** Undefined when no file, and no setting, has changed since the scan that gave `known`. */
export async function scanTree(
  layout: CacheLayout,
  known: TreeState | undefined,
  { onProgress, suspects }: ScanHints = {},
): Promise<TreeState | undefined> {
  const gitStamp = readGitStamp(layout);
  // The scan compares the settings file's bytes, so only a change to those loads their validator.
  const scan = await rescanKnown(layout.root, known && { ...known, state: known.scanState(), suspects }, {
    onProgress: (done, total) => onProgress?.({ phase: "scan", done, total }),
  });
  if (!scan) return undefined;
  const { inventory, settings, editedFolders, encodeState } = scan;
  return { inventory, settings, editedFolders, scanState: once(encodeState), gitStamp };
}

/** The working tree as it was when the view was made. */
export function stateOf(view: View): TreeState {
  const { settings, gitStamp } = view.header;
  return { inventory: view.inventory(), scanState: view.scanState, settings, gitStamp };
}

/** Compares the disk with a view. Undefined means that the view is current. */
export async function findTreeState(
  layout: CacheLayout,
  view: View | undefined,
  hints?: ScanHints,
): Promise<TreeState | undefined> {
  const changed = await scanTree(layout, view && stateOf(view), hints);
  if (view && (await isAnyParserBack(view.header.unparsed)))
    return { ...(changed ?? stateOf(view)), gitStamp: readGitStamp(layout), editedFolders: undefined };
  if (changed) return changed;
  if (!view) throw new Error("A scan without an earlier state must return the files.");
  const gitStamp = readGitStamp(layout);
  return view.header.isComplete && view.header.gitStamp === gitStamp
    ? undefined
    : { ...stateOf(view), gitStamp };
}
