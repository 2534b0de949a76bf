import { join } from "node:path";
import { type Commit, type GitReader, LIMITS, listAt, packLists } from "@firstread/contracts";
import { openGit, readSettings } from "@firstread/inventory";
import { indexMessages } from "@firstread/retrieval/internal/indexing";
import type { CacheLayout } from "../cache/layout.js";
import type { CacheWriter } from "../cache/writer.js";
import { Container, encodeContainer, jsonSection, listSections } from "../format/container.js";

/** What is kept of a commit: never its message, only the keys of its terms. */
export interface LoggedCommit {
  id: string;
  /** Empty for a bulk change, which says nothing about any one file. */
  paths: string[];
  moves: [from: string, to: string][];
  terms: Uint32Array;
}

const LOG_NAME = "commits";
const MAX_FILES_PER_COMMIT = 30;

function readLog(folder: string): Map<string, LoggedCommit> {
  let container: Container | undefined;
  try {
    container = Container.open(join(folder, LOG_NAME));
    if (!container) return new Map();
    const terms = container.lists("terms");
    const rows = container.json<[string, string[], LoggedCommit["moves"]][]>("commits");
    return new Map(
      rows.map(([id, paths, moves], at) => [id, { id, paths, moves, terms: listAt(terms, at) }]),
    );
  } catch {
    return new Map();
  } finally {
    container?.close();
  }
}

function summarize(commits: Commit[]): LoggedCommit[] {
  const terms = indexMessages(commits.map(({ message }) => message));
  return commits.map(({ id, changes }, at) => ({
    id,
    paths:
      changes.length > MAX_FILES_PER_COMMIT
        ? []
        : changes.flatMap(({ path, previousPath }) => (previousPath ? [] : [path])),
    moves: changes.flatMap(({ path, previousPath }): LoggedCommit["moves"] =>
      previousPath ? [[previousPath, path]] : [],
    ),
    terms: listAt(terms, at),
  }));
}

async function readAncestors(
  git: GitReader,
  head: string,
  limit: number,
  folder: string,
  writer: CacheWriter | undefined,
): Promise<LoggedCommit[]> {
  const ids = await git.listCommits(head, limit);
  const known = readLog(folder);
  const unknown = writer ? ids.filter((id) => !known.has(id)) : [];
  if (unknown.length > 0)
    for (const commit of summarize(await git.readCommits(unknown))) known.set(commit.id, commit);
  const log = ids.flatMap((id) => known.get(id) ?? []);
  if (unknown.length > 0) {
    const bytes = encodeContainer({
      commits: jsonSection(log.map(({ id, paths, moves }) => [id, paths, moves])),
      ...listSections("terms", packLists(log.map(({ terms }) => terms))),
    });
    writer?.publish(LOG_NAME, bytes).close();
  }
  return log;
}

/** A writer's latest reading, which its build and any partial answer share. */
const readings = new WeakMap<CacheWriter, { head: string; limit: number; log: Promise<LoggedCommit[]> }>();

/**
 * The newest ancestors of HEAD. Only commits that the stored log lacks are read from git,
 * and without a writer not even those.
 */
export async function readCommitLog(
  git: GitReader,
  limit: number,
  folder: string,
  writer: CacheWriter | undefined,
): Promise<LoggedCommit[]> {
  const head = await git.head();
  if (head === undefined || limit === 0) return [];
  const earlier = writer && readings.get(writer);
  if (earlier?.head === head && earlier.limit === limit) return earlier.log;
  const log = readAncestors(git, head, limit, folder, writer);
  if (writer) readings.set(writer, { head, limit, log });
  return log;
}

/** Starts on the log, so that git works during the scan. Any trouble is left for the build to report. */
export async function readLogAhead({ git, root, folder }: CacheLayout, writer: CacheWriter): Promise<void> {
  try {
    if (!git) return;
    const limit = (await readSettings(root)).limits?.historyCommits ?? LIMITS.historyCommits;
    await readCommitLog(await openGit(git), limit, folder, writer);
  } catch {}
}
