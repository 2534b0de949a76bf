import { appendFileSync, existsSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { folderName } from "../git/clones.js";
import { createScratchTree, type ScratchTree } from "../git/scratch-tree.js";
import { runProgram } from "./programs.js";

/** The working tree that is measured. It starts at `head`. */
export interface Subject extends ScratchTree {
  head: string;
  /** The commit that a switch of branches goes to. */
  away: string;
}

/** How many commits apart the two sides of a switch are. */
export const SWITCH_DISTANCE = 50;

/** The environment of every program: without git's variables, and without what slows each start of Node. */
export function plainEnvironment(): Record<string, string> {
  const isLeftOut = /^(?:GIT_|FIRSTREAD_|NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$|RIPGREP_CONFIG_PATH$)/;
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined || isLeftOut.test(name) ? [] : [[name, value]],
    ),
  );
}

/** Runs git without the user's configuration, and so without their hooks. */
export async function git(cwd: string, args: string[], input?: string): Promise<string> {
  const env = { ...plainEnvironment(), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=firstread-bench", "-c", "user.email="];
  const { output } = await runProgram({ command: "git", args: [...author, ...args], cwd, env }, input);
  return output.replace(/\n$/, "");
}

/** Checks a commit out in a new folder. With too short a history, the switch goes to the first commit. */
export async function checkOutSubject(clone: string, revision: string, folder: string): Promise<Subject> {
  const limit = `--max-count=${SWITCH_DISTANCE + 1}`;
  const line = await git(clone, [
    "rev-list",
    "--first-parent",
    limit,
    "--end-of-options",
    revision,
    "--",
  ]).catch(() => "");
  const [head = "", ...earlier] = line.split("\n");
  if (!head)
    throw new InputError("unknown_commit", `${clone} has no commit ${revision}. Give another --commit.`);
  const tree = await createScratchTree(clone, folder);
  await tree.moveTo(head);
  return { ...tree, head, away: earlier.at(-1) ?? head };
}

async function listFiles(
  folder: string,
  commit: string,
): Promise<{ mode: string; id: string; path: string }[]> {
  const rows = (await git(folder, ["ls-tree", "-r", "-z", "--long", commit])).split("\0");
  // A blob that the clone lacks has no size, and neither has a submodule.
  return rows.flatMap((row) => {
    const [, mode = "", id = "", path] = row.match(/^(\d+) blob (\w+) +\d+\t(.*)$/s) ?? [];
    return path === undefined ? [] : [{ mode, id, path }];
  });
}

/**
 * Adds the files of other clones, each content once, until the tree has `times` as many as before or the
 * clones run out. The subject's own files and history stay where they are, so its tasks still apply.
 */
export async function enlargeSubject(
  subject: Subject,
  clones: ReadonlyMap<string, string>,
  times: number,
): Promise<Subject> {
  const { folder } = subject;
  const own = await listFiles(folder, subject.head);
  const seen = new Set(own.map(({ id }) => id));
  const added: string[] = [];
  const wanted = own.length * (times - 1);
  for (const [repo, clone] of clones) {
    const objects = join(existsSync(join(clone, ".git")) ? join(clone, ".git") : clone, "objects");
    appendFileSync(join(folder, ".git/objects/info/alternates"), `${objects}\n`);
    for (const { mode, id, path } of await listFiles(clone, "HEAD")) {
      if (added.length === wanted || seen.has(id)) continue;
      seen.add(id);
      added.push(`${mode} ${id}\tprojects/${folderName(repo)}/${path}\0`);
    }
  }
  const enlarge = async (commit: string): Promise<string> => {
    await git(folder, ["read-tree", commit]);
    await git(folder, ["update-index", "-z", "--index-info"], added.join(""));
    const tree = await git(folder, ["write-tree", "--missing-ok"]);
    return git(folder, ["commit-tree", "-p", commit, "-m", "Add other projects", tree]);
  };
  const [away, head] = [await enlarge(subject.away), await enlarge(subject.head)];
  await subject.moveTo(head);
  return { ...subject, head, away };
}
