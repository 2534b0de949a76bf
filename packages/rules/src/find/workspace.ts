import { isAbsolute, relative, sep } from "node:path";

/** Absolute folders: the root, the top of its work tree, and the user's home. */
export interface Workspace {
  root: string;
  top: string;
  home: string;
}

/** Whether an absolute path is the folder or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
