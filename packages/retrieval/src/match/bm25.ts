import type { FileId, Postings, SearchIndex } from "@firstread/contracts";
import { type Corpus, corpusOf } from "./corpus.js";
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

/** Adds one term's BM25 to the interleaved per-view scores of the items that hold it. */
function accumulate(
  scores: Float32Array,
  items: Uint32Array,
  counts: Uint32Array,
  lengths: Uint32Array,
  { fixed, perWord }: Normalisation,
  weights: Float64Array,
): void {
  const all = weights[0] as number;
  const title = weights[1] as number;
  const prose = weights[2] as number;
  const code = weights[3] as number;
  for (let at = 0, end = items.length, top = K1 + 1, views = VIEW_COUNT; at < end; at++) {
    const item = items[at] as number;
    const count = counts[at] as number;
    const saturation = (count * top) / (count + fixed + perWord * (lengths[item] as number));
    const slot = item * views;
    (scores[slot] as number) += saturation * all;
    (scores[slot + 1] as number) += saturation * title;
    (scores[slot + 2] as number) += saturation * prose;
    (scores[slot + 3] as number) += saturation * code;
  }
}

function accumulateShares(
  shares: Float32Array,
  files: Uint32Array,
  counts: Uint32Array,
  total: number,
  weight: number,
): void {
  for (let at = 0, end = files.length; at < end; at++) {
    (shares[files[at] as number] as number) +=
      weight * Math.sqrt(Math.min(1, (counts[at] as number) / total));
  }
}

/** Room to sum one term's counts by file. */
interface FileSums {
  /** Each file's position in `files`, if it is there. */
  slots: Uint32Array;
  files: Uint32Array;
  counts: Uint32Array;
  /** How many of the files are source files, and their counts together. */
  inSource: Uint32Array;
}

/** Fills `sums`, and gives the number of files. */
function sumByFile({ passages, counts }: Postings, { fileOf, isSource }: Corpus, sums: FileSums): number {
  const { slots, files, counts: totals, inSource } = sums;
  let found = 0;
  let sourceFiles = 0;
  let sourceCount = 0;
  for (let at = 0, end = passages.length; at < end; at++) {
    const file = fileOf[passages[at] as number] as number;
    const count = counts[at] as number;
    const source = isSource[file] as number;
    let slot = slots[file] as number;
    if (files[slot] !== file || slot >= found) {
      slot = found++;
      slots[file] = slot;
      files[slot] = file;
      totals[slot] = 0;
      sourceFiles += source;
    }
    (totals[slot] as number) += count;
    sourceCount += count * source;
  }
  inSource[0] = sourceFiles;
  inSource[1] = sourceCount;
  return found;
}

/** Scores every file and passage against the terms, in all views at once. */
export function matchField(index: SearchIndex, terms: readonly QueryTerm[], field: Field): FieldMatch {
  const corpus = corpusOf(index);
  const { passageLengths, passageOffsets } = index.text;
  const fileScores = scratchArray(Float32Array, corpus.fileCount * VIEW_COUNT);
  const passageScores = scratchArray(Float32Array, passageLengths.length * VIEW_COUNT);
  const shares = scratchArray(Float32Array, corpus.fileCount);
  const forFiles = normalisation(field.fileB, corpus.meanFileLength);
  const forPassages = normalisation(field.passageB, corpus.meanPassageLength);
  const room = (): Uint32Array => scratchArray(Uint32Array, corpus.fileCount);
  const sums = { slots: room(), files: room(), counts: room(), inSource: new Uint32Array(2) };
  const weights = new Float64Array(VIEW_COUNT);
  const matches: TermMatch[] = [];

  for (const term of terms) {
    const postings = index.text.postings(field.prefix + term.term);
    if (postings.passages.length === 0) continue;
    const files = scratchArray(Uint32Array, sumByFile(postings, corpus, sums));
    files.set(sums.files.subarray(0, files.length));
    // Rarity in source tells source files apart; rarity overall exposes words that only prose uses.
    const rarity =
      (rarityOf(sums.inSource[0] ?? 0, corpus.sourceCount) + rarityOf(files.length, corpus.fileCount)) / 2;
    for (let view = 0; view < VIEW_COUNT; view++) weights[view] = (term.weights[view] ?? 0) * rarity;
    accumulate(fileScores, files, sums.counts, corpus.fileLengths, forFiles, weights);
    accumulate(passageScores, postings.passages, postings.counts, passageLengths, forPassages, weights);
    accumulateShares(shares, files, sums.counts, 1 + (sums.inSource[1] ?? 0), weights[0] ?? 0);
    matches.push({ term, rarity, files, passages: postings.passages, counts: postings.counts });
  }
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
    passage: (passage, view) => passageScores[passage * VIEW_COUNT + slotOf(view)] ?? 0,
    share: (file) => shares[file] ?? 0,
    bestPassage(file, view) {
      let best = 0;
      const end = (passageOffsets[file + 1] ?? 0) * VIEW_COUNT;
      for (
        let slot = (passageOffsets[file] ?? 0) * VIEW_COUNT + VIEW_SLOTS[view];
        slot < end;
        slot += VIEW_COUNT
      ) {
        best = Math.max(best, passageScores[slot] ?? 0);
      }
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
