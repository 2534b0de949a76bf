import type { FileGraph, FileId, SourceTree } from "@firstread/contracts";
import { stronglyConnectedComponents } from "graphology-components";
import { pagerank } from "graphology-metrics/centrality/index.js";
import { byScore, lengthAt } from "./collections.js";
import { toGraphology } from "./graphology.js";
import { createImportLinker } from "./linking/link.js";
import { folderOf } from "./paths.js";

/** The shape of a repository's code outside tests. Every list is largest first. */
export interface GraphSummary {
  /** `score` is the file's PageRank; `importers` counts the files outside tests that import it. */
  centralFiles: { file: FileId; score: number; importers: number }[];
  /** Dependencies between package folders, with the number of edges behind each. */
  packageDependencies: { from: string; to: string; imports: number }[];
  /** Groups of files in which each one leads to every other. */
  cycles: FileId[][];
}

/** Modules and their parents, and headers and their implementations, always lead to each other. */
const CYCLIC_BY_DESIGN = new Set(["rust", "c", "cpp", "objective-c", "swift"]);
/** Here the files of one folder use each other without importing anything. */
const FOLDER_IS_MODULE = new Set(["go", "java", "kotlin", "csharp", "php", "ruby", "scala", "terraform"]);

/** Summarises the graph, with at most `limit` entries in each list. */
export function summarize(tree: SourceTree, graph: FileGraph, limit: number): GraphSummary {
  const files = tree.files.flatMap(({ role }, file) =>
    role !== "test" && lengthAt(graph.imports, file) + lengthAt(graph.importedBy, file) > 0 ? [file] : [],
  );
  const code = toGraphology(graph, files);
  if (code.size === 0) return { centralFiles: [], packageDependencies: [], cycles: [] };

  const centralFiles = Object.entries(pagerank(code, { getEdgeWeight: null, maxIterations: 200 }))
    .map(([node, score]) => ({ file: Number(node), score, importers: code.inDegree(node) }))
    .filter(({ importers }) => importers > 0)
    .sort(byScore);

  const dependencies = new Map<string, GraphSummary["packageDependencies"][number]>();
  code.forEachEdge((_edge, _attributes, source, target) => {
    const [from = ".", to = "."] = [source, target].map((node) => tree.files[Number(node)]?.package);
    const key = `${from}\0${to}`;
    if (from !== to) dependencies.set(key, { from, to, imports: (dependencies.get(key)?.imports ?? 0) + 1 });
  });

  const importsOf = createImportLinker(tree);
  const isImport = (from: FileId, to: FileId): boolean => {
    const { language = "", path = "" } = tree.files[from] ?? {};
    // A route leads to a page that links back to it, and that is no fault.
    if (CYCLIC_BY_DESIGN.has(language) || !importsOf(from).includes(to)) return false;
    return !FOLDER_IS_MODULE.has(language) || folderOf(path) !== folderOf(tree.files[to]?.path ?? "");
  };
  const cycles = stronglyConnectedComponents(toGraphology(graph, files, isImport))
    .filter((group) => group.length > 1)
    .map((group) => group.map(Number).sort((left, right) => left - right))
    .sort((left, right) => right.length - left.length || (left[0] ?? 0) - (right[0] ?? 0));

  return {
    centralFiles: centralFiles.slice(0, limit),
    packageDependencies: [...dependencies.values()].sort((a, b) => b.imports - a.imports).slice(0, limit),
    cycles: cycles.slice(0, limit),
  };
}
