import { type FileId, InputError, type RelatedOptions, type RepoIndex } from "@firstread/contracts";
import { toRepoPath } from "../repo-path.js";
import { filesAt, findFiles, similarPaths, skippedPathError, suggest } from "./find-paths.js";
import { usesOf } from "./references.js";
import { findSymbols, type SymbolId, similarSymbols, unknownSymbolError } from "./symbols.js";

/** Whole files, and definitions. */
interface Start {
  files: FileId[];
  symbols: SymbolId[];
  /** The name that was asked for. Without symbols it is one that nothing defines, such as a key. */
  name?: string;
}

function isWritten(index: RepoIndex, name: string): boolean {
  return (
    !/^[A-Z]\w*[a-z]\w*(?:\.|::|#)/.test(name) &&
    usesOf(index, name, []).uses.some(({ kind }) => kind !== "comment" && kind !== "text")
  );
}

function fromPathAndSymbol(index: RepoIndex, path: string | undefined, symbol: string | undefined): Start {
  if (!symbol) return { files: path ? findFiles(index, path) : [], symbols: [] };
  const scope = path ? findFiles(index, path) : [...index.files.keys()];
  const symbols = findSymbols(index, symbol, scope);
  if (symbols.length > 0 || (!path && isWritten(index, symbol))) return { files: [], symbols, name: symbol };
  throw unknownSymbolError(
    symbol,
    similarSymbols(index, symbol, scope),
    path ? toRepoPath(index, path) : undefined,
  );
}

function fromEither(index: RepoIndex, typed: string): Start {
  if (typed.includes("/")) return fromPathAndSymbol(index, typed, undefined);
  const path = toRepoPath(index, typed);
  const files = filesAt(index, path);
  if (files.length > 0) return { files, symbols: [] };
  const symbols = findSymbols(index, typed, [...index.files.keys()]);
  if (symbols.length > 0) return { files: [], symbols, name: typed };
  const paths = similarPaths(index, path);
  if (paths.length === 0 && !skippedPathError(index, path) && isWritten(index, typed))
    return { files: [], symbols, name: typed };
  const matches = paths.length > 0 ? paths : similarSymbols(index, typed, index.files.keys());
  const advice = suggest(matches, "Try a search, which also finds rough names.");
  throw (
    skippedPathError(index, path) ??
    new InputError("unknown_path_or_symbol", `Found no file, folder or definition called ${typed}. ${advice}`)
  );
}

/** What the options name. Throws an `InputError` with close matches for an unknown path or symbol. */
export function findStart(index: RepoIndex, options: RelatedOptions): Start {
  const { path, symbol, pathOrSymbol, includeCurrentDiff } = options;
  const { files, symbols, name } =
    pathOrSymbol && !path && !symbol
      ? fromEither(index, pathOrSymbol)
      : fromPathAndSymbol(index, path || (symbol && pathOrSymbol), symbol || pathOrSymbol);
  const changed = includeCurrentDiff
    ? index.changes.flatMap((change) => index.fileId(change.path) ?? [])
    : [];
  return { files: [...files, ...changed], symbols, name };
}
