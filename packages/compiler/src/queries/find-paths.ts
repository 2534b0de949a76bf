import {
  closeMatches,
  type FileId,
  InputError,
  LIMITS,
  type RepoIndex,
  type SkippedFile,
} from "@firstread/contracts";
import { toRepoPath } from "../repo-path.js";

const WHY_SKIPPED: Record<string, string> = {
  sensitive: "it may hold secrets. Such files are never read.",
  generated: 'it is generated. To index it, list it under "include" in firstread.json.',
  vendored: 'it is vendored. To index it, list it under "include" in firstread.json.',
  excluded: 'it is excluded. To index it, take it out of "exclude" in firstread.json.',
  symlink: "it is a symbolic link. Give the path that it points to.",
};

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The file at an index path, or the files below it. */
export function filesAt(index: RepoIndex, path: string): FileId[] {
  const file = index.fileId(path);
  if (file !== undefined) return [file];
  const prefix = path === "." ? "" : `${path}/`;
  return index.files.flatMap((candidate, id) => (candidate.path.startsWith(prefix) ? id : []));
}

/** Up to three indexed paths that may be meant: by their ending, then the whole path, then the name. */
export function similarPaths(index: RepoIndex, path: string): string[] {
  const paths = index.files.map((file) => file.path);
  const ending = `/${path.toLowerCase()}`;
  const byEnding = paths.filter((other) => `/${other.toLowerCase()}`.endsWith(ending));
  if (byEnding.length > 0) return byEnding.sort((first, second) => first.length - second.length).slice(0, 3);
  const byPath = closeMatches(path, paths);
  if (byPath.length > 0) return byPath;
  const names = closeMatches(baseName(path), new Set(paths.map(baseName)));
  return names.flatMap((name) => paths.filter((other) => baseName(other) === name)).slice(0, 3);
}

/** The end of an error message: the close matches, or failing those other advice. */
export function suggest(matches: string[], otherwise: string): string {
  return matches.length > 0 ? `Did you mean ${matches.join(" or ")}?` : otherwise;
}

/** Why a file is `too_large`, as the end of a sentence. */
export function overSizeLimit({ settings }: RepoIndex): string {
  const limit = settings.limits?.maxFileBytes ?? LIMITS.maxFileBytes;
  return `over the limit of ${limit.toLocaleString("en-US")} bytes`;
}

/** The skipped file at a path, or the skipped folder above it. */
export function skippedEntry(index: RepoIndex, path: string): SkippedFile | undefined {
  return index.skipped.find((skipped) => `${path}/`.startsWith(`${skipped.path.replace(/\/$/, "")}/`));
}

/** Says why a path that exists is not in the index; undefined when it was not skipped. */
export function skippedPathError(index: RepoIndex, path: string): InputError | undefined {
  const entry = skippedEntry(index, path);
  if (!entry) return undefined;
  const reason =
    entry.reason === "too_large" ? `it is ${overSizeLimit(index)}` : entry.reason.replaceAll("_", " ");
  const why = WHY_SKIPPED[entry.reason] ?? `${reason}. Give another path.`;
  return new InputError("path_skipped", `${path} is not indexed: ${why}`);
}

/** The files that a user's path means. Throws an `InputError` with close matches when there is none. */
export function findFiles(index: RepoIndex, userPath: string): FileId[] {
  const path = toRepoPath(index, userPath);
  const files = filesAt(index, path);
  if (files.length > 0) return files;
  const advice = suggest(similarPaths(index, path), "Check its spelling, and that no ignore file covers it.");
  throw (
    skippedPathError(index, path) ??
    new InputError("unknown_path", `No file or folder ${path} is indexed. ${advice}`)
  );
}

/** A file's path. */
export function pathOf(index: RepoIndex, file: FileId): string {
  return index.files[file]?.path ?? "";
}
