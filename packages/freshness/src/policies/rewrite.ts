// The two policies that rewrite earlier results. Both show current code once, in a closing message.
import { altersCode, type Change, contains, mergeSpans, type Sighting, type Span } from "../ledger/model.js";
import { compose, type Layout, largestPiece, type Section } from "./compose.js";
import { projectMarker, strictText } from "./markers.js";
import { piecesOf } from "./pieces.js";
import { type Plan, remembered, type Scene, type SeenFile, type Source, sourceOf } from "./plan.js";
import { absenceText, fatesText, literal } from "./wording.js";

/** New text for one stretch of a tool result. */
interface Rewrite {
  from: number;
  to: number;
  write(original: string): string;
}

/** The closing message, and the rewrites of each result by its key. */
interface RewritePlan extends Plan {
  rewrites: Map<string, Rewrite[]>;
}

const LAYOUT: Layout = {
  opening: "[firstread] Current code, left out of the results above:",
  numbered: false,
  remedy: "Read it again if you need it.",
};

/** Edits outside functions come in clusters, and each that reaches a line still in place rewrites history. */
const CONTEXT_LINES = 10;

/** The changes to show, each with the newest sighting that calls for it. */
function hotChanges({ file, sightings }: SeenFile, scene: Scene): Map<Change, number> {
  const ranks = new Map<number, number>();
  const snippets = new Map<string | undefined, number>();
  const own = new Set(
    file.changes.flatMap(({ id, by }) => (by !== undefined && scene.isPresent(by) ? id : [])),
  );
  for (const { id, key, kind, changes } of sightings) {
    if (kind === "snippet") snippets.set(key, id);
    for (const change of changes) if (kind !== "written" || !own.has(change)) ranks.set(change, id);
  }
  const hot = new Map<Change, number>();
  for (const change of file.changes) {
    // An edit's snippet points to the end from the start, so that the next edit there rewrites no history.
    const rank = Math.max(ranks.get(change.id) ?? 0, snippets.get(change.by) ?? 0);
    if (rank > 0 && change.fate?.kind !== "shifted") hot.set(change, rank);
  }
  return hot;
}

/** Grows the lines that are cut for a change to the functions around it, and the blank lines around those. */
function widenCut(change: Change, source: Source, maxBytes: number): Span {
  const spans = [...piecesOf(source, change, maxBytes, CONTEXT_LINES), change.cut ?? change];
  let start = Math.min(...spans.map((span) => span.start));
  let end = Math.max(...spans.map((span) => span.end));
  while (source.lines[start - 1]?.trim() === "") start--;
  while (source.lines[end]?.trim() === "") end++;
  change.cut = { start, end };
  return change.cut;
}

async function sectionOf(scene: Scene, seen: SeenFile, showsAll: boolean): Promise<Section | undefined> {
  const hot = hotChanges(seen, scene);
  const needs = (showsAll ? seen.sightings : []).flatMap(({ id, runs, place }) =>
    place ? runs.map((span: Span) => ({ span, rank: id })) : [],
  );
  if (hot.size === 0 && needs.length === 0) return undefined;
  const source = await sourceOf(scene, seen.file);
  const absence = absenceText(source);
  if (absence !== undefined) return { source, lead: absence, wanted: [] };
  const maxBytes = largestPiece(scene.budget);
  for (const [change, rank] of hot) {
    if (altersCode(change) && change.fate?.kind !== "deleted")
      needs.push({ span: widenCut(change, source, maxBytes), rank });
  }
  const wanted: Section["wanted"] = [];
  for (const { span, rank } of needs) {
    const name = `pieces ${span.start} ${span.end} ${maxBytes}`;
    for (const piece of remembered(source, name, () => piecesOf(source, span, maxBytes, 0)))
      wanted.push({ span: piece, rank });
  }
  const fates = hot.size > 0 ? fatesText([...hot.keys()], source) : [];
  return {
    source,
    lead: fates.length > 0 ? `${literal(seen.file.path)}: ${fates.join(" ")}` : "",
    wanted,
  };
}

/** Where the code that a sighting showed is now. */
function extentOf({ runs, changes }: Sighting, byId: Map<number, Change>): Span[] {
  const replacements = changes.flatMap((id) => byId.get(id) ?? []).filter(altersCode);
  return mergeSpans([...runs, ...replacements].filter(({ start, end }) => start < end));
}

/** Plans a request under `strict` or `project`. */
export async function planRewrite(scene: Scene, policy: "strict" | "project"): Promise<RewritePlan> {
  const sections: Section[] = [];
  for (const seen of scene.files) {
    const section = await sectionOf(scene, seen, policy === "project");
    if (section) sections.push(section);
  }
  sections.sort((a, b) => (a.source.file.path < b.source.file.path ? -1 : 1));
  const plan = compose(sections, LAYOUT, scene.budget);

  const rewrites = new Map<string, Rewrite[]>();
  for (const { file, sightings } of scene.files) {
    const shown = plan.shown.get(file) ?? [];
    const byId = new Map(file.changes.map((change) => [change.id, change]));
    for (const sighting of sightings) {
      const { key, place, changes } = sighting;
      const isSecret = file.status === "withheld";
      // A secret cannot be shown again, so its read stays for as long as it is true.
      if (!place || (isSecret && changes.length === 0)) continue;
      let write = (original: string) => strictText(original, file, sighting, shown);
      if (policy === "project" || isSecret) {
        const extent = extentOf(sighting, byId);
        const isShown = extent.every((span) => shown.some((other) => contains(other, span)));
        write = () => projectMarker(file, extent, isShown);
      }
      rewrites.set(key, [...(rewrites.get(key) ?? []), { from: place.from, to: place.to, write }]);
    }
  }
  return { ...plan, rewrites };
}

/** A result's text with its rewrites made. */
export function applyRewrites(text: string, rewrites: Rewrite[]): string {
  let done = "";
  let next = 0;
  for (const { from, to, write } of rewrites.toSorted((a, b) => a.from - b.from)) {
    if (from < next) continue;
    done += text.slice(next, from) + write(text.slice(from, to));
    next = to;
  }
  return done + text.slice(next);
}
