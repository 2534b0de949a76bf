import { basename, resolve } from "node:path";
import { InputError, warnOfUnknownOptions } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import { gitLines } from "../git/run-git.js";
import { goldOf } from "../suite/gold.js";
import { isRepoName, type SuiteTask } from "../suite/task.js";
import { cleanMessage, isDescriptive, upkeepKind } from "./message.js";
import { type LoggedCommit, readChangedPaths, readCommits, readPatches } from "./read-commits.js";

/** The kinds of file that a mined task can ask for. */
export const MINED_ROLES = ["source", "test", "docs", "config"] as const;

/** What to mine. */
export interface MineOptions {
  /** The rows' `owner/name`. By default it comes from a folder named `OWNER__NAME`, or is `local/FOLDER`. */
  name?: string;
  /** The newest commit to consider; `HEAD` by default. */
  revision?: string;
  /** How many tasks; 100 by default. */
  limit?: number;
  /** `source` (the default) takes commits that changed source; another role, those that changed only that. */
  roles?: readonly (typeof MINED_ROLES)[number][];
  /** A commit that touches more paths is a bulk change; 15 by default. */
  maxFiles?: number;
}

/** Tasks, newest first, and how many commits were passed over for each reason. */
export interface MinedSuite {
  tasks: SuiteTask[];
  skipped: Record<string, number>;
}

function defaultName(folder: string): string {
  const name = basename(resolve(folder))
    .replace(/\.git$/, "")
    .replace(/[^\w.-]/g, "-");
  return isRepoName(name.replace("__", "/")) ? name.replace("__", "/") : `local/${name}`;
}

/** A commit's task, or why it makes none. */
async function mineCommit(
  folder: string,
  repo: string,
  { id, parents, author, message }: LoggedCommit,
  { roles = ["source"], maxFiles = 15 }: MineOptions,
): Promise<SuiteTask | string> {
  const [parent] = parents;
  if (parent === undefined) return "root";
  if (parents.length > 1) return "merge";
  const upkeep = upkeepKind(message, author);
  if (upkeep) return upkeep;
  const paths = await readChangedPaths(folder, parent, id);
  if (paths.length > maxFiles) return "bulk";
  const changed = new Set(paths.map((path) => classifyPath(path).role));
  const role = roles.find((each) => changed.has(each) && (each === "source" || changed.size === 1));
  if (!role) return "other_roles";
  const task = cleanMessage(message, paths);
  if (!isDescriptive(task)) return "short_message";
  const patches = await readPatches(folder, parent, id);
  if (!patches) return "missing_objects";
  const { language, ...gold } = goldOf(patches, role);
  if (gold.goldFiles.length === 0) return "no_existing_file";
  const taskId = `${repo.replace("/", "__")}-${id.slice(0, 12)}`;
  return { id: taskId, source: "mined", repo, language, baseCommit: parent, task, ...gold };
}

/** Makes tasks from a clone's history: a commit's message is the task, its parent the base, its files the answer. */
export async function mineSuite(folder: string, options: MineOptions = {}): Promise<MinedSuite> {
  warnOfUnknownOptions("mineSuite", options, {
    name: true,
    revision: true,
    limit: true,
    roles: true,
    maxFiles: true,
  });
  const { name = defaultName(folder), revision = "HEAD", limit = 100 } = options;
  if (!isRepoName(name)) {
    throw new InputError("bad_repo_name", `${JSON.stringify(name)} is not a name like owner/name. Give one.`);
  }
  await gitLines(folder, ["rev-parse", "--git-dir"]);
  const mined: MinedSuite = { tasks: [], skipped: {} };
  const seen = new Set<string>();
  for await (const commit of readCommits(folder, revision)) {
    if (mined.tasks.length >= limit) break;
    let found = await mineCommit(folder, name, commit, options);
    if (typeof found !== "string" && seen.has(found.task)) found = "repeated_message";
    if (typeof found === "string") {
      mined.skipped[found] = (mined.skipped[found] ?? 0) + 1;
    } else {
      seen.add(found.task);
      mined.tasks.push(found);
    }
  }
  return mined;
}
