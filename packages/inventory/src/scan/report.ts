import type { Diagnostic, SkippedFile } from "@firstread/contracts";
import type { Findings } from "./findings.js";

const MAX_PATHS = 20;

/** Things that limited a scan. */
interface Troubles {
  skipped: readonly SkippedFile[];
  maxFiles: number;
  stoppedAt: string | undefined;
  rootIgnored: boolean;
  indexUnreadable: boolean;
}

/** Diagnostics for the omissions that a user would not expect. */
export function diagnose({
  skipped,
  maxFiles,
  stoppedAt,
  rootIgnored,
  indexUnreadable,
}: Troubles): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const warn = (code: string, message: string, paths: string[] = []) =>
    diagnostics.push({ code, severity: "warning", message, paths: paths.slice(0, MAX_PATHS) });
  const unreadable = skipped.filter(({ reason }) => reason === "unreadable").map(({ path }) => path);
  if (unreadable.length > 0) {
    const count = unreadable.length === 1 ? "1 path" : `${unreadable.length} paths`;
    warn("unreadable_files", `${count} could not be read. Check the permissions.`, unreadable);
  }
  const clones = skipped
    .filter(({ reason }) => reason === "nested_repository")
    .map(({ path }) => path)
    // Tools keep their work trees of this same project in hidden folders.
    .filter((path) => !/(?:^|\/)\./.test(path));
  if (clones.length > 0) {
    const names = `${clones.slice(0, 3).join(", ")}${clones.length > 3 ? ` and ${clones.length - 3} more` : ""}`;
    const remedy = 'Give one as the repository, or list it under "include" in firstread.json.';
    warn(
      "nested_repositories",
      `Other repositories inside this one were not searched: ${names}. ${remedy}`,
      clones,
    );
  }
  if (stoppedAt !== undefined) {
    const remedy = 'Choose a subfolder, or add "exclude" patterns to firstread.json.';
    warn("too_many_files", `The scan stopped at the limit of ${maxFiles} files. ${remedy}`, [stoppedAt]);
  }
  if (rootIgnored) {
    warn(
      "root_ignored",
      "An ignore file in a folder above hides this whole folder. Remove that pattern to read it.",
    );
  }
  if (indexUnreadable) {
    const cause =
      "Git's index could not be read, so tracked files that match an ignore pattern are left out.";
    warn("git_index_unreadable", `${cause} Run "git status" to see why.`);
  }
  return diagnostics;
}

/** Submodules that git's index names but that have no folder on disk, which the walk cannot meet. */
export function absentSubmodules(root: string, { folders, indexes }: Findings): SkippedFile[] {
  const isAbsent = (path: string): boolean => {
    const slash = path.lastIndexOf("/");
    const parent = path.slice(0, Math.max(slash, 0));
    const entries = folders.get(parent);
    if (entries) return !entries.some(({ name }) => name === path.slice(slash + 1));
    return slash > 0 && isAbsent(parent);
  };
  return [...indexes]
    .flatMap(([workTree, { submodules }]) => submodules.map((path) => `${workTree}/${path}`))
    .filter((path) => path.startsWith(`${root}/`))
    .map((path) => path.slice(root.length + 1))
    .filter(isAbsent)
    .map((path) => ({ path, reason: "submodule" }));
}
