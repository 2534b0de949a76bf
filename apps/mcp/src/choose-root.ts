import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, isInputError } from "@firstread/contracts";
import { classifyPath, locateGit, resolveRoot } from "@firstread/inventory";

/** Everything that can say which repository a call is about, strongest first. */
export interface RootClues {
  /** The call's own argument. */
  repo?: string;
  /** The folders that the client has open. */
  clientRoots: string[];
  /** The real path of `--repo`. */
  configured?: string;
  /** Where the server was started. */
  startFolder?: string;
  /** The call's path arguments. An absolute one picks among several client roots. */
  paths: string[];
}

const ASK_FOR_REPO = "Pass the project's folder, as an absolute path, in the `repo` argument.";

/** Clients start us without a shell, and models write folders as they see them: expands `~` and file URLs. */
export function expandFolder(folder: string): string {
  if (/^~(?:[/\\]|$)/.test(folder)) return join(homedir(), folder.slice(1));
  try {
    return folder.startsWith("file:") ? fileURLToPath(folder) : folder;
  } catch {
    return folder;
  }
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

function contains(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below.split(sep)[0] !== ".." && !isAbsolute(below);
}

function checkProject(root: string): string {
  // From inside such a folder, the paths would no longer show what it is.
  const isPrivate = (name: string): boolean =>
    name === ".git" || (name.startsWith(".") && classifyPath(`${name}/file`).role === "sensitive");
  if (root.split(sep).some(isPrivate)) {
    throw new InputError(
      "private_folder",
      `${JSON.stringify(root)} may hold secrets, and is not a project. ${ASK_FOR_REPO}`,
    );
  }
  if (dirname(root) !== root && !contains(root, realPath(homedir()))) return root;
  throw new InputError(
    "root_too_broad",
    `${JSON.stringify(root)} is or holds the home folder, so it is not a project. ${ASK_FOR_REPO}`,
  );
}

/** Clients report the folder that they were started in, which may lie deep in a project or in none. */
function projectAround(folder: string | undefined): string[] {
  try {
    return [checkProject(resolveRoot(undefined, folder))];
  } catch (error) {
    if (isInputError(error)) return [];
    throw error;
  }
}

function defaultRoot({ clientRoots, configured, startFolder, paths }: RootClues): string | undefined {
  const projects = clientRoots.flatMap(projectAround);
  const holding = (path: string | undefined): string | undefined =>
    path && isAbsolute(path)
      ? projects.filter((project) => contains(project, realPath(path))).sort((a, b) => b.length - a.length)[0]
      : undefined;
  return (
    [...paths, configured].map(holding).find(Boolean) ??
    projects[0] ??
    configured ??
    projectAround(startFolder)[0]
  );
}

/** Whether a call that names no repository has one. */
export function hasDefaultRoot(clues: RootClues): boolean {
  return defaultRoot(clues) !== undefined;
}

/** The real path of the repository that a call is about. Never the home folder, nor one above it. */
export function chooseRoot(clues: RootClues): string {
  if (clues.repo !== undefined) {
    const folder = expandFolder(clues.repo);
    const named = resolveRoot(isAbsolute(folder) ? folder : resolve(defaultRoot(clues) ?? "", folder));
    // A folder deep in a project means the project, whose exclusions would not hold from further down.
    const isConfigured = named === clues.configured;
    return checkProject(isConfigured || !locateGit(named) ? named : (projectAround(named)[0] ?? named));
  }
  const root = defaultRoot(clues);
  if (root !== undefined && existsSync(root)) return checkProject(root);
  const gone = [root, ...clues.clientRoots, clues.startFolder].find(
    (folder) => folder && !existsSync(folder),
  );
  if (gone !== undefined) {
    throw new InputError(
      "repository_gone",
      `The project's folder ${JSON.stringify(gone)} is gone: it was deleted or moved. ${ASK_FOR_REPO}`,
    );
  }
  throw new InputError("no_repository", `The server was not started inside a project. ${ASK_FOR_REPO}`);
}
