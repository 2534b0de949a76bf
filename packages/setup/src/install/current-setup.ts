import { homedir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";
import { findOnPath, type Setup } from "@firstread/agents/internal/install";
import { bridgeSource } from "@firstread/hooks/internal";
import { stateFolders } from "@firstread/state";

/** Whether a client could start `firstread` by that name. */
export function isOnPath(): boolean {
  return findOnPath("firstread", process) !== undefined;
}

/** This process's set-up: for a project, or with no `root` for the user's own settings. */
export function currentSetup(root: string | undefined, program: string | undefined, quiet = false): Setup {
  const { env, platform, execPath } = process;
  const launcher = program === undefined || isOnPath() ? ["firstread"] : [execPath, program];
  return {
    root,
    home: homedir(),
    env,
    platform,
    dataFolder: stateFolders().data,
    launcher,
    quiet,
    bridgeSource,
  };
}

/** A path inside the project is shown from its top. */
export function shownPath(root: string | undefined, path: string): string {
  const inside = root === undefined ? path : relative(root, path);
  return isAbsolute(inside) || inside.startsWith(`..${sep}`) ? path : inside.replaceAll(sep, "/");
}
