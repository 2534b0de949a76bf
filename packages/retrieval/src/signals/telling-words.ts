import type { History } from "@firstread/contracts";
import type { Corpus } from "../match/corpus.js";
import { scratchArray } from "../match/scratch.js";
import type { Feature } from "../rank/model.js";
import { keptWith } from "../remember.js";
import type { DirectSignal } from "./shared.js";

/** The task's later words are too common or too slight to be worth the time. */
const MAX_WORDS = 80;
/** A word without a past counts as this many commits, in which it pointed at the change with this chance. */
const PRIOR_COMMITS = 3;
const PRIOR_CHANCE = 0.35;

/** Each commit is one vote, split among the source files that it changed. */
interface Votes {
  /** What each of a commit's source files gets; 0 if it has none. */
  ofCommit: Float32Array;
  /** Each file's share of all votes. A few are spread evenly, so that this works without history too. */
  ofFile: Float32Array;
}

function countVotes({ files: { offsets, values } }: History, { isSource, sourceCount }: Corpus): Votes {
  const ofCommit = new Float32Array(offsets.length - 1);
  const ofFile = Float32Array.from(isSource, (source) => (source * PRIOR_COMMITS) / (sourceCount || 1));
  let total = PRIOR_COMMITS;
  for (let commit = 0; commit < ofCommit.length; commit++) {
    const start = offsets[commit] as number;
    const end = offsets[commit + 1] as number;
    let sources = 0;
    for (let at = start; at < end; at++) sources += isSource[values[at] as number] as number;
    if (sources === 0) continue;
    total++;
    ofCommit[commit] = 1 / sources;
    for (let at = start; at < end; at++) {
      const file = values[at] as number;
      (ofFile[file] as number) += (isSource[file] as number) / sources;
    }
  }
  return { ofCommit, ofFile: ofFile.map((votes) => votes / total) };
}

const counted = keptWith<History, Votes>();

/** Marks the source files among these, and gives their share of all votes. */
function markHolders(marks: Uint8Array, files: Uint32Array, { isSource }: Corpus, { ofFile }: Votes): number {
  let share = 0;
  marks.fill(0);
  for (let at = 0; at < files.length; at++) {
    const file = files[at] as number;
    marks[file] = isSource[file] as number;
    share += ofFile[file] as number;
  }
  return share;
}

/** How often these commits changed a marked file, drawn towards `expected` when they are few. */
function hitRate(
  commits: readonly number[],
  marks: Uint8Array,
  { files: { offsets, values } }: History,
  { ofCommit }: Votes,
  expected: number,
): number {
  let hits = PRIOR_COMMITS * expected;
  let total = PRIOR_COMMITS;
  for (let position = 0; position < commits.length; position++) {
    const commit = commits[position] as number;
    const vote = ofCommit[commit] as number;
    if (vote === 0) continue;
    total++;
    for (let at = offsets[commit] as number, end = offsets[commit + 1] as number; at < end; at++)
      hits += vote * (marks[values[at] as number] as number);
  }
  return hits / total;
}

function addToEach(sums: Float32Array, files: Uint32Array, amount: number): void {
  for (let at = 0; at < files.length; at++) (sums[files[at] as number] as number) += amount;
}

function logOdds(chance: number): number {
  const bounded = Math.min(0.99, Math.max(0.002, chance));
  return Math.log(bounded / (1 - bounded));
}

/**
 * Weighs the task's words by the repository's own past: when a commit message had the word, how much likelier
 * than usual was the changed file to hold it? Rarity alone cannot tell "regression" from "tokenizer".
 */
export const tellingWordSignal: DirectSignal = ({ index: { history }, corpus, words, commits }) => {
  const votes = counted(history, () => countVotes(history, corpus));
  const commitsWith = new Map(commits.matches.map(({ term, lists }) => [term, lists]));
  const marks = scratchArray(Uint8Array, corpus.fileCount);
  const views = (["all", "title"] as const).map((name) => ({
    name,
    sums: scratchArray(Float32Array, corpus.fileCount),
  }));
  for (const { term, files } of words.terms.slice(0, MAX_WORDS)) {
    const usual = markHolders(marks, files, corpus, votes);
    const rate = hitRate(
      commitsWith.get(term) ?? [],
      marks,
      history,
      votes,
      usual + (1 - usual) * PRIOR_CHANCE,
    );
    const gain = logOdds(rate) - logOdds(usual);
    views.forEach(({ sums }, view) => {
      const amount = gain * (term.weights[view] ?? 0);
      if (amount > 0) addToEach(sums, files, amount);
    });
  }
  return views.map(
    ({ name, sums }): Feature => ({
      name: `telling_words.${name}`,
      relative: true,
      value: (file) => sums[file] ?? 0,
    }),
  );
};
