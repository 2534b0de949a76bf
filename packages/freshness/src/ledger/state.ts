import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Diagnostic } from "@firstread/contracts";
import { nameFor, waitForLock, writeWhole } from "@firstread/state";
import { type Ledger, PLAYED, type TrackedFile } from "./model.js";
import { stampOf, statOf } from "./stamp.js";

const FORMAT_VERSION = 1;
const LEDGER_FILE = "ledger.json";
const SNAPSHOT_SUFFIX = ".lines";
const EXPIRY_MS = 7 * 24 * 60 * 60 * 1000;
const SESSION_FOLDER = /^session-[0-9a-f]{16}$/;

/** A folder name for any session id. Saved conversations are found by it, so it stays 64-bit FNV-1a. */
export function sessionFolderName(root: string, sessionId: string): string {
  return `session-${nameFor(`${root}\0${sessionId}`)}`;
}

function emptyLedger(root: string): Ledger {
  return { root, nextId: 1, files: [], corrections: [], observed: [], observedAt: 0, pending: false };
}

function parseLedger(text: string, root: string): Ledger | undefined {
  try {
    const { formatVersion, ledger } = JSON.parse(text) as { formatVersion: number; ledger: Ledger };
    const isSound =
      formatVersion === FORMAT_VERSION &&
      ledger.root === root &&
      Number.isInteger(ledger.nextId) &&
      Array.isArray(ledger.observed) &&
      ledger.corrections.every(({ settles, relies }) => Array.isArray(settles) && Array.isArray(relies)) &&
      ledger.files.every(
        (file) =>
          /^[\w:.-]*$/.test(file.hash) && Array.isArray(file.sightings) && Array.isArray(file.changes),
      );
    return isSound ? ledger : undefined;
  } catch {
    return undefined;
  }
}

function removeExpired(stateFolder: string): void {
  for (const name of readdirSync(stateFolder)) {
    const folder = join(stateFolder, name);
    const stats = SESSION_FOLDER.test(name) ? statOf(folder) : undefined;
    if (stats && Date.now() - stats.mtimeMs > EXPIRY_MS) rmSync(folder, { recursive: true, force: true });
  }
}

/** One conversation's ledger and redacted snapshots: in memory, and in a folder if it is given one. */
export class State {
  ledger: Ledger;
  /** Trouble met since it was last collected. */
  readonly diagnostics: Diagnostic[] = [];
  readonly #folder: string | undefined;
  /** By the file's hash. */
  readonly #snapshots = new Map<string, string[]>();
  #stored = new Set<string>();
  #savedText: string | undefined;
  #ledgerStamp = stampOf(undefined);

  constructor(root: string, folder: string | undefined) {
    this.ledger = emptyLedger(root);
    this.#folder = folder;
  }

  /** A new id, higher than all before it. */
  nextId(): number {
    return this.ledger.nextId++;
  }

  /** The file's snapshot. If that is lost, lines that equal no real ones, so that all count as changed. */
  linesOf(file: TrackedFile): string[] {
    let lines = this.#snapshots.get(file.hash) ?? this.#readSnapshot(file.hash);
    if (lines?.length !== file.lineCount) lines = undefined;
    if (lines) this.#snapshots.set(file.hash, lines);
    return lines ?? Array.from({ length: file.lineCount }, () => "\0lost");
  }

  /** Whether {@link linesOf} gives the real snapshot. */
  hasSnapshot(file: TrackedFile): boolean {
    return this.linesOf(file)[0] !== "\0lost";
  }

  /** Makes these lines the file's snapshot. */
  setLines(file: TrackedFile, hash: string, lines: string[]): void {
    Object.assign(file, { hash, lineCount: lines.length });
    this.#snapshots.set(hash, lines);
    this.#stored.delete(hash);
  }

  /** Takes in what other processes have saved. Needs no lock, as the ledger is replaced by rename. */
  reload(): void {
    if (this.#folder === undefined) return;
    const path = join(this.#folder, LEDGER_FILE);
    const stamp = stampOf(statOf(path));
    if (stamp === this.#ledgerStamp) return;
    this.#ledgerStamp = stamp;
    this.#stored.clear();
    this.#savedText = undefined;
    let text: string;
    try {
      text = readFileSync(path, "utf8");
    } catch {
      return;
    }
    const ledger = parseLedger(text, this.ledger.root);
    if (ledger) {
      this.ledger = ledger;
      this.#savedText = text;
      this.#stored = new Set(ledger.files.map((file) => file.hash));
    } else {
      const message = "The saved state of this conversation is unreadable, so tracking starts again.";
      this.diagnostics.push({ code: "state_reset", severity: "warning", message, paths: [] });
    }
  }

  /** Runs `work` on the latest state, with other processes locked out, and saves the outcome. */
  async update<T>(work: () => Promise<T>): Promise<T> {
    const folder = this.#folder;
    // Clients run the hooks of parallel tool calls at once.
    const release =
      folder === undefined ? undefined : await waitForLock(join(folder, "lock")).catch(this.#unsaved);
    try {
      this.reload();
      return await work();
    } finally {
      const inUse = new Set(this.ledger.files.map((file) => file.hash));
      for (const hash of this.#snapshots.keys()) if (!inUse.has(hash)) this.#snapshots.delete(hash);
      try {
        if (release && folder !== undefined) this.#save(folder, inUse);
      } catch (error) {
        this.#unsaved(error);
      }
      release?.();
    }
  }

  /** Drops everything that is known, on disk too. */
  forget(): void {
    this.ledger = emptyLedger(this.ledger.root);
    this.#snapshots.clear();
    if (this.#folder !== undefined) rmSync(this.#folder, { recursive: true, force: true });
  }

  readonly #unsaved = (error: unknown): undefined => {
    const cause = (error as NodeJS.ErrnoException).code ?? String(error);
    const message = `The state cannot be saved in ${this.#folder} (${cause}), so a restart would lose it. Make that folder writable.`;
    this.diagnostics.push({ code: "state_unsaved", severity: "warning", message, paths: [] });
  };

  #snapshotPath(folder: string, hash: string): string {
    return join(folder, hash.replaceAll(":", "-") + SNAPSHOT_SUFFIX);
  }

  #readSnapshot(hash: string): string[] | undefined {
    if (this.#folder === undefined) return undefined;
    try {
      return readFileSync(this.#snapshotPath(this.#folder, hash), "utf8").split("\n").slice(0, -1);
    } catch {
      return undefined;
    }
  }

  /** Snapshots go first and are removed last, so a ledger never names one that is missing. */
  #save(folder: string, inUse: Set<string>): void {
    for (const [hash, lines] of this.#snapshots) {
      if (this.#stored.has(hash) || hash.startsWith(PLAYED)) continue;
      writeWhole(this.#snapshotPath(folder, hash), lines.length > 0 ? `${lines.join("\n")}\n` : "");
      this.#stored.add(hash);
    }
    const text = JSON.stringify({ formatVersion: FORMAT_VERSION, ledger: this.ledger });
    if (text !== this.#savedText) {
      writeWhole(join(folder, LEDGER_FILE), text);
      if (this.#savedText === undefined) removeExpired(dirname(folder));
      this.#savedText = text;
      this.#ledgerStamp = stampOf(statOf(join(folder, LEDGER_FILE)));
    }
    for (const hash of this.#stored) {
      if (inUse.has(hash)) continue;
      rmSync(this.#snapshotPath(folder, hash), { force: true });
      this.#stored.delete(hash);
    }
  }
}
