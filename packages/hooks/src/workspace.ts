import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { locateGit, resolveRoot } from "@firstread/inventory";
import { repositoryDataFolder } from "@firstread/memory";
import { stateFolders } from "@firstread/state";

/** The working tree that an agent is in. */
export interface Workspace {
  /** Absolute, with links resolved. */
  root: string;
  /** The repository's data folder, as `readEvents` takes it. Its worktrees share it. */
  dataFolder: string;
  /** A path as the agent gave it, made relative to the root with `/`; undefined when it lies outside. */
  relativePath(path: string): string | undefined;
}

/** Resolves the links in as much of the path as exists. */
export function physical(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const parent = dirname(path);
  return parent === path ? path : join(physical(parent), basename(path));
}

const LONGEST_PATH = 4096;

/**
 * The workspace of `repo`, or else the one around `cwd`. Throws an `InputError` for a missing folder,
 * and for the home folder or `/` unless `repo` names it.
 */
export function openWorkspace(repo?: string, cwd: string = process.cwd()): Workspace {
  const root = repo === undefined ? resolveRoot(undefined, cwd) : resolveRoot(repo);
  const git = locateGit(root);
  return {
    root,
    dataFolder: repositoryDataFolder(stateFolders().data, git?.commonDir ?? root),
    relativePath(path) {
      if (path.length > LONGEST_PATH) return undefined;
      const inside = relative(root, physical(resolve(cwd, path)))
        .split(sep)
        .join("/");
      return inside === "" || inside.split("/")[0] === ".." || isAbsolute(inside) ? undefined : inside;
    },
  };
}
