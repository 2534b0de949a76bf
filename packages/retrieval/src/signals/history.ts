import { type History, invertLists, listAt, type PackedLists, type SearchIndex } from "@firstread/contracts";
import { rarityOf } from "../match/bm25.js";
import { folders } from "../match/by-path.js";
import type { SimilarCommit } from "../match/commits.js";
import type { Evidence } from "../match/evidence.js";
import { scratchArray } from "../match/scratch.js";
import type { Feature } from "../rank/model.js";
import { keptWith, remembered } from "../remember.js";
import { type DirectSignal, type Leader, pathOf, type SpreadSignal, Tally } from "./shared.js";

const inverted = keptWith<History, PackedLists>();

/** For each file, the commits that changed it, newest first. */
export function commitsByFile({ history, files }: SearchIndex): PackedLists {
  return inverted(history, () => invertLists(history.files, files.length));
}

function tallySimilar(history: History, similar: readonly SimilarCommit[]): Tally<number> {
  const tally = new Tally<number>();
  for (const { commit, likeness } of similar) {
    const files = listAt(history.files, commit);
    for (const file of files) tally.add(file, likeness ** 2 / Math.sqrt(files.length), commit);
  }
  return tally;
}

/** Treats each file as the document made of its commits' messages, and scores that. */
function messageScores({ index, corpus, commits: { matches } }: Evidence): [Float32Array, Float32Array] {
  const { offsets, values } = index.history.files;
  const byFile = commitsByFile(index);
  const all = scratchArray(Float32Array, corpus.fileCount);
  const title = scratchArray(Float32Array, corpus.fileCount);
  const counts = scratchArray(Float32Array, corpus.fileCount);
  for (const { term, lists } of matches) {
    const rarity = rarityOf(lists.length, offsets.length - 1);
    if (rarity < 2) continue;
    const touched: number[] = [];
    for (const commit of lists) {
      const [start, end] = [offsets[commit] ?? 0, offsets[commit + 1] ?? 0];
      for (let at = start; at < end; at++) {
        const file = values[at] ?? 0;
        if (counts[file] === 0) touched.push(file);
        counts[file] = (counts[file] ?? 0) + 1 / Math.sqrt(end - start);
      }
    }
    for (const file of touched) {
      const commits = (byFile.offsets[file + 1] ?? 0) - (byFile.offsets[file] ?? 0);
      const count = counts[file] ?? 0;
      const strength = (rarity * count) / (count + 0.6 + commits / 40);
      all[file] = (all[file] ?? 0) + strength * (term.weights[0] ?? 0);
      title[file] = (title[file] ?? 0) + strength * (term.weights[1] ?? 0);
      counts[file] = 0;
    }
  }
  return [all, title];
}

/** Files that earlier commits with similar messages changed. */
export const historySignal: DirectSignal = (evidence) => {
  const { history } = evidence.index;
  const messages = messageScores(evidence);
  return (["all", "title"] as const).flatMap((viewName, view): Feature[] => {
    const similar = tallySimilar(history, evidence.commits[viewName]);
    return [
      {
        name: `history.similar_${viewName}`,
        relative: true,
        value: similar.sum,
        explain: similar.explain(
          (commit) => `changed by similar commit ${history.commitId(commit).slice(0, 9)}`,
        ),
      },
      { name: `history.best_${viewName}`, value: similar.most },
      { name: `history.absolute_${viewName}`, value: (file) => Math.sqrt(messages[view]?.[file] ?? 0) / 4 },
      { name: `history.messages_${viewName}`, relative: true, value: (file) => messages[view]?.[file] ?? 0 },
    ];
  });
};

const FOLLOWED_COMMITS = 200;

/**
 * Files of the latest commits that share the title's words. Unlike the best of the similar commits, which is best
 * however loosely it fits, these count by how much of the title they hold.
 */
export const followUpSignal: DirectSignal = ({ index: { history }, commits, words }) => {
  const rarities = new Map(words.terms.map(({ term, rarity }) => [term, rarity]));
  const commitCount = history.files.offsets.length - 1;
  const shares = new Float32Array(Math.min(commitCount, FOLLOWED_COMMITS));
  let total = Number.MIN_VALUE;
  for (const [term, rarity] of rarities) total += (term.weights[1] ?? 0) * Math.min(rarity, 4);
  for (const { term, lists } of commits.matches) {
    const amount =
      ((term.weights[1] ?? 0) * Math.min(rarityOf(lists.length, commitCount), 4)) / Math.max(total, 4);
    for (const commit of amount > 0 ? lists : [])
      if (commit < shares.length) (shares[commit] as number) += amount;
  }
  const tally = new Tally<number>();
  shares.forEach((share, commit) => {
    const files = share > 0 ? listAt(history.files, commit) : [];
    for (const file of files)
      tally.add(file, (Math.min(1, share) * 0.5 ** (commit / 40)) / files.length ** 0.25, commit);
  });
  return [{ name: "history.follow_up", value: tally.most }];
};

