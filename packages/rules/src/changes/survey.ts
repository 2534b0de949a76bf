import { lstatSync, readFileSync, type Stats } from "node:fs";
import { join, relative, sep } from "node:path";
import { deserialize, serialize } from "node:v8";
import { type GitReader, type Inventory, LIMITS } from "@firstread/contracts";
import {
  classifyPath,
  decodeText,
  hashBlob,
  listChanges,
  locateGit,
  openGit,
  toFsPath,
} from "@firstread/inventory";
import { readHeadStamp, rescanKnown } from "@firstread/inventory/internal";
import { writeWhole } from "@firstread/state";

/** A working tree at one moment, without its content. */
export interface Survey {
  head: string | undefined;
  /** The hash of each file that the inventory lists. */
  hashes: Map<string, string>;
  /** The files that differ from `head`. */
  dirty: string[];
  /** Files that the inventory leaves out, such as vendored ones. A rule may protect just those. */
  others: string[];
}

const MAX_COMMITS = 50;

interface Kept {
  state: Uint8Array;
  inventory: Inventory;
  headStamp: string | undefined;
  survey: Survey;
}

/** What was saved with {@link saveValue}; undefined when it is missing or damaged. */
export function readValue<T>(file: string): T | undefined {
  try {
    const bytes = readFileSync(file);
    return bytes.toString("latin1", 0, 40) === hashBlob(bytes.subarray(40))
      ? deserialize(bytes.subarray(40))
      : undefined;
  } catch {
    return undefined;
  }
}

/** Saves a value in the cache. Its file's name must carry the version of its format. */
export function saveValue(file: string, value: unknown): void {
  const bytes = serialize(value);
  writeWhole(file, Buffer.concat([Buffer.from(hashBlob(bytes)), bytes]));
}

/** Undefined for a folder without git. */
export async function gitOf(root: string): Promise<GitReader | undefined> {
  const location = locateGit(root);
  return location && openGit(location);
}

/** The blob of each file below the root in a commit, or with `index` in the index. */
export async function blobsOf(
  git: GitReader | undefined,
  root: string,
  commit: string | undefined,
): Promise<Map<string, string>> {
  if (!git || !commit) return new Map();
  const within = relative(git.location.workTree, root).replaceAll(sep, "/");
  const prefix = within && `${within}/`;
  const entries = await (commit === "index" ? git.listIndex() : git.listTree(commit));
  return new Map(
    entries
      .filter(({ path, kind }) => kind === "file" && path.startsWith(prefix))
      .map(({ path, id }) => [path.slice(prefix.length), id]),
  );
}

/** The messages of the newest commits that `head` has and `start` lacks. */
export async function messagesBetween(
  git: GitReader | undefined,
  start: string | undefined,
  head: string | undefined,
): Promise<string[]> {
  if (!git || !head || head === start) return [];
  const old = new Set(start ? await git.listCommits(start, 4 * MAX_COMMITS) : []);
  const fresh = (await git.listCommits(head, MAX_COMMITS)).filter((id) => !old.has(id));
  return (await git.readCommits(fresh)).map(({ message }) => message);
}

/** The text of a blob, unless its path is sensitive. */
export async function blobText(
  git: GitReader | undefined,
  path: string,
  id: string | undefined,
): Promise<string | undefined> {
  const bytes = id && classifyPath(path).role !== "sensitive" ? await git?.readBlob(id) : undefined;
  return bytes && bytes.length <= LIMITS.maxFileBytes ? decodeText(bytes) : undefined;
}

/** Undefined unless the path is a regular file. */
export function statFile(root: string, path: string): Stats | undefined {
  try {
    const stats = lstatSync(toFsPath(join(root, path)), { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** A file as it is now; undefined when it is gone. A sensitive, binary or huge one has no text. */
export function readFile(root: string, path: string): { hash?: string; text?: string } | undefined {
  const stats = statFile(root, path);
  if (!stats || stats.size > LIMITS.maxFileBytes || classifyPath(path).role === "sensitive")
    return stats && {};
  try {
    const bytes = readFileSync(toFsPath(join(root, path)));
    return { hash: hashBlob(bytes), text: decodeText(bytes) };
  } catch {
    return {};
  }
}

/** With a cache folder, an unchanged tree costs one `stat` for each file and no git process. */
export async function surveyTree(root: string, cacheFolder: string | undefined): Promise<Survey> {
  const file =
    cacheFolder && join(cacheFolder, `rules-survey-v1-${hashBlob(Buffer.from(root)).slice(0, 16)}`);
  const kept = file ? readValue<Kept>(file) : undefined;
  const location = locateGit(root);
  const headStamp = location && readHeadStamp(location);
  const scanned = await rescanKnown(root, kept);
  if (kept && !scanned && kept.headStamp === headStamp) return kept.survey;
  const latest = scanned ? { inventory: scanned.inventory, state: scanned.encodeState() } : kept;
  if (!latest) throw new Error("A scan without an earlier state gave no result.");

  const { inventory, state } = latest;
  const git = await gitOf(root);
  const head = await git?.head();
  const hashes = new Map(
    inventory.files.filter(({ role }) => role !== "sensitive").map(({ path, hash }) => [path, hash]),
  );
  const [changes, staged] = await Promise.all([
    git ? listChanges(git, root, inventory) : [],
    blobsOf(git, root, "index"),
  ]);
  const skipped = inventory.skipped.map(({ path }) => path).filter((path) => statFile(root, path));
  const survey: Survey = {
    head,
    hashes,
    dirty: changes.flatMap(({ path, previousPath }) => (previousPath ? [path, previousPath] : [path])),
    others: [...new Set([...staged.keys(), ...skipped])].filter((path) => !hashes.has(path)),
  };
  try {
    if (file) saveValue(file, { state, inventory, headStamp, survey } satisfies Kept);
  } catch {}
  return survey;
}
