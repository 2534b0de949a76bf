import {
  altersCode,
  type Change,
  type Correction,
  contains,
  overlaps,
  type Sighting,
  type Span,
} from "../ledger/model.js";
import { compose, type Layout, largestPiece, type Section } from "./compose.js";
import { piecesOf } from "./pieces.js";
import { type Plan, type Scene, type SeenFile, type Source, sourceOf } from "./plan.js";
import { absenceText, bytesOf, fatesText, linesText, literal, placesText, someOf } from "./wording.js";

/** A correction that is not in the ledger yet. */
export interface AppendPlan extends Plan, Pick<Correction, "settles" | "relies"> {
  /** Whether some of it did not fit. */
  isPartial: boolean;
}

interface FileCorrection extends Section {
  /** For each change, the pieces that must be shown to settle it. */
  needs: Map<Change, Span[]>;
  relies: string[];
}

/** With the largest piece and the names of what is left out, this still fits the budget. */
const LEAD_SHARE = 0.15;

/** A longer change that does not fit would fill every reply for a long while. */
const MAX_SHOWN_LINES = 2000;

const LAYOUT: Layout = {
  opening: "[firstread]",
  numbered: true,
  remedy: "What you saw there is outdated: read it again, or wait for it to follow.",
};

function ownEditText(path: string, changes: Change[]): string {
  const shift = changes.reduce((sum, { added, removed }) => sum + added - removed, 0);
  const moved = shift === 0 ? "" : `; later lines moved ${shift > 0 ? "down" : "up"} ${Math.abs(shift)}`;
  return `Your edit supersedes what you saw earlier of ${path} (${placesText(changes)}${moved}).`;
}

function shiftText(path: string, holders: Sighting[]): string {
  const moves = holders.flatMap(({ kind, runs, firstStart }) => {
    const run = runs.findLast(({ row, start }) => start !== firstStart + row);
    // A snippet may have printed other numbers than the true ones.
    return run && kind !== "snippet" ? `line ${firstStart + run.row + 1} is now line ${run.start + 1}` : [];
  });
  const examples = moves.length > 0 ? `: ${someOf([...new Set(moves)].slice(-3))}` : "";
  return `Line numbers that you saw in ${path} have shifted${examples}.`;
}

/** Adds the code for changes that the model cannot know, unless a later result or correction shows it. */
function addCode(
  correction: FileCorrection,
  changes: Change[],
  sightings: Sighting[],
  { budget, garbles = "" }: Scene,
): string[] {
  const { source, needs, wanted, relies } = correction;
  const tooLong: Span[] = [];
  const garbled: Span[] = [];
  const isGarbled = ({ start, end }: Span) =>
    [...garbles].some((sign) => source.lines.slice(start, end).some((line) => line.includes(sign)));
  for (const change of changes) {
    const rank = sightings.findLast((sighting) => sighting.changes.includes(change.id))?.id ?? 0;
    if (change.added > MAX_SHOWN_LINES && bytesOf(source.lines, change) > budget) {
      tooLong.push(change);
      continue;
    }
    const pieces = change.fate?.kind === "deleted" ? [] : piecesOf(source, change, largestPiece(budget));
    const needed = pieces.filter((piece) => {
      const later = sightings.find(
        ({ id, kind, runs, place }) =>
          id > change.id && (place || kind === "correction") && runs.some((run) => contains(run, piece)),
      );
      if (later) relies.push(later.key);
      const fits = bytesOf(source.lines, piece) <= largestPiece(budget);
      const isShowable = fits && !isGarbled(piece);
      if (!later && !isShowable) (fits ? garbled : tooLong).push(piece);
      return !later && isShowable;
    });
    needs.set(change, needed);
    wanted.push(...needed.map((span) => ({ span, rank })));
  }
  const unshown = [
    ...(tooLong.length > 0 ? [`Too long to show, so read again: ${linesText(tooLong)}.`] : []),
    ...(garbled.length > 0 ? [`Cannot be quoted here, so read again: ${linesText(garbled)}.`] : []),
  ];
  if (unshown.length > 0) return unshown;
  return wanted.length === 0 && changes.length > 0 ? ["Your latest view of it is current."] : [];
}