const LATEST_COMMITS = 60;

/** Files in the folders of similar commits and of the latest ones. A young file has no past of its own. */
export const folderHistorySignal: DirectSignal = ({ index, commits }) => {
  const folderAt = folders(index);
  const latest = Array.from(
    { length: Math.min(LATEST_COMMITS, index.history.files.offsets.length - 1) },
    (_, commit) => ({ commit, likeness: 0.5 ** (commit / 40) }),
  );
  return Object.entries({ "history.folder": commits.title, "churn.folder": latest }).map(
    ([name, similar]) => {
      const best = new Map<string, number>();
      for (const { commit, likeness } of similar) {
        const changed = new Set<string>();
        for (const file of listAt(index.history.files, commit)) changed.add(folderAt(file));
        for (const folder of changed)
          best.set(folder, Math.max(best.get(folder) ?? 0, likeness ** 2 / Math.sqrt(changed.size)));
      }
      return { name, value: (file) => best.get(folderAt(file)) ?? 0 };
    },
  );
};

const churnFeatures = keptWith<History, Feature[]>();

/** How often, and how lately, a file changes. */
export const churnSignal: DirectSignal = ({ index }) =>
  churnFeatures(index.history, () => measureChurn(index));

function measureChurn(index: SearchIndex): Feature[] {
  const byFile = commitsByFile(index);
  const { offsets } = index.history.files;
  const churn = (halfLife: number, isFocused: boolean) =>
    remembered((file: number): number => {
      let sum = 0;
      for (const commit of listAt(byFile, file)) {
        sum +=
          0.5 ** (commit / halfLife) / (isFocused ? (offsets[commit + 1] ?? 0) - (offsets[commit] ?? 0) : 1);
      }
      return Math.log1p(isFocused ? 4 * sum : sum);
    });
  return [
    { name: "churn.last", value: churn(3, true) },
    { name: "churn.young", value: (file) => 0.5 ** ((listAt(byFile, file).at(-1) ?? 1000) / 30) },
    { name: "churn.idle", value: (file) => Math.log1p(listAt(byFile, file)[0] ?? offsets.length) / 6 },
    { name: "churn.latest", relative: true, value: churn(20, false) },
    { name: "churn.recent", relative: true, value: churn(300, false) },
    { name: "churn.focused", relative: true, value: churn(1000, true) },
    { name: "churn.total", relative: true, value: (file) => Math.log1p(listAt(byFile, file).length) },
  ];
}

/** How much each other file has changed along with one, and how much that one has changed at all. */
interface CoChanges {
  files: number[];
  weights: number[];
  total: number;
}

const REMEMBERED_CO_CHANGES = 500;
const coChanges = keptWith<History, (file: number) => CoChanges>();

function countCoChanges(history: History, commits: Uint32Array, own: number): CoChanges {
  const together = new Map<number, number>();
  let total = 1;
  for (const commit of commits) {
    const files = listAt(history.files, commit);
    const weight = 0.5 ** (commit / 2000) * Math.min(1, 6 / files.length);
    total += weight;
    for (const file of files) if (file !== own) together.set(file, (together.get(file) ?? 0) + weight);
  }
  return { files: [...together.keys()], weights: [...together.values()], total };
}

/** For each file, the chance that it changes along with one of the leaders, by their past. */
export function tallyCoChanges(index: SearchIndex, leaders: readonly Leader[]): Tally<number> {
  const { history } = index;
  const byFile = commitsByFile(index);
  const coChangesOf = coChanges(history, () =>
    remembered((file) => countCoChanges(history, listAt(byFile, file), file), REMEMBERED_CO_CHANGES),
  );
  const tally = new Tally<number>();
  for (const leader of leaders) {
    const { files, weights, total } = coChangesOf(leader.file);
    files.forEach((file, at) => {
      tally.add(file, (leader.probability * (weights[at] as number)) / total, leader.file);
    });
  }
  return tally;
}

/** Files that change along with the leading files and the best-matching tests. */
export const coChangeSignal: SpreadSignal = ({ index }, leads) =>
  (["files", "tests"] as const).map((kind) => {
    const tally = tallyCoChanges(index, leads[kind]);
    return {
      name: `co_change.${kind}`,
      value: (file) => Math.sqrt(tally.sum(file)),
      explain: tally.explain((leader) => `changes along with ${pathOf(index, leader)}`),
    };
  });
