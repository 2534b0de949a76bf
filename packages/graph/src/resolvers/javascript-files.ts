import type { FileId, SourceTree } from "@firstread/contracts";
import { firstOf } from "../collections.js";
import { below } from "../paths.js";

const EXTENSIONS = [
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".mts",
  ".cts",
  ".mjs",
  ".cjs",
  ".vue",
  ".svelte",
  ".astro",
  ".d.ts",
  ".json",
];
const SOURCES_OF: Record<string, string[]> = {
  js: [".ts", ".tsx", ".jsx", ".d.ts"],
  jsx: [".tsx"],
  mjs: [".mts", ".d.mts"],
  cjs: [".cts", ".d.cts"],
};

/** The file that a path names: itself, the TypeScript that compiles to it, or itself with an extension. */
export function findFile(tree: SourceTree, path: string): FileId | undefined {
  const [, stem, extension = ""] = /^(.*)\.(jsx?|[cm]js)$/.exec(path) ?? [];
  return (
    tree.fileId(path) ??
    firstOf(SOURCES_OF[extension] ?? [], (source) => tree.fileId(stem + source)) ??
    firstOf(EXTENSIONS, (ending) => tree.fileId(path + ending))
  );
}

/** What TypeScript takes a path with a JavaScript extension for, even where that file exists. */
export function findTypeScriptFor(tree: SourceTree, path: string): FileId | undefined {
  const [, stem, extension = ""] = /^(.*)\.(jsx?|[cm]js)$/.exec(path) ?? [];
  return firstOf(SOURCES_OF[extension] ?? [], (source) =>
    /^\.[cm]?ts/.test(source) ? tree.fileId(stem + source) : undefined,
  );
}

/** {@link findFile}, or else the folder's index file. */
export function findFileOrIndex(tree: SourceTree, path: string): FileId | undefined {
  return findFile(tree, path) ?? findFile(tree, below(path, "index"));
}

const BUILT_ENDING = /(?:\.(?:d|esm|cjs|umd|min|es|modern|module))*\.[cm]?[jt]sx?$/;
const OUTPUT_FOLDER = /^(?:dist|build|lib|out|esm?|cjs|types)(?:[-_.].*)?$/;

/** The source of a package's file that may exist only after a build, as `dist/esm/a.mjs` does for `src/a.ts`. */
export function findSourceOf(tree: SourceTree, folder: string, built: string): FileId | undefined {
  const present = findFileOrIndex(tree, below(folder, built));
  if (present !== undefined) return present;
  const segments = built.replace(BUILT_ENDING, "").split("/");
  for (let dropped = 0; dropped < segments.length; dropped++) {
    const rest = segments.slice(dropped).join("/");
    const source = firstOf(["src", "source", "lib", ""], (root) =>
      findFileOrIndex(tree, below(below(folder, root), rest)),
    );
    if (source !== undefined || !OUTPUT_FOLDER.test(segments[0] ?? "")) return source;
  }
  return undefined;
}

/** The value for a specifier among keys that may hold one `*`, with what the `*` matched. The longest prefix wins. */
export function matchPattern(
  patterns: Record<string, unknown>,
  specifier: string,
): { value: unknown; star: string } | undefined {
  if (Object.hasOwn(patterns, specifier)) return { value: patterns[specifier], star: "" };
  let best: { value: unknown; star: string; prefix: number } | undefined;
  for (const [key, value] of Object.entries(patterns)) {
    const prefix = key.indexOf("*");
    if (prefix < 0 || specifier.length < key.length - 1) continue;
    if (!specifier.startsWith(key.slice(0, prefix)) || !specifier.endsWith(key.slice(prefix + 1))) continue;
    const star = specifier.slice(prefix, specifier.length - (key.length - prefix - 1));
    if (!best || prefix > best.prefix || (prefix === best.prefix && star.length < best.star.length))
      best = { value, star, prefix };
  }
  return best;
}
