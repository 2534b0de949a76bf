import { constants, cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type FileChange, parseNumstat } from "../git/numstat.js";
import { gitFields, gitLines, runGit } from "../git/run-git.js";
import { createScratchTree } from "../git/scratch-tree.js";

/** A temporary folder that is removed at the latest when the process exits. */
interface TemporaryFolder {
  path: string;
  remove(): void;
}

/** A checkout for one run, and the means to watch it from outside. */
export interface Workspace {
  /** Holds the checkout, and has room for the agent's home. Nothing in it leads to the clone. */
  folder: string;
  root: string;
  /** Records every file that git does not ignore, and gives the id of that tree. */
  snapshot(): Promise<string>;
  changes(from: string, to: string): Promise<FileChange[]>;
  filesOf(tree: string): Promise<string[]>;
  /** Makes these paths as they are in a commit of the clone, removing those that it lacks. */
  take(commit: string, paths: readonly string[]): Promise<void>;
  /** Replaces the history with one commit of the files as they are. */
  forgetHistory(): Promise<void>;
  remove(): void;
}

const IDENTITY = ["-c", "user.name=Project", "-c", "user.email=project@example.invalid"];

/** The name says nothing, since an agent sees it. */
export function temporaryFolder(): TemporaryFolder {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "work-")));
  const remove = (): void => {
    process.off("exit", remove);
    try {
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // Some tools leave read-only folders. A paid result must not be lost over one.
    }
  };
  process.once("exit", remove);
  return { path, remove };
}

/** Checks out a commit in a repository that holds copies of the objects of its ancestors, and no others. */
export async function createSealedTree(clone: string, commit: string, folder: string): Promise<void> {
  await (await createScratchTree(clone, folder)).moveTo(commit);
  const pack = ["pack-objects", "--quiet", "--revs", "--delta-base-offset", "--missing=allow-any"];
  await runGit(folder, [...pack, ".git/objects/pack/pack"], { input: `${commit}\n` });
  rmSync(join(folder, ".git", "objects", "info", "alternates"));
  await runGit(folder, ["update-ref", "refs/heads/main", commit]);
  await runGit(folder, ["symbolic-ref", "HEAD", "refs/heads/main"]);
}

/** Copies a sealed tree of `commit` for one run. */
export async function openWorkspace(clone: string, commit: string, sealed: string): Promise<Workspace> {
  // The watching repository is apart, so that the agent may commit, reset or remove its own.
  const [own, watcher] = [temporaryFolder(), temporaryFolder()];
  const root = join(own.path, "repo");
  const watch = (...args: string[]): string[] => [
    `--git-dir=${join(watcher.path, ".git")}`,
    `--work-tree=${root}`,
    "--literal-pathspecs",
    ...args,
  ];
  const filesOf = (tree: string): Promise<string[]> =>
    gitFields(watcher.path, ["ls-tree", "-r", "-z", "--name-only", tree]);
  cpSync(sealed, root, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  await runGit(root, ["update-index", "-q", "--refresh"]);
  await createScratchTree(clone, watcher.path);
  await runGit(root, watch("read-tree", commit));

  return {
    folder: own.path,
    root,
    filesOf,
    async snapshot() {
      mkdirSync(root, { recursive: true });
      // An unreadable file or an empty inner repository fails the command, but all else is added.
      await runGit(root, watch("add", "--all", "--ignore-errors")).catch(() => {});
      return (await gitLines(root, watch("write-tree", "--missing-ok")))[0] ?? "";
    },
    async changes(from, to) {
      const diff = ["diff-tree", "-r", "-z", "--numstat", "--no-renames", from, to];
      return (await gitFields(watcher.path, diff)).map(parseNumstat);
    },
    async take(source, paths) {
      const known = new Set([
        ...(await filesOf(source)),
        ...(await gitFields(root, watch("ls-files", "-z"))),
      ]);
      const input = paths.filter((path) => known.has(path)).join("\0");
      if (input === "") return;
      const restore = ["restore", `--source=${source}`, "--pathspec-from-file=-", "--pathspec-file-nul"];
      await runGit(root, watch(...restore), { input });
    },
    async forgetHistory() {
      const input = (await runGit(root, watch("ls-files", "-z"))).toString();
      rmSync(join(root, ".git"), { recursive: true, force: true });
      await runGit(root, ["init", "--quiet", "--template=", "--initial-branch=main"]);
      await runGit(root, ["update-index", "--add", "-z", "--stdin"], { input });
      await runGit(root, [...IDENTITY, "commit", "--quiet", "--allow-empty", "--no-gpg-sign", "-m", "Start"]);
    },
    remove() {
      own.remove();
      watcher.remove();
    },
  };
}
