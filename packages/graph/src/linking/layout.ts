import type { FileId, InventoryFile, SourceTree } from "@firstread/contracts";
import { append, memoize, once } from "../collections.js";
import { nameOf, sharedDepth } from "../paths.js";

/** A tree with the look-ups that resolvers share. Each table is built on first use. */
export interface Layout {
  tree: SourceTree;
  pathOf(file: FileId): string;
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

/** Wraps a tree for the resolvers. */
export function createLayout(tree: SourceTree): Layout {
  const pathOf = (file: FileId): string => tree.files[file]?.path ?? "";
  const byName = once(() => {
    const files = new Map<string, FileId[]>();
    for (let file = 0; file < tree.files.length; file++) append(files, nameOf(pathOf(file)), file);
    return files;
  });
  return {
    tree,
    pathOf,
    filesNamed: (name) => byName().get(name) ?? [],
    filesIn: memoize((language: string) => {
      const files: FileId[] = [];
      for (let file = 0; file < tree.files.length; file++)
        if (hostLanguage(tree.files[file]) === language) files.push(file);
      return files;
    }),
    nearest(from, candidates) {
      if (candidates.length < 2) return candidates[0];
      const closeness = (file: FileId): number =>
        2 * sharedDepth(pathOf(from), pathOf(file)) + (tree.files[file]?.role === "test" ? 0 : 1);
      return candidates.reduce((best, file) => (closeness(file) > closeness(best) ? file : best));
    },
  };
}
