import { createHash } from "node:crypto";
import { listAt, packLists, syntaxOf } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import { extractFacts } from "@firstread/syntax";
import { buildFileGraph } from "../src/index.js";

const MANIFEST = /(?:^|\/)(?:package\.json|Cargo\.toml|go\.mod|pyproject\.toml)$/;
const parsed = new Map();

/** A tree of really parsed files, which records whose facts and references are read. */
export async function makeTree(texts: Record<string, string>) {
  const paths = Object.keys(texts).sort();
  const packages = paths.filter((path) => MANIFEST.test(path)).map((path) => path.replace(/[^/]+$/, ""));
  const files = paths.map((path) => ({
    path,
    ...classifyPath(path),
    package:
      packages
        .filter((folder) => path.startsWith(folder))
        .sort((a, b) => b.length - a.length)[0]
        ?.slice(0, -1) || ".",
    hash: createHash("sha1").update(texts[path]).digest("hex"),
  }));
  const keys = files.map((file) => syntaxOf(file) + file.hash);
  for (const [at, file] of files.entries())
    if (!parsed.has(keys[at])) parsed.set(keys[at], await extractFacts(texts[file.path], syntaxOf(file)));
  const ids = new Map(paths.map((path, file) => [path, file]));
  const factsRead = new Set<string>();
  return {
    files,
    factsRead,
    fileId: (path: string) => ids.get(path),
    readText: (file: number) => texts[paths[file]],
    facts(file: number) {
      factsRead.add(paths[file]);
      return parsed.get(keys[file]);
    },
  };
}

/** A linked tree, with conversions between ids and paths. */
export async function link(texts: Record<string, string>) {
  const tree = await makeTree(texts);
  const graph = await buildFileGraph(tree);
  const id = (path: string) => {
    const file = tree.fileId(path);
    if (file === undefined) throw new Error(`No ${path} in the fixture`);
    return file;
  };
  const path = (file: number) => tree.files[file].path;
  return {
    tree,
    graph,
    id,
    path,
    importsOf: (from: string) => Array.from(listAt(graph.imports, id(from)), path),
    history: (...commits: string[][]) => ({
      files: packLists(commits.map((changed) => changed.map(id))),
      terms: packLists(commits.map(() => [])),
      commitId: String,
    }),
  };
}

/** Files named by `pattern`, with `#` replaced by a number, that all hold the same text. */
export function many(count: number, pattern: string, text: string) {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [pattern.replace("#", String(n)), text]));
}
