import { Pacer } from "@firstread/inventory/internal";
import { PLAYED, type Run, type Sighting, type TrackedFile } from "../ledger/model.js";
import { isUntouched } from "../ledger/stamp.js";
import type { State } from "../ledger/state.js";
import { advance, carrySightings, recordChange, recordShift } from "./advance.js";
import { applyEdit, findWritten, writtenTexts } from "./apply-edit.js";
import { type Disk, lastChangeOf } from "./disk.js";
import { findInOutput } from "./find-in-output.js";
import { findRenamed } from "./find-renamed.js";
import { findHunks } from "./hunks.js";
import { expectedStart, findExact, reconstruct } from "./locate.js";
import type { Edit, Excerpt, Observation } from "./observation.js";
import { isScriptedBy } from "./scripted.js";
import { sealedLines } from "./seal.js";

type Origin = Pick<Sighting, "key" | "kind">;

/**
 * Brings the ledger up to date for one request. The new tool results are played in order on the last
 * snapshots, so that the agent's own edits are told apart from all that then still differs on disk.
 */
export class Tracker {
  readonly disk: Disk;
  readonly #state: State;
  /** Files already compared with the disk. Their snapshots hold every edit that is still to be played. */
  readonly #synced = new Set<TrackedFile>();

  readonly #pacer = new Pacer();
  readonly #quietSince: number;

  /** The results to be observed were all made after the time `quietSince`. */
  constructor(state: State, disk: Disk, quietSince: number) {
    this.disk = disk;
    this.#quietSince = quietSince;
    this.#state = state;
  }

