import { relative, sep } from "node:path";
import { hiddenPathTest } from "../git/hidden-paths.js";
import { locateGit, physicalPath } from "../git/locate.js";

/**
 * Makes a test for paths (relative to the root, with `/`) that must not be opened: sensitive ones, and those that
 * `firstread.json` or a tool's ignore file leaves out. It needs no scan. A bad `firstread.json` is an `InputError`.
 */
export async function hiddenPathsIn(root: string): Promise<(path: string) => boolean> {
  const folder = physicalPath(root);
  const top = locateGit(folder)?.workTree ?? folder;
  const below = relative(top, folder).split(sep).filter(Boolean);
  return hiddenPathTest(top, below.map((name) => `${name}/`).join(""));
}
