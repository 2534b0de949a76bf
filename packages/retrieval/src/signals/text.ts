import type { FileId } from "@firstread/contracts";
import type { TermMatch } from "../match/bm25.js";
import { scratchArray } from "../match/scratch.js";
import type { Feature } from "../rank/model.js";
import { bestInFile, type DirectSignal, quoted, Tally } from "./shared.js";

/** The task's code, taken alone, adds nothing to these under cross-validation. */
const WRITTEN_VIEWS = ["all", "title", "prose"] as const;

function addToEach(sums: Float32Array, items: Uint32Array, amount: number): void {
  for (let at = 0; at < items.length; at++) (sums[items[at] as number] as number) += amount;
}

function markEach(marks: Uint8Array, items: Uint32Array): void {
  for (let at = 0; at < items.length; at++) marks[items[at] as number] = 1;
}

/** BM25 of the whole file and of its best passage, and how much of the title the file covers. */
export const textSignal: DirectSignal = ({ index, words, corpus, paths }) => {
  const titleTerms = words.terms.filter(({ term }) => (term.weights[1] ?? 0) > 0);
  const fileCoverage = scratchArray(Float32Array, corpus.fileCount);
  const passageCoverage = scratchArray(Float32Array, corpus.fileOf.length);
  const total = titleTerms.reduce((sum, { rarity }) => sum + rarity, 0);
  for (const { files, passages, rarity } of titleTerms) {
    addToEach(fileCoverage, files, rarity / total);
    addToEach(passageCoverage, passages, rarity / total);
  }
  const inPaths = new Map(paths.matches.map(({ term, lists }) => [term.term, lists]));
  const toNeed = ({ term, rarity, files }: TermMatch): { isHeld: Uint8Array; cost: number } => {
    const isHeld = scratchArray(Uint8Array, corpus.fileCount);
    markEach(isHeld, files);
    markEach(isHeld, new Uint32Array(inPaths.get(term.term) ?? []));
    return { isHeld, cost: rarity * (term.weights[1] ?? 0) };
  };
  const needs = titleTerms.filter(({ files }) => files.length > 1).map(toNeed);
  // A file that lacks the title's most telling word is seldom the one, however well the rest matches.
  const rarestLacking = (file: FileId): number =>
    needs.reduce((most, { isHeld, cost }) => (isHeld[file] ? most : Math.max(most, cost)), 0);
  return [
    ...(["all", "title"] as const).map(
      (view): Feature => ({
        name: `text.${view}`,
        relative: true,
        value: (file) => words.file(file, view),
        explain: (file) => `mentions ${quoted(words.wordsIn(file, 3))}`,
      }),
    ),
    ...WRITTEN_VIEWS.map(
      (view): Feature => ({
        name: `text.passage_${view}`,
        relative: true,
        value: (file) => words.bestPassage(file, view),
      }),
    ),
    { name: "text.share_all", relative: true, value: (file) => words.share(file) },
    { name: "text.title_coverage", value: (file) => fileCoverage[file] ?? 0 },
    { name: "text.passage_title_coverage", value: (file) => bestInFile(passageCoverage, index, file) },
    { name: "text.lacks_title_word", value: (file) => rarestLacking(file) / 5 },
  ];
};

/** Words that stand together in both the task and the file. */
export const phraseSignal: DirectSignal = ({ phrases }) =>
  WRITTEN_VIEWS.map((view) => ({
    name: `phrase.${view}`,
    relative: true,
    value: (file) => phrases.file(file, view),
    explain: (file) => `has the phrase ${quoted(phrases.wordsIn(file, 1))}`,
  }));

/** Error messages, routes and lines of code that the task quotes. */
export const quoteSignal: DirectSignal = ({ quotes, codeLines, corpus }) =>
  Object.entries({ best: quotes, code: codeLines }).map(([kind, matches]) => {
    const tally = new Tally();
    for (const { passage, quote, strength } of matches)
      tally.add(corpus.fileOf[passage] ?? 0, strength, quote);
    return {
      name: `quote.${kind}`,
      value: tally.most,
      explain: tally.explain((quote) => `has the text ${quoted([quote])}`),
    };
  });
