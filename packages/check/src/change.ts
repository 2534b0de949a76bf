import { type FileFacts, type Finding, type RepoIndex, syntaxOf } from "@firstread/contracts";
import { classifyPath, hashBlob } from "@firstread/inventory";
import type { Change as FileChange } from "@firstread/rules";
import { type ChangedFile, compare, Recent } from "@firstread/rules/internal/tasks";
import { extractFacts } from "@firstread/syntax";
import { Codebase } from "./code/codebase.js";
import { Source } from "./code/source.js";

/** A changed file. The side on which it does not exist is empty. */
export interface Edit {
  path: string;
  diff: ChangedFile;
  before: Source;
  after: Source;
  /** Whether a line of `after` is new. */
  isNew(line: number): boolean;
}

/** A change, and the repository as it leaves it. */
export interface Change {
  code: Codebase;
  /** Of the files that people write. */
  edits: Edit[];
  /** Every changed path, generated files included. */
  paths: string[];
  touches(path: string): boolean;
  /** Whether the work may go on. Each loop over names or files asks. */
  hasTime(): boolean;
}

/** Looks for one sort of omission. */
export type Finder = (change: Change) => Finding[] | Promise<Finding[]>;

const MAX_PARSED_LENGTH = 400_000;
const PARSE_TIMEOUT_MS = 2000;

const parsed = new Recent<Promise<FileFacts | undefined>>(64);

async function sourceOf(
  index: RepoIndex,
  path: string,
  text: string,
  role?: Source["role"],
): Promise<Source> {
  const id = index.fileId(path) ?? -1;
  const file = index.files[id] ?? { ...classifyPath(path), path, ...(role && { role }) };
  const isRead =
    text !== "" && text.length <= MAX_PARSED_LENGTH && !/^(?:generated|vendored)$/.test(file.role);
  const parse = () =>
    extractFacts(text, syntaxOf(file), { timeoutMs: PARSE_TIMEOUT_MS }).catch(() => undefined);
  return new Source(file, text, isRead ? await parsed.get(`${path}\0${text}`, parse) : undefined);
}

interface ReadOptions {
  /** Files that count as having another text than the index's, or none. */
  overlay: ReadonlyMap<string, string | undefined>;
  /** Whether to look for what a changed file missed or broke. */
  isSearched(path: string): boolean;
  hasTime(): boolean;
}

/** Reads both sides of each change. */
export async function readChange(
  index: RepoIndex,
  changes: readonly FileChange[],
  { overlay, isSearched, hasTime }: ReadOptions,
): Promise<Change> {
  const replaced = new Map<string, Source | undefined>();
  for (const [path, text] of overlay)
    replaced.set(path, text === undefined ? undefined : await sourceOf(index, path, text));
  const edits: Edit[] = [];
  for (const change of changes) {
    if (!hasTime()) break;
    const { path, status } = change;
    const indexed = index.files[index.fileId(path) ?? -1];
    if (!isSearched(path) && indexed?.hash === hashBlob(Buffer.from(change.after ?? ""))) continue;
    const diff = compare(change);
    const before = await sourceOf(index, path, diff.before, diff.role);
    const after = await sourceOf(index, path, diff.after, diff.role);
    const isKnown = status === "deleted" || diff.after !== "" || change.after === "";
    if (isKnown) replaced.set(path, status === "deleted" ? undefined : after);
    if (!isKnown || !isSearched(path) || /^(?:docs|generated|vendored|sensitive)$/.test(after.role)) continue;
    const added = new Set(diff.added.map(({ line }) => line));
    edits.push({ path, diff, before, after, isNew: (line) => added.has(line) });
    // A resident has others to answer.
    await new Promise(setImmediate);
  }
  const paths = new Set(changes.map(({ path }) => path));
  return {
    code: new Codebase(index, replaced),
    edits,
    paths: [...paths],
    touches: (path) => paths.has(path),
    hasTime,
  };
}
