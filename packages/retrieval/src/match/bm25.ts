import type { FileId, SearchIndex } from "@firstread/contracts";
import { remembered } from "../remember.js";
import { corpusOf } from "./corpus.js";
import { type FileSums, PostingsByFile } from "./postings-by-file.js";
import { type QueryTerm, VIEWS, type View } from "./query.js";
import { scratchArray } from "./scratch.js";

const K1 = 1.2;

/** Scores are interleaved: an item has this many, and each view's is at its slot among them. */
export const VIEW_COUNT = VIEWS.length;
export const VIEW_SLOTS = Object.fromEntries(VIEWS.map((view, slot) => [view, slot])) as Record<View, number>;

/** A look-up by a varying name is slow, and features ask tens of thousands of times. */
function slotOf(view: View): number {
  return view === "all" ? VIEW_SLOTS.all : view === "title" ? VIEW_SLOTS.title : VIEW_SLOTS[view];
}

/** A query term that some file holds. */
export interface TermMatch {
  term: QueryTerm;
  rarity: number;
  files: Uint32Array;
  passages: Uint32Array;
  /** How often each of those passages holds it. */
  counts: Uint32Array;
}

/** How one list of terms matches one field, for files and for passages. */
export interface FieldMatch {
  file(file: FileId, view: View): number;
  /** What `file` reads, for loops over every file. */
  fileScores: Float32Array;
  passage(passage: number, view: View): number;
  /** The score of the file's best passage. */
  bestPassage(file: FileId, view: View): number;
  /** Each term's one vote, split among the source files by how often they use it. BM25 saturates; this does not. */
  share(file: FileId): number;
  /** The most telling terms first. */
  terms: TermMatch[];
  /** The task's most telling words that the file holds, as the task wrote them. */
  wordsIn(file: FileId, limit: number): string[];
}

/** How a field is scored: the prefix of its terms, and BM25's length normalisation. */
interface Field {
  prefix: string;
  fileB: number;
  passageB: number;
}

/** What BM25 adds to a count before dividing by it: a fixed part, and one for each word of the item's length. */
interface Normalisation {
  fixed: number;
  perWord: number;
}

function normalisation(b: number, meanLength: number): Normalisation {
  return { fixed: K1 * (1 - b), perWord: (K1 * b) / meanLength };
}

/** BM25's inverse document frequency. */
export function rarityOf(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** Adds one item's BM25 for a term to its interleaved per-view scores. */
function addViews(scores: Float32Array, item: number, saturation: number, weights: Float64Array): void {
  const slot = item * VIEW_COUNT;
  (scores[slot] as number) += saturation * (weights[0] as number);
  (scores[slot + 1] as number) += saturation * (weights[1] as number);
  (scores[slot + 2] as number) += saturation * (weights[2] as number);
  (scores[slot + 3] as number) += saturation * (weights[3] as number);
}

function saturationOf(count: number, length: number, { fixed, perWord }: Normalisation): number {
  return (count * (K1 + 1)) / (count + fixed + perWord * length);
}

/** Adds a term to its files' scores, and to their shares of its uses. */
function addToFiles(
  scores: Float32Array,
  shares: Float32Array,
  { files, counts, sourceUses }: FileSums,
  lengths: Uint32Array,
  norm: Normalisation,
  weights: Float64Array,
): void {
  for (let at = 0, end = files.length; at < end; at++) {
    const file = files[at] as number;
    const count = counts[at] as number;
    addViews(scores, file, saturationOf(count, lengths[file] as number, norm), weights);
    (shares[file] as number) += (weights[0] as number) * Math.sqrt(Math.min(1, count / (1 + sourceUses)));
  }
}

/** Scores every file against the terms, in all views at once. A file's passages are scored when one is asked for. */
export function matchField(index: SearchIndex, terms: readonly QueryTerm[], field: Field): FieldMatch {
  const corpus = corpusOf(index);
  const { passageLengths, passageOffsets } = index.text;
  const fileScores = scratchArray(Float32Array, corpus.fileCount * VIEW_COUNT);
  const shares = scratchArray(Float32Array, corpus.fileCount);
  const forFiles = normalisation(field.fileB, corpus.meanFileLength);
  const forPassages = normalisation(field.passageB, corpus.meanPassageLength);
  const found = terms
    .map((term) => ({
      term,
      postings: index.text.postings(field.prefix + term.term),
      weights: new Float64Array(VIEW_COUNT),
    }))
    .filter(({ postings }) => postings.passages.length > 0);
  const byFile = new PostingsByFile(
    corpus,
    found.map(({ postings }) => postings),
  );

  const matches = found.map(({ term, postings: { passages, counts }, weights }, position): TermMatch => {
    const sums = byFile.add(position);
    // Rarity in source tells source files apart; rarity overall exposes words that only prose uses.
    const rarity =
      (rarityOf(sums.sourceFiles, corpus.sourceCount) + rarityOf(sums.files.length, corpus.fileCount)) / 2;
    for (let view = 0; view < VIEW_COUNT; view++) weights[view] = (term.weights[view] ?? 0) * rarity;
    addToFiles(fileScores, shares, sums, corpus.fileLengths, forFiles, weights);
    return { term, rarity, files: sums.files, passages, counts };
  });

  const passageScoresOf = remembered((file: FileId): Float32Array => {
    const first = passageOffsets[file] ?? 0;
    const scores = new Float32Array(((passageOffsets[file + 1] ?? 0) - first) * VIEW_COUNT);
    byFile.visit(file, (term, passage, count) => {
      const saturation = saturationOf(count, passageLengths[passage] as number, forPassages);
      addViews(scores, passage - first, saturation, found[term]?.weights as Float64Array);
    });
    return scores;
  });
  const importance = ({
    term: {
      weights: [all = 0, title = 0],
    },
    rarity,
  }: TermMatch): number => (all + title) * rarity;
  matches.sort((a, b) => importance(b) - importance(a));

  return {
    terms: matches,
    fileScores,
    file: (file, view) => fileScores[file * VIEW_COUNT + slotOf(view)] ?? 0,
    passage(passage, view) {
      const file = corpus.fileOf[passage] ?? 0;
      return passageScoresOf(file)[(passage - (passageOffsets[file] ?? 0)) * VIEW_COUNT + slotOf(view)] ?? 0;
    },
    share: (file) => shares[file] ?? 0,
    bestPassage(file, view) {
      const scores = passageScoresOf(file);
      let best = 0;
      for (let slot = slotOf(view); slot < scores.length; slot += VIEW_COUNT)
        best = Math.max(best, scores[slot] as number);
      return best;
    },
    wordsIn(file, limit) {
      const words: string[] = [];
      for (const { term, files } of matches) {
        if (words.length >= limit) break;
        if (!files.includes(file)) continue;
        const written = term.written.toLowerCase();
        if (!words.some((word) => word.toLowerCase().includes(written))) words.push(term.written);
      }
      return words;
    },
  };
}
