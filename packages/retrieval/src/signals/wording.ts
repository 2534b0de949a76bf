import { type FileId, type History, listAt, type SearchIndex } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import type { Feature } from "../rank/model.js";
import { keptWith, remembered } from "../remember.js";
import { type DirectSignal, Tally } from "./shared.js";

/** A word's past counts against this many commits of no particular kind. */
const PRIOR_COMMITS = 4;
/** Only a word's latest commits are read; they are also the likeliest to still hold. */
const MAX_COMMITS = 150;
const MAX_WORDS = 12;

/** Ways to sort files into a few kinds. */
const GROUPINGS: Record<string, (path: string) => string> = {
  extension: (path) => path.slice(path.lastIndexOf(".") + 1),
  area: (path) => path.split("/", 4).slice(0, -1).join("/"),
};

/** Each file's kind, and each kind's share of all commits. */
interface Kinds {
  kindOf: Uint32Array;
  shares: Float64Array;
}

/** Each commit is one vote, split among its files. */
function addVotes(votes: Float64Array, kindOf: Uint32Array, files: Uint32Array): void {
  for (const file of files) (votes[kindOf[file] as number] as number) += 1 / files.length;
}

function sortFiles({ files, history }: SearchIndex, grouping: (path: string) => string): Kinds {
  const ids = new Map<string, number>();
  const kindOf = Uint32Array.from(files, ({ path }) => {
    const kind = grouping(path);
    if (!ids.has(kind)) ids.set(kind, ids.size);
    return ids.get(kind) ?? 0;
  });
  const votes = new Float64Array(ids.size).fill(1);
  const commits = history.files.offsets.length - 1;
  for (let commit = 0; commit < commits; commit++) addVotes(votes, kindOf, listAt(history.files, commit));
  return { kindOf, shares: votes.map((each) => each / (commits + ids.size)) };
}

const RECENT_USES = 30;
const USES_HALF_LIFE = 8;

/** The chance that a commit with a word of the title changes a file, by that word's latest uses. */
function chanceFeatures(history: History, matches: Evidence["commits"]["matches"]): Feature[] {
  const chances = new Tally();
  for (const { term, lists } of matches) {
    const votes = new Map<FileId, number>();
    let total = 1;
    lists.slice(0, RECENT_USES).forEach((commit, age) => {
      const [files, weight] = [listAt(history.files, commit), 0.5 ** (age / USES_HALF_LIFE)];
      total += weight;
      for (const file of files)
        votes.set(file, (votes.get(file) ?? 0) + weight * Math.min(1, 3 / files.length));
    });
    for (const [file, vote] of votes)
      chances.add(file, (Math.min(1, term.weights[1] ?? 0) * vote) / total, term.written);
  }
  return [
    { name: "wording.best_word", value: (file) => Math.sqrt(chances.most(file)) },
    { name: "wording.all_words", value: (file) => Math.sqrt(chances.sum(file)) },
  ];
}

const sorted = keptWith<History, Kinds[]>();

/**
 * What kind of file a wording asks for, by the repository's own past: "colour" may have led to stylesheets, and
 * "endpoint" to one folder, even where no file holds the word.
 */
export const wordingSignal: DirectSignal = ({ index, commits }) => {
  const { history } = index;
  const matches = commits.matches.filter(({ term }) => (term.weights[1] ?? 0) > 0).slice(0, MAX_WORDS);
  const groupings = sorted(history, () =>
    Object.values(GROUPINGS).map((grouping) => sortFiles(index, grouping)),
  );
  const byKind = Object.keys(GROUPINGS).map((name, at): Feature => {
    const { kindOf, shares } = groupings[at] as Kinds;
    const pasts = matches.map(({ term, lists }) => {
      const votes = new Float64Array(shares.length);
      const latest = lists.slice(0, MAX_COMMITS);
      for (const commit of latest) addVotes(votes, kindOf, listAt(history.files, commit));
      return { votes, total: latest.length + PRIOR_COMMITS, weight: term.weights[1] ?? 0 };
    });
    const liftOf = remembered((kind: number): number =>
      pasts.reduce((sum, { votes, total, weight }) => {
        const usual = shares[kind] ?? 1;
        return sum + weight * Math.log(((votes[kind] ?? 0) + PRIOR_COMMITS * usual) / total / usual);
      }, 0),
    );
    return {
      name: `wording.${name}`,
      value: (file: FileId) => liftOf(kindOf[file] ?? 0) / (2 * Math.sqrt(matches.length || 1)),
    };
  });
  return [...byKind, ...chanceFeatures(history, matches)];
};