async function correctFile(
  scene: Scene,
  { file, sightings }: SeenFile,
  changes: Change[],
): Promise<FileCorrection> {
  const path = literal(file.path);
  const code = changes.filter(altersCode);
  const isOwn = ({ by }: Change) => by !== undefined && scene.isPresent(by);
  const [own, foreign] = [code.filter(isOwn), code.filter((change) => !isOwn(change))];
  // A notice needs neither the text nor a parser.
  const source: Source =
    foreign.length > 0
      ? await sourceOf(scene, file)
      : { file, lines: [], outline: { units: [], names: new Set(), hasSyntaxErrors: false } };
  const needs = new Map<Change, Span[]>(changes.map((change) => [change, []]));
  const correction: FileCorrection = { source, lead: "", wanted: [], needs, relies: [] };

  const absence = absenceText(source);
  if (absence !== undefined) {
    correction.lead = file.status === "withheld" ? `${path} changed. ${absence}` : absence;
    return correction;
  }
  const sentences: string[] = [];
  const intact = own.filter((change) => !foreign.some((other) => overlaps(change, other)));
  if (intact.length > 0) sentences.push(ownEditText(path, intact));
  correction.relies.push(...own.flatMap(({ by }) => by ?? []));
  if (foreign.length > 0) {
    const places = placesText(foreign.filter(({ fate }) => !fate));
    sentences.push(
      `${path} has changed since you saw it${places && ` (${places})`}. What you saw there is outdated.`,
    );
  }
  sentences.push(...fatesText(changes, source));
  const shifts = changes.filter(({ fate }) => fate?.kind === "shifted").map(({ id }) => id);
  const misnumbered = sightings.filter((sighting) => sighting.changes.some((id) => shifts.includes(id)));
  if (misnumbered.length > 0) sentences.push(shiftText(path, misnumbered));
  sentences.push(...addCode(correction, foreign, sightings, scene));
  if (correction.wanted.length > 0) sentences.push("Current code:");
  correction.lead = sentences.join(" ");
  return correction;
}

/** The changes that outdate something in sight, and that no correction in sight has settled. */
function unsettled({ file, sightings }: SeenFile, settled: Set<number>, scene: Scene): Change[] {
  const outdating = (test: (sighting: Sighting) => boolean) =>
    new Set(sightings.filter(test).flatMap((sighting) => sighting.changes));
  if (file.changes.every(({ id }) => settled.has(id))) return [];
  const [held, displayed] = [
    outdating(() => true),
    outdating(({ kind }) => kind !== "written" && !scene.skipsOwnEdits),
  ];
  // Editing its own writing outdates nothing that a tool showed the model.
  return file.changes.filter(
    ({ id, by }) => !settled.has(id) && (by !== undefined && scene.isPresent(by) ? displayed : held).has(id),
  );
}

/** Plans the next correction, given those that the request already holds. */
export async function planAppend(scene: Scene, earlier: Correction[]): Promise<AppendPlan> {
  const standing = earlier.filter(({ relies }) => relies.every(scene.isPresent));
  const settled = new Set(standing.flatMap(({ settles }) => settles));
  const corrections: FileCorrection[] = [];
  for (const seen of scene.files) {
    const changes = unsettled(seen, settled, scene);
    if (changes.length > 0) corrections.push(await correctFile(scene, seen, changes));
  }
  // A lead that could never fit would hold its file back for ever.
  for (const correction of corrections) {
    const room = scene.budget * (correction.wanted.length > 0 ? LEAD_SHARE : 0.5);
    if (Buffer.byteLength(correction.lead) <= room) continue;
    correction.lead = `${literal(correction.source.file.path)} has changed. What you saw of it is outdated.`;
  }

  const plan = compose(corrections, LAYOUT, scene.budget);
  const said = corrections.filter(({ source }) => plan.shown.has(source.file));
  const settles = said.flatMap(({ source, needs }) => {
    const isShown = (piece: Span) => plan.shown.get(source.file)?.some((span) => contains(span, piece));
    return [...needs].flatMap(([{ id }, pieces]) => (pieces.every(isShown) ? id : []));
  });
  const total = corrections.reduce((sum, { needs }) => sum + needs.size, 0);
  const relies = [...new Set(said.flatMap((correction) => correction.relies))];
  return { ...plan, settles, relies, isPartial: settles.length < total };
}
