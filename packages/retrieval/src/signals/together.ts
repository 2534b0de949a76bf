// An agent finds the first file by itself. These features say what changes with it.
import { type FileId, languageFamily, listAt } from "@firstread/contracts";
import { byPath, folderPieces, namePieces } from "../match/by-path.js";
import { folderOf, moduleName } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import type { Feature } from "../rank/model.js";
import { commitsByFile, tallyCoChanges } from "./history.js";
import { type Leader, pathOf } from "./shared.js";

const TIED_LEADERS = 4;
const RECENT_COMMITS = 12;

const modulePieces = byPath((path) => namePieces(moduleName(path)));
const folderNames = byPath((path) => folderOf(path).split("/"));

function overlap(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  for (const piece of a) if (b.includes(piece)) shared++;
  return shared / Math.sqrt(Math.max(1, a.length * b.length));
}

function sharedStart(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared / Math.max(1, a.length, b.length);
}

/** Each file's ties to the likeliest other file, and to the few likeliest by their chances. */
export function togetherFeatures({ index }: Evidence, ranked: readonly Leader[]): Feature[] {
  const { imports, importedBy } = index.graph;
  const [piecesOf, foldersOf, folderPiecesOf] = [
    modulePieces(index),
    folderNames(index),
    folderPieces(index),
  ];
  const among = (files: Uint32Array): ((file: FileId) => number) => {
    const [set, strength] = [new Set(files), files.length ** -0.25];
    return (file) => (set.has(file) ? strength : 0);
  };
  const ties: Record<string, (leader: FileId) => (file: FileId) => number> = {
    co_change: (file) => tallyCoChanges(index, [{ file, probability: 1 }]).sum,
    lately(leader) {
      const shares = new Map<FileId, number>();
      listAt(commitsByFile(index), leader)
        .subarray(0, RECENT_COMMITS)
        .forEach((commit, age) => {
          const files = listAt(index.history.files, commit);
          for (const file of files)
            shares.set(file, (shares.get(file) ?? 0) + 0.75 ** age / Math.sqrt(files.length));
        });
      return (file) => shares.get(file) ?? 0;
    },
    imported: (leader) => among(listAt(imports, leader)),
    importing: (leader) => among(listAt(importedBy, leader)),
    name: (leader) => (file) => overlap(piecesOf(file), piecesOf(leader)),
    folder_name: (leader) => (file) =>
      Math.max(
        overlap(folderPiecesOf(file), piecesOf(leader)),
        overlap(piecesOf(file), folderPiecesOf(leader)),
      ),
    nearness: (leader) => (file) => sharedStart(foldersOf(file), foldersOf(leader)),
    language: (leader) => (file) =>
      Number(languageFamily(index.files[file]?.language) === languageFamily(index.files[leader]?.language)),
  };
  const leaders = ranked.slice(0, TIED_LEADERS);
  const firstOther = (file: FileId): number => Number(leaders[0]?.file === file);
  const firstPath = (file: FileId): string => pathOf(index, leaders[firstOther(file)]?.file ?? file);
  const reasons: Record<string, (file: FileId) => string> = {
    co_change: (file) => `changes along with ${firstPath(file)}`,
    imported: (file) => `imported by ${firstPath(file)}`,
    importing: (file) => `imports ${firstPath(file)}`,
    name: (file) => `named like ${firstPath(file)}`,
  };
  return Object.entries(ties).flatMap(([kind, tie]): Feature[] => {
    const strengths = leaders.map(({ file }) => tie(file));
    return [
      {
        name: `together.first_${kind}`,
        value: (file) => strengths[firstOther(file)]?.(file) ?? 0,
        explain: reasons[kind],
      },
      {
        name: `together.${kind}`,
        value: (file) =>
          leaders.reduce(
            (sum, leader, at) =>
              leader.file === file ? sum : sum + leader.probability * (strengths[at]?.(file) ?? 0),
            0,
          ),
      },
    ];
  });
}
