import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, isInputError, type RepoIndex } from "@firstread/contracts";
import { locateFiles, type ReviewGraphFile, readReviewGraph } from "@firstread/graph/internal/overlays";
import { tokenize } from "@firstread/retrieval";
import { repositoryCacheFolder } from "@firstread/store/internal";
import { REVIEW_GRAPH_PATH } from "../evidence.js";
import type { Place } from "../place.js";
import { stampOf } from "./link-index.js";
import { publishJson } from "./stored.js";

/** What matching needs of the database. It is cached, so that only the first query after a build opens SQLite. */
export interface ReviewNames {
  /** Paths are relative to the root. */
  files: { path: string; sha256: string }[];
  /** Each name with its search terms, the whole name's last, and the files that define it. */
  names: [name: string, terms: string[], files: number[]][];
}

type Outcome = ReviewNames | { code: string; message: string };

const CACHE_VERSION = 1;
/** What a query may spend on the database. An import has time for more. */
export const QUERY_LIMITS = { bytes: 256 * 2 ** 20, timeLimitMs: 2000 };
export const IMPORT_LIMITS = { bytes: 1536 * 2 ** 20, timeLimitMs: 60_000 };
/** A name that more files define points at none of them. */
const MAX_DEFINERS = 5;

/** The repository may be a stranger's, so a link could lead anywhere and a pipe would never end. */
function readPlainFile(path: string, maxBytes: number): Uint8Array | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || lstatSync(dirname(path)).isSymbolicLink())
    throw new InputError("overlay_broken", "The database is a link, or not a plain file.");
  if (stats.size > maxBytes)
    throw new InputError("overlay_slow", `The database is larger than ${maxBytes / 2 ** 20} MB.`);
  return readFileSync(path);
}

function toNames(index: RepoIndex, listed: ReviewGraphFile[]): ReviewNames {
  const written = listed.map(({ path }) => path);
  const paths = locateFiles(index, written, { root: index.root }).map(
    (file) => index.files[file ?? -1]?.path,
  );
  // Files that are gone lie under the same folder as those that were found.
  const found = paths.findIndex((path) => path !== undefined);
  if (found < 0 && listed.length > 0)
    throw new InputError("overlay_stale", "The database lists none of this repository's files.");
  const top = written[found]?.trim().slice(0, -(paths[found]?.length ?? 0)) ?? "";
  const files = listed.map(({ path, sha256 }, at) => ({
    path: paths[at] ?? (path.startsWith(top) ? path.slice(top.length).replaceAll("\\", "/") : ""),
    sha256,
  }));
  const definers = new Map<string, number[]>();
  listed.forEach(({ names }, at) => {
    for (const name of names) if (!definers.get(name)?.push(at)) definers.set(name, [at]);
  });
  const names = [...definers]
    .filter(([, where]) => where.length <= MAX_DEFINERS)
    .map(([name, where]): ReviewNames["names"][number] => [name, tokenize(name), where]);
  return { files, names: names.filter(([, terms]) => terms.length > 0) };
}

async function extract(index: RepoIndex, file: string, limits: typeof QUERY_LIMITS): Promise<Outcome> {
  try {
    const [database, log] = [file, `${file}-wal`].map((path) => readPlainFile(path, limits.bytes));
    const { timeLimitMs } = limits;
    return toNames(index, await readReviewGraph(database ?? new Uint8Array(), { log, timeLimitMs }));
  } catch (error) {
    if (isInputError(error)) return { code: error.code, message: error.message };
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    return { code: "overlay_broken", message: `The database cannot be read (${message}).` };
  }
}

function readCached(file: string, stamp: string): Outcome | undefined {
  try {
    const cached = JSON.parse(readFileSync(file, "utf8"));
    return cached.version === CACHE_VERSION && cached.stamp === stamp ? cached.outcome : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The names in code-review-graph's database, or why there are none. A query remembers a failure too, so
 * that a slow database costs its time once.
 */
export async function loadReviewNames(
  { root, cacheFolder }: Place,
  index: RepoIndex,
  limits: typeof QUERY_LIMITS,
): Promise<Outcome> {
  const database = join(root, REVIEW_GRAPH_PATH);
  const worktree = createHash("sha256").update(root).digest("hex").slice(0, 16);
  const cacheFile = join(repositoryCacheFolder(root, cacheFolder), "review-graph", `${worktree}.json`);
  const stamp = stampOf([database, `${database}-wal`]);
  const cached = limits === QUERY_LIMITS ? readCached(cacheFile, stamp) : undefined;
  if (cached) return cached;
  const outcome = await extract(index, database, limits);
  try {
    publishJson(cacheFile, { version: CACHE_VERSION, stamp, outcome });
  } catch {
    // Without a cache, the next query reads the database again.
  }
  return outcome;
}
