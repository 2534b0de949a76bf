import type { TermMatch } from "../match/bm25.js";
import type { Evidence } from "../match/evidence.js";
import { scratchArray } from "../match/scratch.js";
import type { Feature } from "../rank/model.js";
import { type Leader, Tally } from "./shared.js";

const MAX_WORDS = 80;

/** The positions in a term's postings that lie in the marked files. */
function positionsIn({ passages }: TermMatch, fileOf: Uint32Array, isTarget: Uint8Array): number[] {
  const positions: number[] = [];
  for (let at = 0, end = passages.length; at < end; at++)
    if (isTarget[fileOf[passages[at] as number] as number]) positions.push(at);
  return positions;
}

/**
 * Matches definitions by words that are rare within their own file. The words that led to the file stand all
 * over it, and say little about which of its definitions is meant.
 */
export function localRarityFeatures(
  { index, corpus, words }: Evidence,
  targets: readonly Leader[],
): Feature<{ passage: number }>[] {
  const { passageOffsets, passageLengths } = index.text;
  const isTarget = scratchArray(Uint8Array, corpus.fileCount);
  for (const { file } of targets) isTarget[file] = 1;
  const holders = scratchArray(Uint32Array, corpus.fileCount);
  const [all, title] = [new Tally(), new Tally()];
  for (const match of words.terms.slice(0, MAX_WORDS)) {
    const { term, rarity, passages, counts } = match;
    const positions = positionsIn(match, corpus.fileOf, isTarget);
    for (const { file } of targets) holders[file] = 0;
    for (const at of positions) (holders[corpus.fileOf[passages[at] ?? 0] ?? 0] as number)++;
    for (const at of positions) {
      const [passage, count] = [passages[at] ?? 0, counts[at] ?? 0];
      const file = corpus.fileOf[passage] ?? 0;
      const inFile = holders[file] ?? 1;
      const size = (passageOffsets[file + 1] ?? 0) - (passageOffsets[file] ?? 0);
      const length = (passageLengths[passage] ?? 0) / corpus.meanPassageLength;
      const strength = (count / (count + 0.5 + 0.7 * length)) * Math.log((size + 1) / (inFile + 0.5));
      all.add(passage, (term.weights[0] ?? 0) * rarity * strength, term.written);
      if (term.weights[1]) title.add(passage, (term.weights[1] * rarity) / inFile, term.written);
    }
  }
  return Object.entries({ all, title }).map(([view, tally]) => ({
    name: `text.rare_in_file_${view}`,
    relative: true,
    value: ({ passage }) => tally.sum(passage),
  }));
}