  /** Takes in what one tool result showed of the file at `path`, relative to the root. */
  async observe(key: string, path: string, observation: Observation): Promise<void> {
    const { edit, excerpts, isCertain, request } = observation;
    const { ledger } = this.#state;
    let file = ledger.files.find((tracked) => tracked.path === path);
    if (!file) {
      file = {
        path,
        status: "deleted",
        hash: "deleted",
        lineCount: 0,
        stamp: "",
        sightings: [],
        changes: [],
      };
      ledger.files.push(file);
      if (edit?.kind !== "write") await this.sync(file);
    }
    if (this.disk.isWithheld(path)) await this.sync(file);
    if (edit) await this.#playEdit(file, key, edit);
    const origin: Origin = { key, kind: edit ? "snippet" : "read" };
    let isPlaced = excerpts.length > 0;
    for (const excerpt of excerpts)
      isPlaced = (await this.#locate(file, origin, excerpt, isCertain)) && isPlaced;
    if (isPlaced || !request) return;
    // Such a read can only be recognised by the file's own text: as it last was, or else as it is.
    let found = findInOutput(request.read, request.output, await this.linesOf(file));
    if (!found?.place) {
      await this.sync(file);
      found = findInOutput(request.read, request.output, this.#state.linesOf(file));
    }
    if (file.status === "withheld") this.#add(file, { ...origin, runs: [{ row: 0, start: 0, end: 1 }] });
    else if (found) this.#add(file, { ...origin, ...found });
  }

  /** Takes the change of a tracked file for the agent's own, if the shell command that edited it spells it out. */
  async observeScripted(key: string, path: string | undefined, command: string): Promise<void> {
    const file = this.#state.ledger.files.find((tracked) => tracked.path === path);
    if (file) await this.sync(file, false, { key, command });
  }

  /** Compares a file with the disk, once. `force` distrusts its stat data. */
  async sync(file: TrackedFile, force = false, script?: { key: string; command: string }): Promise<void> {
    if (this.#synced.has(file) && !force) return;
    this.#synced.add(file);
    const state = this.#state;
    const { root, files } = state.ledger;
    if (!force && isUntouched(root, file)) return;
    // A hook's deadline is a timer, and a checkout may have changed every file that was read.
    if (this.#pacer.isDue()) await this.#pacer.pause();
    let disk = this.disk.read(file.path);
    if (disk.status === "deleted" && file.status === "text" && file.sightings.length > 0) {
      const isTaken = (path: string) => files.some((other) => other.path === path);
      const path = findRenamed(root, this.disk, file, state.linesOf(file), isTaken);
      if (path !== undefined) {
        const fate = { kind: "file_renamed", from: file.path } as const;
        recordChange(state, file, file.sightings, { start: 0, end: 0, removed: 0, added: 0, fate });
        file.path = path;
        disk = this.disk.read(path);
      }
    }
    const wasThere = file.status !== "deleted";
    Object.assign(file, { status: disk.status, stamp: disk.stamp, identity: disk.identity });
    if (disk.hash === file.hash) {
      if (force && !state.hasSnapshot(file)) state.setLines(file, disk.hash, disk.lines());
      return;
    }
    const [before, after] = [state.linesOf(file), disk.lines()];
    const hunks = findHunks(before, after);
    // An empty file can come and go without a line changing.
    if (hunks.length === 0 && before.length === 0 && wasThere !== (disk.status !== "deleted")) {
      hunks.push({ before: { start: 0, end: 0 }, after: { start: 0, end: 0 } });
    }
    const isOwn = script && disk.status === "text" && isScriptedBy(script.command, before, after, hunks);
    await advance(state, file, disk.hash, { before, after, hunks, by: isOwn ? script.key : undefined });
  }

  /** The file's snapshot, read from the disk again if the saved one is lost. */
  async linesOf(file: TrackedFile): Promise<string[]> {
    if (!this.#state.hasSnapshot(file)) await this.sync(file, true);
    return this.#state.linesOf(file);
  }

  #add(file: TrackedFile, sighting: Pick<Sighting, "key" | "kind" | "runs"> & Partial<Sighting>): Sighting {
    const firstStart = sighting.runs[0]?.start ?? 0;
    const added = { id: this.#state.nextId(), numbered: false, firstStart, changes: [], ...sighting };
    file.sightings.push(added);
    return added;
  }

  async #playEdit(file: TrackedFile, key: string, edit: Edit): Promise<void> {
    const state = this.#state;
    const before = await this.linesOf(file);
    const text = `${before.join("\n")}\n`;
    const written = writtenTexts(edit);
    // The hook of a parallel call may already have seen this edit's outcome.
    const isPlayed =
      this.#synced.has(file) ||
      (written.every((part) => text.includes(part)) && this.disk.read(file.path).hash === file.hash);
    const edited = isPlayed || file.status === "withheld" ? undefined : applyEdit(before, edit);
    let runs: Run[];
    if (edited) {
      const after = edit.kind === "write" ? sealedLines(`${written[0]}`, file.path) : edited;
      const hunks = findHunks(before, after);
      Object.assign(file, { status: "text", stamp: "" });
      await advance(state, file, PLAYED + state.nextId(), { before, after, hunks, by: key });
      const spans =
        edit.kind === "write" ? [{ start: 0, end: after.length }] : hunks.map((hunk) => hunk.after);
      runs = spans.map((span) => ({ ...span, row: span.start }));
    } else {
      await this.sync(file);
      runs = file.status === "text" ? findWritten(written, state.linesOf(file)) : [];
    }
    if (runs.length > 0) this.#add(file, { key, kind: "written", runs });
  }

  async #locate(file: TrackedFile, origin: Origin, excerpt: Excerpt, isCertain: boolean): Promise<boolean> {
    const state = this.#state;
    const { rows, numbered, from, to } = excerpt;
    const place = { from, to, rows: rows.length };
    const add = (start: number, count: number) =>
      this.#add(file, { ...origin, numbered, place, runs: [{ row: 0, start, end: start + count }] });
    // Snippets often print wrong numbers, so only a read's are held against it.
    const isMisplaced = (start: number, lines: string[]) =>
      origin.kind === "read" && excerpt.startLine !== undefined && start !== expectedStart(excerpt, lines);

    let lines = await this.linesOf(file);
    let start = file.status === "text" ? findExact(excerpt, lines) : undefined;
    if (!this.#synced.has(file) && (start === undefined || isMisplaced(start, lines))) {
      await this.sync(file);
      lines = state.linesOf(file);
      start = file.status === "text" ? findExact(excerpt, lines) : undefined;
    }
    if (start !== undefined) {
      const sighting = add(start, rows.length);
      if (numbered && isMisplaced(start, lines)) recordShift(state, file, [sighting]);
    } else if (file.status === "withheld") add(0, 1);
    else if (file.status === "unreadable") return false;
    else if (!isCertain && lastChangeOf(state.ledger.root, file.path) < this.#quietSince) return false;
    else {
      const past = reconstruct(excerpt, lines);
      const hunks = findHunks(past.lines, lines);
      await carrySightings(state, file, [add(past.start, rows.length)], {
        before: past.lines,
        after: lines,
        hunks,
      });
    }
    return true;
  }
}
