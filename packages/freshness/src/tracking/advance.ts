import {
  altersCode,
  type Change,
  overlaps,
  type Sighting,
  type Span,
  type TrackedFile,
} from "../ledger/model.js";
import type { State } from "../ledger/state.js";
import { disturbs, findMovedLines, followRun, followSpan, type Hunk } from "./hunks.js";
import { findRelocations } from "./relocate.js";

/** One step from one version of a file to the next. */
interface Step {
  before: string[];
  after: string[];
  hunks: Hunk[];
  /** The key of the agent's own edit, if that is the cause. */
  by?: string;
}

const lengthOf = ({ start, end }: Span): number => end - start;

/** Records a change, and that it outdates these sightings. */
export function recordChange(
  state: State,
  file: TrackedFile,
  holders: Sighting[],
  change: Omit<Change, "id">,
): void {
  const id = state.nextId();
  file.changes.push({ id, ...change });
  for (const holder of holders) holder.changes.push(id);
}

/**
 * Carries sightings over a step, and records what it outdated. They and the changes that they hold must
 * be in the old line numbers; the changes are left so.
 */
export async function carrySightings(
  state: State,
  file: TrackedFile,
  sightings: Sighting[],
  { before, after, hunks, by }: Step,
): Promise<void> {
  // The model also knows the lines that replaced what it saw, from its own edit or from a correction.
  const changes = new Map(file.changes.filter(altersCode).map((change) => [change.id, change]));
  const extents = sightings.map((sighting) => ({
    sighting,
    spans: [...sighting.runs, ...sighting.changes.flatMap((id) => changes.get(id) ?? [])],
  }));
  const holdersOf = (test: (span: Span) => boolean) =>
    extents.filter(({ spans }) => spans.some(test)).map(({ sighting }) => sighting);

  const origins = findMovedLines(before, after, hunks);
  for (const hunk of hunks) {
    const moved = origins.get(hunk) ?? [];
    const holders = holdersOf((span) => disturbs(hunk, span) || moved.some((from) => overlaps(from, span)));
    if (holders.length === 0 && by === undefined) continue;
    const counts = { removed: lengthOf(hunk.before), added: lengthOf(hunk.after) };
    recordChange(state, file, holders, { ...hunk.after, ...counts, by });
  }

  // The agent knows what its own edit did to a function, so that needs no parser.
  if (by === undefined && file.status === "text" && sightings.length > 0) {
    for (const relocation of await findRelocations(file.path, before, after, hunks)) {
      const holders = holdersOf((span) => overlaps(span, relocation.before));
      if (holders.length === 0) continue;
      const gap = followSpan(relocation.before, hunks).start;
      const { start, end } = relocation.after ?? { start: gap, end: gap };
      recordChange(state, file, holders, { start, end, removed: 0, added: 0, fate: relocation.fate });
    }
  }

  const shifted: Sighting[] = [];
  for (const sighting of sightings) {
    const runs = sighting.runs.flatMap((run) => followRun(run, hunks));
    const [old, last] = [sighting.runs, runs.at(-1)];
    const origin = last && old.findLast((run) => run.row <= last.row);
    if (last && origin && last.start - last.row !== origin.start - origin.row) shifted.push(sighting);
    sighting.runs = runs;
  }
  const misnumbered = by === undefined ? shifted.filter((sighting) => sighting.numbered) : [];
  if (misnumbered.length > 0) recordShift(state, file, misnumbered);
}

/** Records that the line numbers which these sightings printed are no longer right. */
export function recordShift(state: State, file: TrackedFile, holders: Sighting[]): void {
  recordChange(state, file, holders, { start: 0, end: 0, removed: 0, added: 0, fate: { kind: "shifted" } });
}

/** Moves everything that is known about a file on to its next version. */
export async function advance(state: State, file: TrackedFile, hash: string, step: Step): Promise<void> {
  if (step.hunks.length > 0) {
    const earlier = [...file.changes];
    await carrySightings(state, file, file.sightings, step);
    for (const change of earlier) {
      Object.assign(change, followSpan(change, step.hunks));
      change.cut &&= followSpan(change.cut, step.hunks);
    }
  }
  state.setLines(file, hash, step.after);
}
