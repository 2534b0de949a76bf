import { type FileGraph, type FileId, type Import, listAt, type SourceTree } from "@firstread/contracts";
import { folderOf, joinPath, moduleNameOf, segmentsOf } from "./paths.js";

/** What a local name was imported as. */
export interface Binding {
  entry: Import;
  /** The name in the other module; undefined when the module itself is bound. */
  name?: string;
}

/** The import that gives a file a local name. */
export function findBinding(imports: readonly Import[], local: string): Binding | undefined {
  for (const entry of imports) {
    const named = entry.names.find(({ name, alias }) => (alias ?? name) === local);
    if (named) return named.name === "*" ? { entry } : { entry, name: named.name };
    if (entry.alias === local) return { entry };
    if (entry.alias === undefined && entry.names.length === 0 && entry.specifier.includes(local)) {
      const segments = segmentsOf(entry.specifier.replace(/\/v\d+$/, ""));
      const isPath = entry.specifier.includes("/");
      if (segments.at(-1) === local || (!isPath && segments[0] === local)) return { entry };
    }
  }
  return undefined;
}

/**
 * A file's dependencies, those whose paths look most like the module first. The graph keeps no record of which
 * import made an edge, and this recovers it without loading a resolver.
 */
export function dependenciesLike(
  tree: SourceTree,
  graph: FileGraph,
  file: FileId,
  module: string,
): { file: FileId; score: number }[] {
  const folder = folderOf(tree.files[file]?.path ?? "");
  const written = module.replace(/\.[cm]?[jt]sx?$|\.(?:vue|svelte|astro|dart|zig)$/, "");
  const exact = /^\.\.?(?:\/|$)/.test(written) ? joinPath(folder, written) : undefined;
  const words = segmentsOf(exact ?? written).map((word) => word.replaceAll("-", "_"));
  const scoreOf = (path: string): number => {
    const bare = path.replace(/(?:\.d)?\.\w+$/, "");
    if (exact !== undefined && (bare === exact || bare === joinPath(exact, "index"))) return 100;
    const segments = path.replaceAll("-", "_").split("/");
    const named = moduleNameOf(path).replaceAll("-", "_") === words.at(-1) ? 3 : 0;
    const inside = segments.includes(words.at(-1) ?? "") ? 1 : 0;
    return named + inside + words.filter((word) => segments.includes(word)).length;
  };
  return Array.from(listAt(graph.imports, file), (other) => ({
    file: other,
    score: scoreOf(tree.files[other]?.path ?? ""),
  })).sort((left, right) => right.score - left.score);
}

const DEFAULT_EXPORT =
  /^(?:export default|export =|module\.exports =|exports = module\.exports =) (?:(?:async|abstract|function\*?|class|new) )*(?!(?:async|function|class|extends)\b)([\w$]+)/m;

/** The name of the symbol that a script exports by default. The facts do not mark it, so this reads the text. */
export function defaultExportName(tree: SourceTree, file: FileId): string {
  return DEFAULT_EXPORT.exec(tree.readText(file) ?? "")?.[1] ?? "default";
}

/** The names in a script's `export { a as b }`, which has no source and so is not among its imports. */
export function renamedExports(tree: SourceTree, file: FileId): { name: string; alias: string }[] {
  const lists = tree.readText(file)?.match(/^export (?:type )?\{[^{}]*\}(?!\s*from)/gm) ?? [];
  return Array.from(lists.join().matchAll(/([\w$]+) as ([\w$]+)/g), ([, name = "", alias = ""]) => ({
    name,
    alias,
  }));
}
