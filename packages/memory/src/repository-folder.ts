import { basename, dirname, join } from "node:path";
import { nameFor } from "@firstread/state";

/**
 * The folder for one repository's data, below Firstread's data folder. `identity` is the real path of
 * git's common folder, so that all worktrees share their data; without git, that of the root.
 */
export function repositoryDataFolder(dataFolder: string, identity: string): string {
  const label = basename(basename(identity) === ".git" ? dirname(identity) : identity);
  return join(
    dataFolder,
    "repositories",
    `${label.replace(/[^\w-]/g, "").slice(0, 32) || "root"}-${nameFor(identity)}`,
  );
}
