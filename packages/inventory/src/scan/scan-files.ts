import type { Inventory, Settings } from "@firstread/contracts";
import { realFolder } from "../resolve-root.js";
import { readSettingsFile, settingsFrom } from "../settings/read-settings.js";
import { hashBlob } from "../text/hash.js";
import { readGitSetup, withSlashes } from "./git-setup.js";
import { findChanged, type Stamps } from "./stamps.js";
import { decodeState, type Premises, type ScanState } from "./state.js";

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

/** A thread repays its start only in a large tree, and in a process that goes on asking. */
const LEAST_PATHS_FOR_HELP = 2000;
let sweepsUntilHelp = 2;

async function sweep(root: string, stamps: Stamps): Promise<Set<number>> {
  if (stamps.paths.length < LEAST_PATHS_FOR_HELP || sweepsUntilHelp-- > 0) return findChanged(root, stamps);
  const { askForHelp } = await import("./sweep-helper.js");
  return findChanged(root, stamps, askForHelp(root, stamps));
}

/** A store passes the same bytes for each query, and never changes them. */
const storedStates = new WeakMap<Uint8Array, ScanState | undefined>();

function decodeStored(bytes: Uint8Array): ScanState | undefined {
  if (!storedStates.has(bytes)) storedStates.set(bytes, decodeState(bytes));
  return storedStates.get(bytes);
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
  const request = prepare(root, options);
  const { scan } = await import("./scanner.js");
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
  const scanned = await rescanKnown(root, previous && { state: previous }, options);
  return scanned && { inventory: scanned.inventory, state: scanned.state };
}

/** What a caller has kept of a scan. With its inventory, edits need no walk; with its settings, no validator. */
interface KnownScan {
  state: Uint8Array;
  inventory?: Inventory;
  settings?: Settings;
}

/** {@link rescanFiles} for a caller that has kept more than the state. It also gives the settings that it used. */
export async function rescanKnown(
  root: string,
  known: KnownScan | undefined,
  options: ScanOptions = {},
): Promise<(ScanResult & { settings: Settings }) | undefined> {
  const { state: previous, inventory } = known ?? {};
  const request = prepare(root, options);
  const state = previous && (inventory ? decodeStored : decodeState)(previous);
  const usable = previous && state && stillHold(state.premises, request.root, request.settingsKey);
  const earlier = usable
    ? { bytes: previous, state, changed: await sweep(request.root, state.stamps) }
    : undefined;
  if (earlier?.changed.size === 0) return undefined;
  const { scan } = await import("./scanner.js");
  const settings = (earlier && known?.settings) ?? (await request.loadSettings());
  const scanned = await scan({ ...request, settings }, earlier && { ...earlier, inventory });
  const next = scanned.encode();
  return previous && next.equals(previous)
    ? undefined
    : { inventory: scanned.inventory, state: next, settings };
}
