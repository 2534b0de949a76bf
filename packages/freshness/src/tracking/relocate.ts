import { type Fate, overlaps, type Span } from "../ledger/model.js";
import { disturbs, type Hunk, isRewrite } from "./hunks.js";
import { outlineOf, type Unit } from "./outline.js";
import { similarity } from "./similarity.js";

/** A definition that a diff of lines cannot follow. */
interface Relocation {
  before: Span;
  /** Where it is now; undefined when it is gone. */
  after: Span | undefined;
  fate: Fate;
}

const MIN_RENAME_SIMILARITY = 0.7;
/** Finding renames compares every lost definition with every new one. */
const MAX_RENAME_PAIRS = 10_000;

function byName(units: Unit[]): Map<string, Unit[]> {
  const groups = new Map<string, Unit[]>();
  for (const unit of units) groups.set(unit.name, [...(groups.get(unit.name) ?? []), unit]);
  return groups;
}

/** The unit's words and signs, without its own name. */
function tokensOf(unit: Unit, lines: string[]): string[] {
  const name = unit.name.slice(unit.name.lastIndexOf(".") + 1);
  const text = lines.slice(unit.start, unit.end).join("\n");
  const tokens = text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? [];
  // Pairs, because any two short functions share most of their single tokens.
  const plain = tokens.map((token) => (token === name ? "" : token));
  return plain.map((token, at) => `${token} ${plain[at + 1]}`);
}

/** Pairs lost definitions with new ones that have much the same text, best matches first. */
function findRenames(lost: Unit[], fresh: Unit[], before: string[], after: string[]): Map<Unit, Unit> {
  const renames = new Map<Unit, Unit>();
  if (lost.length * fresh.length > MAX_RENAME_PAIRS) return renames;
  const candidates = fresh.map((unit) => ({ unit, tokens: tokensOf(unit, after) }));
  const pairs = lost.flatMap((from) => {
    const tokens = tokensOf(from, before);
    return candidates.map((to) => ({ from, to: to.unit, score: similarity(tokens, to.tokens) }));
  });
  const taken = new Set<Unit>();
  for (const { from, to, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score < MIN_RENAME_SIMILARITY || renames.has(from) || taken.has(to)) continue;
    renames.set(from, to);
    taken.add(to);
  }
  return renames;
}

/** Whether the unit's new place is where its old lines were, going by the diff. */
function staysInPlace(old: Unit, now: Unit, hunks: Hunk[]): boolean {
  const removal = hunks.find(({ before }) => before.start <= old.start && old.start < before.end);
  if (removal) return overlaps({ start: removal.after.start, end: removal.after.end + 1 }, now);
  const last = hunks.findLast(({ before }) => before.end <= old.start);
  const start = old.start + (last ? last.after.end - last.before.end : 0);
  return now.start <= start && start < now.end;
}

/** The definitions that were moved, renamed, deleted or defined again between two versions. */
export async function findRelocations(
  path: string,
  before: string[],
  after: string[],
  hunks: Hunk[],
): Promise<Relocation[]> {
  if (isRewrite(hunks)) return [];
  const [old, now] = [await outlineOf(path, before), await outlineOf(path, after)];
  // A version that could not be parsed says nothing of what the other one defines.
  if (!now.isParsed && after.length > 0) return [];
  const [oldUnits, newUnits] = [byName(old.units), byName(now.units)];
  const relocations: Relocation[] = [];
  const lost: Unit[] = [];
  for (const unit of old.units) {
    const { name } = unit;
    const namesakes = newUnits.get(name) ?? [];
    const isDisturbed = hunks.some((hunk) => disturbs(hunk, unit));
    const report = (kind: "moved" | "duplicated") => {
      for (const after of namesakes) relocations.push({ before: unit, after, fate: { kind, name } });
    };
    if (namesakes.length > (oldUnits.get(name)?.length ?? 0)) report("duplicated");
    else if (!isDisturbed) continue;
    else if (!now.names.has(name)) lost.push(unit);
    else if (!namesakes.some((namesake) => staysInPlace(unit, namesake, hunks))) report("moved");
  }
  const fresh = now.units.filter(({ name }) => !old.names.has(name));
  const renames = findRenames(lost, fresh, before, after);
  for (const unit of lost) {
    const to = renames.get(unit);
    const fate: Fate = to
      ? { kind: "renamed", name: unit.name, to: to.name }
      : { kind: "deleted", name: unit.name };
    relocations.push({ before: unit, after: to, fate });
  }
  return relocations;
}
