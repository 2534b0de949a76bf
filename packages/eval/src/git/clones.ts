import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, warnOfUnknownOptions } from "@firstread/contracts";
import { isRepoName } from "../suite/task.js";
import { gitLines, runGit } from "./run-git.js";

/** Where a suite's repositories are kept, and where missing ones come from. */
export interface CloneOptions {
  /** Holds one clone for each repository, named `OWNER__NAME`. */
  folder: string;
  /** By repository: another GitHub name, a URL or an absolute path. The default is its own name on GitHub. */
  sources?: Record<string, string>;
  /** Fail instead of cloning. */
  offline?: boolean;
  onClone?: (repo: string) => void;
}

/** A repository's name as a folder's: `OWNER__NAME`. */
export function folderName(repo: string): string {
  if (isRepoName(repo)) return repo.replace("/", "__");
  throw new InputError("bad_repo_name", `${JSON.stringify(repo)} is not a name like owner/name.`);
}

/** The folder of a repository's clone, which is made if it is missing and never changed otherwise. */
export async function obtainClone(repo: string, options: CloneOptions): Promise<string> {
  warnOfUnknownOptions("obtainClone", options, { folder: true, sources: true, offline: true, onClone: true });
  const clone = resolve(options.folder, folderName(repo));
  // Without this check, git would take an enclosing repository for the clone.
  if (existsSync(join(clone, ".git")) || existsSync(join(clone, "objects"))) return clone;
  if (existsSync(clone)) throw new InputError("not_a_clone", `${clone} is not a git clone. Move it away.`);
  if (options.offline)
    throw new InputError("missing_clone", `There is no clone of ${repo}. Put one at ${clone}.`);

  options.onClone?.(repo);
  const source = options.sources?.[repo] ?? repo;
  const address = isRepoName(source) ? `https://github.com/${source}.git` : source;
  mkdirSync(options.folder, { recursive: true });
  const draft = mkdtempSync(`${clone}.draft-`);
  try {
    await runGit(".", ["clone", "--quiet", "--bare", "--", address, draft], { mayFetch: true });
    // Another shard may have finished the same clone meanwhile.
    if (!existsSync(clone)) renameSync(draft, clone);
  } catch (error) {
    if (existsSync(clone)) return clone;
    const reason = (error as Error).message.replace(/^git clone failed in \.: |(?<=:\/\/)[^/\s]*@/g, "");
    throw new InputError("clone_failed", `Could not clone ${repo} (${reason}). Put a clone at ${clone}.`);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return clone;
}

/** When each commit was made, in seconds. A commit that the clone lacks has no entry. */
export async function readCommitTimes(
  clone: string,
  commits: readonly string[],
): Promise<Map<string, number>> {
  const found = await gitLines(clone, ["cat-file", "--batch-check"], { input: `${commits.join("\n")}\n` });
  const present = found.flatMap((line) => line.match(/^(\w+) commit /)?.[1] ?? []);
  if (present.length === 0) return new Map();
  const input = `${present.join("\n")}\n`;
  const lines = await gitLines(clone, ["rev-list", "--no-walk", "--timestamp", "--stdin"], { input });
  return new Map(lines.map((line) => [line.split(" ")[1] ?? "", Number.parseInt(line, 10)]));
}

/** The full id of a revision of the clone. */
export async function resolveCommit(clone: string, revision = "HEAD"): Promise<string> {
  const query = ["rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`];
  const [id] = await gitLines(clone, query).catch(() => []);
  if (id) return id;
  await gitLines(clone, ["rev-parse", "--git-dir"]);
  throw new InputError("missing_commit", `${clone} has no commit ${JSON.stringify(revision)}.`);
}
