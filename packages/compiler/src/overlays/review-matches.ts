import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic, FileId, RepoIndex } from "@firstread/contracts";
import { toFsPath } from "@firstread/inventory";
import { type Boost, tokenize } from "@firstread/retrieval";
import { type Evidence, REVIEW_GRAPH_PATH } from "../evidence.js";
import type { Place } from "../place.js";
import { loadReviewNames, QUERY_LIMITS, type ReviewNames } from "./review-names.js";
import { staleDiagnostic } from "./stale.js";

const MAX_MATCHES = 8;
/** How many uncommitted files are compared with the database, besides the matches. */
const MAX_CHECKED_CHANGES = 20;
/** In log-odds. The ranker has counted the definitions of a file that it can parse already. */
const AMOUNT = { parsed: 0.3, unparsed: 2 };
/** A compound name written as code, its words apart in the title, or a one-word name in the title. */
const STRENGTH = { written: 1, words: 0.6, word: 0.3 };
const UPDATE = "Run `code-review-graph update`.";

/** For each file of the database, its best-matching name. */
function matchNames({ names }: ReviewNames, task: string): { at: number; name: string; strength: number }[] {
  const all = new Set(tokenize(task));
  const title = new Set(tokenize(task.trim().split(/[\r\n]/, 1)[0] ?? ""));
  const strengthOf = (terms: string[]): number => {
    if (terms.length === 1) return title.has(terms[0] ?? "") ? STRENGTH.word : 0;
    if (all.has(terms.at(-1) ?? "")) return STRENGTH.written;
    return terms.slice(0, -1).every((term) => title.has(term)) ? STRENGTH.words : 0;
  };
  const best = new Map<number, { at: number; name: string; strength: number }>();
  for (const [name, terms, files] of names) {
    const strength = strengthOf(terms) / files.length;
    for (const at of files)
      if (strength > (best.get(at)?.strength ?? 0)) best.set(at, { at, name, strength });
  }
  return [...best.values()].sort((a, b) => b.strength - a.strength || a.at - b.at);
}

/** A file that is only left out of the index is neither read nor called stale. */
function isStale(index: RepoIndex, { path, sha256 }: ReviewNames["files"][number]): boolean {
  const absolute = toFsPath(join(index.root, path));
  if (index.fileId(path) === undefined) return !existsSync(absolute);
  try {
    return sha256 !== "" && createHash("sha256").update(readFileSync(absolute)).digest("hex") !== sha256;
  } catch {
    return true;
  }
}

function unusable(code: string, cause: string): Diagnostic {
  const remedy =
    code === "overlay_slow"
      ? `\`firstread graph import ${REVIEW_GRAPH_PATH}\` reads it once with more room.`
      : "Run `code-review-graph build`, or delete its folder.";
  const message = `${REVIEW_GRAPH_PATH} is not used. ${cause} ${remedy}`;
  return { code, severity: "warning", message, paths: [REVIEW_GRAPH_PATH] };
}

/** Lifts the files in which code-review-graph found a definition that the task names. */
export async function matchReviewGraph(place: Place, index: RepoIndex, task: string): Promise<Evidence> {
  const graph = await loadReviewNames(place, index, QUERY_LIMITS);
  if ("code" in graph) return { boosts: [], diagnostics: [unusable(graph.code, graph.message)] };

  const matches = matchNames(graph, task).slice(0, MAX_MATCHES);
  const changed = new Set(index.changes.slice(0, MAX_CHECKED_CHANGES).map(({ path }) => path));
  const stale = graph.files
    .filter(({ path }, at) => changed.has(path) || matches.some((match) => match.at === at))
    .filter((file) => isStale(index, file))
    .map(({ path }) => path);
  const boosts = matches.flatMap(({ at, name, strength }): Boost[] => {
    const path = graph.files[at]?.path ?? "";
    const file: FileId | undefined = index.fileId(path);
    if (file === undefined || stale.includes(path)) return [];
    const amount = strength * (index.facts(file) ? AMOUNT.parsed : AMOUNT.unparsed);
    return [{ file, signal: "review_graph", amount, text: `code-review-graph lists ${name} here` }];
  });
  const diagnostics =
    stale.length > 0 ? [staleDiagnostic(REVIEW_GRAPH_PATH, stale, graph.files.length, UPDATE)] : [];
  return { boosts, diagnostics };
}
