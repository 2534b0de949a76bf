import { type CheckOptions, type FileChange, type GitReader, InputError } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import type { Change, Work } from "../check/work.js";
import { readFile, statFile } from "./disk.js";
import { type Blobs, blobsOf, blobText, differing, gitOf, messagesBetween, stageOf } from "./git-state.js";
import { withoutMerged } from "./merged.js";
import { dirtyPaths, leftOutPaths, type Survey, type SurveyOptions, surveyTree } from "./survey.js";

/** The work in a diff. */
export interface DiffWork extends Work {
  /** For staged work, the files that are otherwise on disk, as they are staged; undefined for one that is not. */
  staged?: Map<string, string | undefined>;
}

async function startOf(git: GitReader, base: string): Promise<string> {
  if (!git.findMergeBase)
    throw new InputError("git_not_found", "A base needs the git program. Install git, or add it to PATH.");
  const start = await git.findMergeBase(base);
  if (start) return start;
  throw new InputError(
    "bad_base",
    `HEAD shares no commit with ${JSON.stringify(base)}. Check the name, and in a shallow clone fetch more history.`,
  );
}

async function changesOnDisk(git: GitReader, root: string, survey: Survey, old: Blobs): Promise<Change[]> {
  const { blobs: staged, working } = await stageOf(git, root);
  const dirty = new Set(dirtyPaths(survey));
  const restaged = new Set(differing(old, staged));
  const describe = async (path: string): Promise<Change[]> => {
    const id = old.get(path);
    if (working.overlookedId(path) !== undefined)
      return restaged.has(path) ? [await stagedChange(git, path, old, staged)] : [];
    const file = readFile(root, path);
    if (id === undefined) return file ? [{ path, status: "added", after: file.text }] : [];
    // A sparse checkout lacks files that were not deleted.
    if (file ? file.hash === id : !dirty.has(path) && staged.has(path)) return [];
    const before = await blobText(git, path, id);
    if (file && before !== undefined && before === file.text) return [];
    // A filter, such as that of Git LFS, makes an untouched file differ from its blob.
    const mayBeFiltered =
      before === undefined || file?.text === undefined || before.startsWith("version https://git-lfs");
    if (mayBeFiltered && !dirty.has(path) && !restaged.has(path)) return [];
    return [{ path, status: file ? "modified" : "deleted", before, after: file?.text }];
  };
  const touched = leftOutPaths(survey, staged).filter((path) => working.stagedId(path) === undefined);
  const paths = [...new Set([...dirty, ...restaged, ...touched])].sort();
  return (await Promise.all(paths.map(describe))).flat();
}

async function stagedChange(git: GitReader, path: string, old: Blobs, staged: Blobs): Promise<Change> {
  const [before, after] = await Promise.all([old, staged].map((each) => blobText(git, path, each.get(path))));
  return {
    path,
    status: !old.has(path) ? "added" : staged.has(path) ? "modified" : "deleted",
    before,
    after,
  };
}

/**
 * How the working tree differs from the last commit, untracked files included. With `base`, a branch or
 * commit, how it differs from the point where HEAD left that, as in a pull request.
 */
export async function currentWork(
  dir: string,
  options: CheckOptions & SurveyOptions = {},
): Promise<DiffWork> {
  const root = resolveRoot(dir);
  const git = await gitOf(root, options.staged ? options.indexFile : undefined);
  if (!git)
    throw new InputError(
      "not_a_repository",
      `${root} is not in a git repository, so it has no diff. Run \`git init\` and commit first.`,
    );
  const head = await git.head();
  const start = options.base === undefined ? head : await startOf(git, options.base);
  const [survey, old, commitMessages] = await Promise.all([
    surveyTree(root, options),
    blobsOf(git, root, start),
    messagesBetween(git, start, head),
  ]);
  const own = (changes: Change[]): Promise<Change[]> => withoutMerged(git, root, old, changes);
  if (!options.staged)
    return { changes: await own(await changesOnDisk(git, root, survey, old)), commitMessages };

  const { blobs } = await stageOf(git, root);
  const paths = differing(old, blobs).sort();
  const changes = await own(await Promise.all(paths.map((path) => stagedChange(git, path, old, blobs))));
  const staged = await Promise.all(
    dirtyPaths(survey).map(async (path) => [path, await blobText(git, path, blobs.get(path))] as const),
  );
  return { changes, commitMessages, staged: new Map(staged) };
}

/** The generated files that differ from HEAD, which an index leaves out of its changes. */
export async function generatedChanges(
  root: string,
  survey: Survey,
): Promise<Pick<FileChange, "path" | "status">[]> {
  const generated = survey.skipped.filter(
    ({ path, reason }) => reason === "generated" && !path.endsWith("/"),
  );
  const git = generated.length > 0 ? await gitOf(root) : undefined;
  if (!git) return [];
  const [old, { blobs, working }] = await Promise.all([
    blobsOf(git, root, await git.head()),
    stageOf(git, root),
  ]);
  return generated.flatMap(({ path }): Pick<FileChange, "path" | "status">[] => {
    const id = old.get(path);
    if (!statFile(root, path) || (id !== undefined && working.overlookedId(path) === id)) return [];
    if (id === undefined) return [{ path, status: blobs.has(path) ? "added" : "untracked" }];
    const isSame = working.findContent(
      { path, hash: "", role: "generated", language: "text", package: "." },
      new Set([id]),
    );
    // A file that is too large to read may only have been touched.
    return isSame || readFile(root, path)?.hash === undefined ? [] : [{ path, status: "modified" }];
  });
}
