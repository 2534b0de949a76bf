import { opendirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { InputError } from "@firstread/contracts";
import { locateGit } from "./git/locate.js";

/** The real path of a folder that can be listed. Anything else is an {@link InputError}. */
export function realFolder(path: string): string {
  const shown = JSON.stringify(path);
  let real: string;
  try {
    real = realpathSync.native(path);
    if (statSync(real).isDirectory()) {
      // Opening `.` inside it needs both the right to list and the right to enter.
      opendirSync(`${real}/.`).closeSync();
      return real;
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === "EACCES" || code === "EPERM" || code === "EIO"
      ? new InputError("folder_unreadable", `The folder ${shown} cannot be read. Check its permissions.`)
      : new InputError("folder_missing", `The folder ${shown} does not exist. Check the path.`);
  }
  throw new InputError("not_a_folder", `${shown} is a file. Name the repository's folder instead.`);
}

function isTooBroad(folder: string): boolean {
  if (dirname(folder) === folder) return true;
  try {
    return folder === realpathSync.native(homedir());
  } catch {
    return false;
  }
}

/**
 * The real path of the folder to work on: `dir`, or by default the git root above `cwd`, else `cwd`.
 * Editors often start tools in the home folder or `/`, so neither is ever chosen by default.
 */
export function resolveRoot(dir: string | undefined, cwd?: string): string {
  if (dir === "") throw new InputError("folder_missing", "The folder's name is empty. Name a repository.");
  if (dir !== undefined && /^(?:https?|ssh|git):\/\/|^git@[\w.-]+:/.test(dir))
    throw new InputError(
      "folder_missing",
      "Firstread reads a folder, not a URL. Clone the repository, and name its folder.",
    );
  const join = (path: string) => {
    try {
      return resolve(cwd ?? "", path);
    } catch {
      throw new InputError("folder_missing", "The current folder no longer exists. Change to another one.");
    }
  };
  if (dir !== undefined) return realFolder(join(dir));
  const start = realFolder(join("."));
  if (isTooBroad(start)) {
    throw new InputError(
      "root_too_broad",
      `${JSON.stringify(start)} is the home or root folder, not a project. Start inside a repository, or name one with --repo.`,
    );
  }
  const workTree = locateGit(start)?.workTree;
  // A home folder kept in git does not make every folder below it one project.
  return workTree === undefined || isTooBroad(workTree) ? start : realFolder(workTree);
}
