import { readFileSync, realpathSync, rmdirSync, rmSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Diagnostic, InputError, type RepoIndex } from "@firstread/contracts";
import { applyOverlays, createOverlay, readEdges } from "@firstread/graph/internal/overlays";
import { REVIEW_GRAPH_PATH } from "../evidence.js";
import type { Place } from "../place.js";
import { IMPORT_LIMITS, loadReviewNames } from "./review-names.js";
import { LISTED_PATHS } from "./stale.js";
import {
  overlayFile,
  overlaysFolder,
  readOverlay,
  readOverlays,
  type StoredOverlay,
  writeOverlay,
} from "./stored.js";

/** One overlay, as it stands against today's files. */
export interface OverlaySummary {
  name: string;
  format: "scip" | "edge-list" | "code-review-graph";
  files: number;
  edges: number;
  /** How many of its current edges Firstread does not find by itself. */
  newEdges: number;
  /** How many of its files have changed or gone since the import. */
  staleFiles: number;
}

/** The overlays that a call imported or listed. */
export interface OverlaysResult {
  schemaVersion: 1;
  overlays: OverlaySummary[];
  diagnostics: Diagnostic[];
}

/** Files that were written together, as by a checkout, differ in time by up to this much. */
const CLOCK_SLACK_MS = 2000;

function summarize(index: RepoIndex, overlay: StoredOverlay): OverlaySummary {
  const { graph, stalePaths } = applyOverlays(index, index.graph, [overlay]);
  return {
    name: overlay.name,
    format: overlay.format,
    files: overlay.files.length,
    edges: overlay.files.reduce((sum, { uses }) => sum + uses.length, 0),
    newEdges: graph.imports.values.length - index.graph.imports.values.length,
    staleFiles: stalePaths[0]?.length ?? 0,
  };
}

function warning(code: string, paths: string[], message: string): Diagnostic[] {
  return paths.length > 0
    ? [{ code, severity: "warning", message, paths: paths.slice(0, LISTED_PATHS) }]
    : [];
}

/** Finds the file to import, before any indexing is spent on it. */
export function findSource(typed: string): { path: string; stats: Stats } {
  let stats: Stats | undefined;
  try {
    stats = statSync(typed);
  } catch {
    throw new InputError("path_not_found", `There is no ${typed}. Pass a SCIP index or a JSON edge list.`);
  }
  if (!stats.isFile())
    throw new InputError("bad_overlay", `${typed} is not a file. Pass a SCIP index or a JSON edge list.`);
  if (stats.size > IMPORT_LIMITS.bytes)
    throw new InputError(
      "bad_overlay",
      `${typed} is over 1.5 GB. Index each package apart, and import those.`,
    );
  return { path: join(realpathSync(dirname(resolve(typed))), basename(typed)), stats };
}

async function importReviewGraph(place: Place, index: RepoIndex): Promise<OverlaysResult> {
  const graph = await loadReviewNames(place, index, IMPORT_LIMITS);
  if ("code" in graph) throw new InputError(graph.code, `${graph.message} Run \`code-review-graph build\`.`);
  const counts = { files: graph.files.length, edges: 0, newEdges: 0, staleFiles: 0 };
  const overlays = [{ name: REVIEW_GRAPH_PATH, format: "code-review-graph" as const, ...counts }];
  return { schemaVersion: 1, overlays, diagnostics: [] };
}

/** Keeps a file's edges under a name, by default its path. It replaces an earlier overlay of that name. */
export async function importOverlay(
  place: Place,
  index: RepoIndex,
  { path, stats }: ReturnType<typeof findSource>,
  givenName: string | undefined,
): Promise<OverlaysResult> {
  const { root } = place;
  const inside = relative(root, path).split(sep).join("/");
  if (inside === REVIEW_GRAPH_PATH) return importReviewGraph(place, index);
  const name = givenName ?? (inside.startsWith("../") || isAbsolute(inside) ? path : inside);
  const folder = overlaysFolder(root);
  if (readOverlay(overlayFile(folder, name)) === "newer") {
    throw new InputError(
      "newer_format",
      `The overlay ${name} was written by a newer Firstread. Upgrade Firstread, or choose another name.`,
    );
  }

  const source = await readEdges(readFileSync(path));
  const { overlay, unknownPaths } = createOverlay(index, source, { root, bases: [root, dirname(path)] });
  if (overlay.files.length === 0) {
    const cause = unknownPaths[0] ? `; ${unknownPaths[0]} is not an indexed file` : "";
    throw new InputError(
      "overlay_empty",
      `No edge in ${basename(path)} joins two files of this repository${cause}. Make it from this repository, with paths relative to the root.`,
    );
  }
  const stored = { name, format: source.format, ...overlay };
  writeOverlay(folder, stored);

  const edited = overlay.files
    .map((file) => file.path)
    .filter(
      (file) =>
        (statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) >
        stats.mtimeMs + CLOCK_SLACK_MS,
    );
  const diagnostics = [
    ...warning(
      "overlay_unknown_paths",
      unknownPaths,
      `Edges are left out for paths that are not indexed files: ${unknownPaths.length}, such as ${unknownPaths[0]}. \`firstread files\` lists what is indexed.`,
    ),
    ...warning(
      "overlay_stale",
      edited,
      `Some files are newer than ${basename(path)}: ${edited.length}, such as ${edited[0]}. If they were edited, make it again.`,
    ),
  ];
  return { schemaVersion: 1, overlays: [summarize(index, stored)], diagnostics };
}

/** The imported overlays, by name. */
export function listOverlays(index: RepoIndex): OverlaysResult {
  const { overlays, diagnostics } = readOverlays(overlaysFolder(index.root));
  const summaries = overlays.map((overlay) => summarize(index, overlay));
  return { schemaVersion: 1, overlays: summaries.sort((a, b) => (a.name < b.name ? -1 : 1)), diagnostics };
}

/** Forgets an imported overlay. */
export function removeOverlay(root: string, name: string): void {
  const folder = overlaysFolder(root);
  const file = overlayFile(folder, name);
  if (readOverlay(file) === undefined) {
    throw new InputError(
      "overlay_not_found",
      `There is no overlay ${name}. \`firstread graph list\` shows the names.`,
    );
  }
  rmSync(file, { force: true });
  try {
    // Without the folder, queries load no overlay code.
    rmdirSync(folder);
  } catch {}
}
