import { existsSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { type GitEntry, type GitReader, LIMITS } from "@firstread/contracts";
import { classifyPath, decodeText, locateGit, openGit } from "@firstread/inventory";
import { readRegularFile, WorkingFiles } from "@firstread/inventory/internal";
import { Recent } from "../recent.js";

/** Blob ids by path, relative to the root. */
export type Blobs = ReadonlyMap<string, string>;

const MAX_COMMITS = 50;
const NO_BLOBS: Blobs = new Map();

// A resident asks after every edit. Commits and blobs never change, and git's index is replaced whole.
const listings = new Recent<Promise<Blobs>>(4);
const texts = new Recent<Promise<string | undefined>>(32);
const stages = new Recent<Promise<{ blobs: Blobs; working: WorkingFiles }>>(2);

/** Undefined for a folder without git. */
export async function gitOf(root: string, indexFile?: string): Promise<GitReader | undefined> {
  const location = locateGit(root);
  // Git also hands its index to the hooks of another repository, such as a submodule.
  const isOurs = location && indexFile && !relative(location.gitDir, indexFile).startsWith("..");
  return location && openGit(isOurs ? { ...location, indexFile } : location);
}

function prefixOf(git: GitReader, root: string): string {
  const within = relative(git.location.workTree, root).replaceAll(sep, "/");
  return within && `${within}/`;
}

function below(prefix: string, entries: GitEntry[]): Blobs {
  const files = entries.filter(({ path, kind }) => kind === "file" && path.startsWith(prefix));
  return new Map(files.map(({ path, id }) => [path.slice(prefix.length), id]));
}

/** The files of a commit. */
export async function blobsOf(
  git: GitReader | undefined,
  root: string,
  commit: string | undefined,
): Promise<Blobs> {
  if (!git || !commit) return NO_BLOBS;
  return listings.get(`${commit} ${root}`, async () =>
    below(prefixOf(git, root), await git.listTree(commit)),
  );
}

/** The files of git's index, and what it knows of their copies on disk. */
export function stageOf(git: GitReader, root: string): Promise<{ blobs: Blobs; working: WorkingFiles }> {
  const stats = statSync(git.location.indexFile ?? join(git.location.gitDir, "index"), {
    bigint: true,
    throwIfNoEntry: false,
  });
  const prefix = prefixOf(git, root);
  return stages.get(`${stats?.ino} ${stats?.ctimeNs} ${stats?.size} ${root}`, async () => ({
    blobs: below(prefix, await git.listIndex()),
    working: new WorkingFiles(git.location, prefix),
  }));
}

/** The paths at which two listings differ. */
export function differing(first: Blobs, second: Blobs): string[] {
  if (first === second) return [];
  const paths: string[] = [];
  for (const [path, id] of first) if (second.get(path) !== id) paths.push(path);
  for (const path of second.keys()) if (!first.has(path)) paths.push(path);
  return paths;
}

/** The commits whose lines an unfinished merge, cherry-pick, rebase or revert brings in. */
export async function mergeHeads(git: GitReader): Promise<string[]> {
  const at = (name: string): string => join(git.location.gitDir, name);
  const idsIn = (name: string): string[] =>
    readRegularFile(at(name))
      ?.toString()
      .match(/^[0-9a-f]{40,64}$/gm) ?? [];
  // Git can leave REBASE_HEAD behind.
  const isRebasing = existsSync(at("rebase-merge")) || existsSync(at("rebase-apply/rebasing"));
  const [reverted] = idsIn("REVERT_HEAD");
  const restored = reverted && (await git.findMergeBase?.(`${reverted}^`));
  const names = ["MERGE_HEAD", "CHERRY_PICK_HEAD", ...(isRebasing ? ["REBASE_HEAD"] : [])];
  return [...new Set([...names.flatMap(idsIn), ...(restored ? [restored] : [])])];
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
  if (!git || !id || classifyPath(path).role === "sensitive") return undefined;
  return texts.get(`${id} ${git.location.commonDir}`, async () => {
    const bytes = await git.readBlob(id);
    return bytes && bytes.length <= LIMITS.maxFileBytes ? decodeText(bytes) : undefined;
  });
}
