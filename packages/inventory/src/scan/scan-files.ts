import { type Inventory, type Settings, warnOfUnknownOptions } from "@firstread/contracts";
import { realFolder } from "../resolve-root.js";
import { readSettingsFile, settingsFrom } from "../settings/read-settings.js";
import { hashBlob } from "../text/hash.js";
import { ContentReader } from "./disk.js";
import { readGitSetup, withSlashes } from "./git-setup.js";
import { scanEdits } from "./scan-edits.js";
import { limitOf, scan } from "./scanner.js";
import { findChanged } from "./stamps.js";
import type { Premises } from "./state.js";
import { StoredScan } from "./stored-scan.js";

/** Options of {@link scanFiles} and {@link rescanFiles}. */
export interface ScanOptions {
  /** Used in place of the root's `firstread.json`. */
  settings?: Settings;
  /** Told how many of the files that need reading have been read. */
  onProgress?: (done: number, total: number) => void;
}

/** The files of a working tree, and what {@link rescanFiles} needs in order to notice changes. */
export interface ScanResult {
  inventory: Inventory;
  /** Opaque. It holds paths, hashes and stat data, never content. */
  state: Uint8Array;
}

function stillHold(premises: Premises, root: string, settings: string): boolean {
  try {
    return (
      premises.root === root &&
      premises.settings === settings &&
      premises.git.every(([folder, setup]) => JSON.stringify(readGitSetup(folder)) === JSON.stringify(setup))
    );
  } catch {
    return false;
  }
}

function prepare(dir: string, { settings: given, onProgress }: ScanOptions) {
  const root = withSlashes(realFolder(dir));
  const file = given ? undefined : readSettingsFile(`${root}/`);
  // The file's bytes stand for its settings, so that an unchanged tree needs no validator.
  const settingsKey = hashBlob(file ?? Buffer.from(JSON.stringify(given ?? {})));
  return { root, settingsKey, onProgress, loadSettings: async () => given ?? settingsFrom(file) };
}

/** Lists, classifies and hashes the files below a folder. Nothing is written. */
export async function scanFiles(root: string, options: ScanOptions = {}): Promise<Inventory> {
  warnOfUnknownOptions("scanFiles", options, { settings: true, onProgress: true });
  const request = prepare(root, options);
  return (await scan({ ...request, settings: await request.loadSettings() })).inventory;
}

/**
 * Like {@link scanFiles}, but reads only what changed since the scan that returned `previous`.
 * Returns undefined when nothing did. A result may still hold an equal inventory, as after a file
 * was touched; keep its state all the same. A missing or unusable state means a full scan.
 */
export async function rescanFiles(
  root: string,
  previous: Uint8Array | undefined,
  options: ScanOptions = {},
): Promise<ScanResult | undefined> {
  warnOfUnknownOptions("rescanFiles", options, { settings: true, onProgress: true });
  const scanned = await rescanKnown(root, previous && { state: new Uint8Array(previous) }, options);
  return scanned && { inventory: scanned.inventory, state: scanned.encodeState() };
}

/** What a caller has kept of a scan. With its inventory, edits need no walk; with its settings, no validator. */
interface KnownScan {
  /** The same object each time, and never changed, so that it is decoded once. */
  state: Uint8Array;
  inventory?: Inventory;
  settings?: Settings;
  /** The only folders in which anything may have changed since; by default, all. */
  suspects?: ReadonlySet<string>;
}

/** A scan that follows a known one. */
export interface Rescan {
  inventory: Inventory;
  settings: Settings;
  /** Set when nothing differs but the content of a few indexed files: the folders in which they lie. */
  editedFolders?: string[];
  /** Takes time in proportion to the whole tree, unlike the scan of an edit. */
  encodeState(): Uint8Array;
}

/** {@link rescanFiles} for a caller that has kept more than the state. */
export async function rescanKnown(
  dir: string,
  known: KnownScan | undefined,
  options: ScanOptions = {},
): Promise<Rescan | undefined> {
  const request = prepare(dir, options);
  const { root } = request;
  const stored = known && StoredScan.of(known.state);
  if (!stored || !stillHold(stored.state.premises, root, request.settingsKey)) {
    const settings = await request.loadSettings();
    const { inventory, encode } = await scan({ ...request, settings });
    return { inventory, settings, encodeState: encode };
  }
  const changed = findChanged(root, stored.state.stamps, stored.positionsIn(known.suspects));
  if (changed.size === 0) return undefined;
  const settings = known.settings ?? (await request.loadSettings());
  const reader = new ContentReader(root, limitOf(settings, "maxFileBytes"));
  const edited = known.inventory && scanEdits(root, stored, known.inventory, changed, reader);
  if (edited) return { ...edited, settings };
  const { inventory, encode } = await scan({ ...request, settings }, { state: stored.state, changed });
  const state = encode();
  return state.equals(known.state) ? undefined : { inventory, settings, encodeState: () => state };
}

/** The folders that the scan with this state listed, relative to the root, which is "". */
export function scannedFolders(state: Uint8Array): readonly string[] {
  return StoredScan.of(state)?.folders() ?? [];
}
