import {
  type FileGraph,
  type FileId,
  type SourceTree,
  type TextIndex,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import { explore, type Neighborhood } from "./explore.js";
import { linkAll, relink } from "./linking/link.js";
import { type GraphSummary, summarize } from "./summary.js";

/** Resolves every file's imports the way its language does. The same tree always gives the same graph. */
export async function buildFileGraph(tree: SourceTree): Promise<FileGraph> {
  return linkAll(tree);
}

/**
 * What {@link buildFileGraph} would give for `after`, from the graph of `before`. An edit relinks only the
 * files that it can affect; a new or removed file or a changed manifest relinks everything.
 * `before.readText` is never called. With the `text` of an index, `after` is asked only for files that share a key.
 * @param filesWith Gives at least the files of `after` whose text holds a name, or undefined if it cannot tell.
 * With it, importers that never write a changed name are not linked again.
 */
export async function updateFileGraph(
  graph: FileGraph,
  before: SourceTree,
  after: SourceTree & { text?: TextIndex },
  filesWith?: (name: string) => ReadonlySet<FileId> | undefined,
): Promise<FileGraph> {
  return relink(graph, before, after, filesWith);
}

/** The seeds and up to `limit` other files within `depth` edges of them, in either direction. */
export async function exploreGraph(
  tree: SourceTree,
  graph: FileGraph,
  seeds: readonly FileId[],
  bounds: { depth: number; limit: number },
): Promise<Neighborhood> {
  warnOfUnknownOptions("exploreGraph", bounds, { depth: true, limit: true });
  return explore(tree, graph, seeds, bounds);
}

/** The shape of the code outside tests. `limit` bounds each list. */
export async function summarizeGraph(
  tree: SourceTree,
  graph: FileGraph,
  options: { limit?: number } = {},
): Promise<GraphSummary> {
  warnOfUnknownOptions("summarizeGraph", options, { limit: true });
  const { limit = 20 } = options;
  return summarize(tree, graph, limit);
}
