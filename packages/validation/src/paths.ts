import { posix } from "node:path";

/** The folders that hold a path, nearest first; the last is `.`. */
export function foldersAbove(path: string): string[] {
  const segments = path.split("/").slice(0, -1);
  return [...segments.map((_, up) => segments.slice(0, segments.length - up).join("/")), "."];
}

/** Whether a path lies below a folder. */
export function isInside(folder: string, path: string): boolean {
  return folder === "." || path.startsWith(`${folder}/`);
}

/** A path as seen from a folder. */
export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || ".";
}

/** A path as an argument in a folder, spelled so that no program takes it for an option or a file of options. */
export function pathArgument(folder: string, path: string): string {
  const relative = relativeTo(folder, path);
  return /^[-@+]/.test(relative) ? `./${relative}` : relative;
}

/** A file's name without its folder and last extension. */
export function stem(path: string): string {
  return posix.parse(path).name;
}
