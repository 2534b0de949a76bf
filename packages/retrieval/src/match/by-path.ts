// What a file's path alone decides is worked out once, and kept for as long as the tree has the same paths.
import type { FileId, PackedLists, SearchIndex } from "@firstread/contracts";
import { keptWith, remembered } from "../remember.js";
import { foldName, readWords, wordRuns } from "../text/tokenize.js";
import { baseName, folderOf, moduleName, stemOf } from "./corpus.js";

/** Turns a function of a path into one of an index's files. */
export function byPath<Value>(
  compute: (path: string) => Value,
): (index: SearchIndex) => (file: FileId) => Value {
  const kept = keptWith<PackedLists, (Value | undefined)[]>();
  return ({ pathTerms, files }) => {
    const values = kept(pathTerms, () => new Array(files.length).fill(undefined));
    return (file) => {
      values[file] ??= compute(files[file]?.path ?? "");
      return values[file];
    };
  };
}

/** The pieces of a name, without the whole. */
export const namePieces = remembered(
  (name: string): string[] =>
    wordRuns(name)
      .flatMap(readWords)
      .flatMap(({ terms }) => (terms.length > 1 ? terms.slice(0, -1) : terms)),
  20_000,
);

export const folders = byPath(folderOf);
export const moduleNames = byPath(moduleName);
export const foldedStems = byPath((path) => foldName(stemOf(path)));
/** The pieces of the name of the folder that holds a file. */
export const folderPieces = byPath((path) => namePieces(baseName(folderOf(path))));
