import type { Diagnostic, FileId, PlanOptions, RepoIndex } from "@firstread/contracts";
import { filesAt, overSizeLimit, similarPaths, skippedEntry, suggest } from "../queries/find-paths.js";
import { toRepoPath } from "../repo-path.js";

/** What the caller insists on. */
export interface Requirements {
  files: FileId[];
  /** Why each of them is there. */
  origins: Map<FileId, "passed" | "current_diff">;
  /** The files of each folder that was passed; its best are kept. */
  folders: FileId[][];
  diagnostics: Diagnostic[];
}

function notIndexed(index: RepoIndex, path: string): Diagnostic {
  const skipped = skippedEntry(index, path);
  const reason = skipped?.reason === "too_large" ? overSizeLimit(index) : skipped?.reason;
  const message = skipped
    ? `${path} is left out of the index (${reason}), so it cannot be a target. \`firstread files\` lists what is left out.`
    : `${path} does not exist yet, or is ignored, so it cannot be a target. ${suggest(similarPaths(index, path), "Paths are relative to the root.")}`;
  return { code: "path_not_indexed", severity: "warning", message, paths: [path] };
}

/** Resolves the passed paths and the current diff to files. */
export function findRequirements(
  index: RepoIndex,
  { paths = [], includeCurrentDiff }: PlanOptions,
): Requirements {
  const origins: Requirements["origins"] = new Map();
  const folders: FileId[][] = [];
  const diagnostics: Diagnostic[] = [];
  for (const change of includeCurrentDiff ? index.changes : []) {
    const file = index.fileId(change.path);
    if (file !== undefined) origins.set(file, "current_diff");
  }
  for (const path of new Set(paths.map((typed) => toRepoPath(index, typed)))) {
    const file = index.fileId(path);
    if (file !== undefined) {
      origins.set(file, "passed");
      continue;
    }
    if (path === ".") continue;
    const inside = filesAt(index, path);
    if (inside.length > 0) folders.push(inside);
    else diagnostics.push(notIndexed(index, path));
  }
  return { files: [...origins.keys()], origins, folders, diagnostics };
}
