import type { FileId } from "@firstread/contracts";
import type { FieldMatch, TermMatch } from "../match/bm25.js";
import { byPath, folderPieces, namePieces } from "../match/by-path.js";
import { baseName, moduleName } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import { scratchArray } from "../match/scratch.js";
import { keptWith, remembered } from "../remember.js";
import { termKey } from "../text/term-key.js";
import { bestInFile, type DirectSignal } from "./shared.js";

const MAX_TITLE_WORDS = 24;

/** The title's words that the repository knows, most telling first, each with its share of the title. */
function titleShares({ words }: Evidence): (TermMatch & { share: number })[] {
  const worth = ({ term, rarity }: TermMatch): number => Math.min(1, term.weights[1] ?? 0) * rarity;
  const known = words.terms
    .filter((match) => worth(match) > 0)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, MAX_TITLE_WORDS);
  const total = known.reduce((sum, match) => sum + worth(match), 0);
  return known.map((match) => ({ ...match, share: worth(match) / total }));
}

const coverings = keptWith<FieldMatch, Float32Array>();

/** For each passage, the share of the title that a field holds there. Files and definitions both ask. */
export function coverPassages(evidence: Evidence, field: FieldMatch): Float32Array {
  return coverings(field, () => sumShares(evidence, field));
}

function sumShares(evidence: Evidence, field: FieldMatch): Float32Array {
  const covered = scratchArray(Float32Array, evidence.corpus.fileOf.length);
  for (const { term, share } of titleShares(evidence)) {
    const passages = field.terms.find((match) => match.term === term)?.passages ?? [];
    for (let at = 0; at < passages.length; at++) (covered[passages[at] as number] as number) += share;
  }
  return covered;
}

const ownPieces = byPath((path) => namePieces(moduleName(baseName(path))));

const MIN_CLIPPED = 3;
const MIN_COMPOUND_PART = 4;

/** Whether one word is the other clipped ("nav", "navigation"), or a part of it ("side", "sidebar"). */
function isAkin(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length >= MIN_COMPOUND_PART) return long.startsWith(short) || long.endsWith(short);
  return short === long || (short.length === MIN_CLIPPED && long.startsWith(short));
}

function countByFile({ passages, counts }: TermMatch, fileOf: Uint32Array, into: Float32Array): Float32Array {
  for (let at = 0; at < passages.length; at++)
    (into[fileOf[passages[at] as number] as number] as number) += counts[at] as number;
  return into;
}

/** How much of the title a file accounts for, and where. One line gives BM25 too few words to average over. */
export const titleSignal: DirectSignal = (evidence) => {
  const { index, corpus, nameWords, phrases, query } = evidence;
  const title = titleShares(evidence).map((match) => {
    const counts = countByFile(match, corpus.fileOf, scratchArray(Float32Array, corpus.fileCount));
    let most = 1;
    for (const file of match.files) if (corpus.isSource[file]) most = Math.max(most, counts[file] as number);
    return { share: match.share, term: match.term.term, key: termKey(match.term.term), counts, most };
  });
  const covered = (holds: (word: (typeof title)[number]) => number | boolean): number =>
    title.reduce((sum, word) => sum + word.share * Number(holds(word)), 0);
  const { offsets, values: keys } = index.pathTerms;
  const isInPath = (file: FileId, key: number): boolean => {
    for (let at = offsets[file] as number, end = offsets[file + 1] as number; at < end; at++)
      if (keys[at] === key) return true;
    return false;
  };
  const [piecesOf, folderPiecesOf] = [ownPieces(index), folderPieces(index)];
  const asked = new Set(query.words.map(({ term }) => term));
  const spoken = query.words.filter(({ weights }) => (weights[1] ?? 0) > 0).slice(0, MAX_TITLE_WORDS);
  const akinWeight = remembered((piece: string) =>
    spoken.reduce(
      (most, { term, weights }) => (isAkin(term, piece) ? Math.max(most, weights[1] ?? 0) : most),
      0,
    ),
  );
  const akinShare = (pieces: readonly string[]): number =>
    pieces.reduce((sum, piece) => sum + Math.min(1, akinWeight(piece)), 0) / (pieces.length + 0.5);
  const inNames = coverPassages(evidence, nameWords);
  const usesOf = (place: number) => (file: FileId) => Math.log1p(title[place]?.counts[file] ?? 0) / 3;
  const values: Record<string, (file: FileId) => number> = {
    "path.title_share": (file) => covered(({ key }) => isInPath(file, key)),
    "path.name_title_share": (file) => covered(({ term }) => piecesOf(file).includes(term)),
    "path.name_akin": (file) => akinShare(piecesOf(file)),
    "path.folder_akin": (file) => akinShare(folderPiecesOf(file)),
    "path.name_unasked": (file) => Math.log1p(piecesOf(file).filter((piece) => !asked.has(piece)).length),
    "text.title_with_path": (file) =>
      covered(({ key, counts }) => (counts[file] as number) > 0 || isInPath(file, key)),
    "text.title_beyond_path": (file) =>
      covered(({ key, counts }) => (counts[file] as number) > 0 && !isInPath(file, key)),
    "text.title_lead": (file) =>
      covered(({ counts, most }) => Math.sqrt(Math.min(1, (counts[file] as number) / most))),
    "text.title_density": (file) =>
      covered(({ counts }) =>
        Math.log1p((300 * (counts[file] as number)) / (100 + (corpus.fileLengths[file] ?? 0))),
      ),
    "text.rarest_uses": usesOf(0),
    "text.second_rarest_uses": usesOf(1),
    "symbol_name.title_share": (file) => bestInFile(inNames, index, file),
    "phrase.title_absolute": (file) => Math.log1p(phrases.file(file, "title")) / 2,
  };
  return Object.entries(values).map(([name, value]) => ({ name, value }));
};
