import { locateGit } from "@firstread/inventory";
import { repositoryDataFolder } from "@firstread/memory";
import { stateFolders } from "@firstread/store";

/** The folder of the user's data for a working tree. All worktrees of one repository share it. */
export function dataFolderOf(root: string): string {
  return repositoryDataFolder(stateFolders().data, locateGit(root)?.commonDir ?? root);
}
