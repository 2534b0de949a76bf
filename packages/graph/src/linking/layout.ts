import type { FileId, InventoryFile, PackedLists, SourceTree } from "@firstread/contracts";
import { append, memoize } from "../collections.js";
import { nameOf, sharedDepth } from "../paths.js";

/** A tree with the look-ups that resolvers share. Each table is built on first use. */
export interface Layout {
  tree: SourceTree;
  pathOf(file: FileId): string;
  /** A table that only the files' paths, languages and roles decide. In an index, it outlives edits. */
  fixed<Table>(name: string, make: () => Table): Table;
  /** Every file whose last segment is this name. */
  filesNamed(name: string): readonly FileId[];
  /** The files with this {@link hostLanguage}. */
  filesIn(language: string): readonly FileId[];
  /** The candidate that shares most folders with `from`; among equals, one outside tests, then the first. */
  nearest(from: FileId, candidates: readonly FileId[]): FileId | undefined;
}

/** The language of the code in a file, which for a template is that of its framework. */
export function hostLanguage(file: InventoryFile | undefined): string {
  if (file?.language !== "template") return file?.language ?? "";
  if (file.path.endsWith(".erb")) return "ruby";
  return file.path.endsWith("eex") ? "elixir" : file.path.endsWith(".php") ? "php" : "template";
}

/** By an index's `pathTerms`, which an edit leaves the same. */
const keptTables = new WeakMap<PackedLists, Map<string, unknown>>();

/** Wraps a tree for the resolvers. */
export function createLayout(tree: SourceTree & { pathTerms?: PackedLists }): Layout {
  const tables = (tree.pathTerms && keptTables.get(tree.pathTerms)) ?? new Map<string, unknown>();
  if (tree.pathTerms) keptTables.set(tree.pathTerms, tables);
  function fixed<Table>(name: string, make: () => Table): Table {
    if (!tables.has(name)) tables.set(name, make());
    return tables.get(name) as Table;
  }
  const pathOf = (file: FileId): string => tree.files[file]?.path ?? "";
  const byName = (): Map<string, FileId[]> => {
    const files = new Map<string, FileId[]>();
    for (let file = 0; file < tree.files.length; file++) append(files, nameOf(pathOf(file)), file);
    return files;
  };
  return {
    tree,
    pathOf,
    fixed,
    filesNamed: (name) => fixed("names", byName).get(name) ?? [],
    filesIn: memoize((language: string) =>
      fixed(`files in ${language}`, () => {
        const files: FileId[] = [];
        for (let file = 0; file < tree.files.length; file++)
          if (hostLanguage(tree.files[file]) === language) files.push(file);
        return files;
      }),
    ),
    nearest(from, candidates) {
      if (candidates.length < 2) return candidates[0];
      const closeness = (file: FileId): number =>
        2 * sharedDepth(pathOf(from), pathOf(file)) + (tree.files[file]?.role === "test" ? 0 : 1);
      return candidates.reduce((best, file) => (closeness(file) > closeness(best) ? file : best));
    },
  };
}
