import type { FileId, PackedLists, SearchIndex } from "@firstread/contracts";
import { type Card, fitsCard, linksTo, makeCard } from "./card.js";
import { readCards, removeCard, saveCards } from "./store.js";

const MIN_SHARED_COMMITS = 4;
const MIN_SHARED_PART = 0.7;
const LARGEST_COMMIT = 12;
const MAX_PAIRS = 30;
const MIN_IMPORTERS = 10;
const MAX_HUBS = 5;

/** What cards are derived from. */
interface DerivationIndex extends Pick<SearchIndex, "files" | "graph" | "history"> {
  /** Tells a file's imports from the graph's other edges, such as the routes that it names. */
  importsOf?(file: FileId): Uint32Array;
}

interface Fact {
  kind: string;
  paths: string[];
  text: string;
}

function listsOf({ offsets, values }: PackedLists): FileId[][] {
  return [...offsets.subarray(1)].map((end, at) => [...values.subarray(offsets[at], end)]);
}

/** Files that are rarely changed apart. A file and its test are no news. */
function pairs({ files, history }: DerivationIndex): Fact[] {
  const commits = listsOf(history.files)
    .filter((commit) => commit.length <= LARGEST_COMMIT)
    .map((commit) => commit.filter((file) => files[file]?.role !== "test").sort((a, b) => a - b));
  const changes = new Map<FileId, number>();
  const shared = new Map<string, { pair: FileId[]; count: number }>();
  for (const commit of commits) {
    for (const [at, file] of commit.entries()) {
      changes.set(file, (changes.get(file) ?? 0) + 1);
      for (const other of commit.slice(at + 1)) {
        const key = `${file} ${other}`;
        shared.set(key, { pair: [file, other], count: (shared.get(key)?.count ?? 0) + 1 });
      }
    }
  }
  return [...shared.values()]
    .filter(({ pair }) => pair.some((file) => files[file]?.role === "source"))
    .map(({ pair, count }) => ({
      pair,
      count,
      total: pair.reduce((sum, file) => sum + (changes.get(file) ?? 0), -count),
    }))
    .filter(({ count, total }) => count >= MIN_SHARED_COMMITS && count / total >= MIN_SHARED_PART)
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_PAIRS)
    .map(({ pair, count, total }) => {
      const paths = pair.map((file) => files[file]?.path ?? "");
      const text = `${paths.join(" and ")} change together: in ${count} of the ${total} recent commits to either.`;
      return { kind: "pair", paths, text };
    });
}

/** The source files that most others import. */
function hubs({ files, graph, importsOf }: DerivationIndex): Fact[] {
  const isSource = (file: FileId): boolean => files[file]?.role === "source";
  return listsOf(graph.importedBy)
    .map((importers, file) => ({
      file,
      count: importers.filter((other) => isSource(other) && (importsOf?.(other).includes(file) ?? true))
        .length,
    }))
    .filter(({ file, count }) => isSource(file) && count >= MIN_IMPORTERS)
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_HUBS)
    .map(({ file, count }) => {
      const path = files[file]?.path ?? "";
      return {
        kind: "hub",
        paths: [path],
        text: `${count} source files import ${path}, so keep its interface stable.`,
      };
    });
}

/** Replaces the derived cards with what history and imports show now. One that the user has reviewed stays as it is. */
export function deriveCards(repositoryFolder: string, index: DerivationIndex): Card[] {
  const stored = readCards(repositoryFolder).cards;
  const reviewed = new Set(stored.filter(({ review }) => review !== "derived").map(({ id }) => id));
  const cards = [...pairs(index), ...hubs(index)]
    .filter(({ text }) => fitsCard(text))
    .map(({ kind, paths, text }) =>
      makeCard("derived", text, linksTo(index.files, paths), [kind, ...paths].join("\0")),
    )
    .filter(({ id }) => !reviewed.has(id));
  for (const old of stored) {
    if (old.review === "derived" && !cards.some(({ id }) => id === old.id)) removeCard(repositoryFolder, old);
  }
  saveCards(repositoryFolder, cards);
  return cards;
}
