import { relative, sep } from "node:path";
import { type FileChange, type Inventory, LIMITS, type Settings } from "@firstread/contracts";
import { listChanges } from "@firstread/inventory";
import type { CacheWriter } from "../cache/writer.js";
import type { StoreContext } from "../context.js";
import type { StoredHistory } from "../view.js";
import { readCommitLog } from "./commit-log.js";
import { mapHistory } from "./history.js";

/** Reads the history, unless it is given, and the uncommitted changes. Trouble with git costs only these. */
export async function readGitFacts(
  { layout: { root, folder }, git: openReader }: Pick<StoreContext, "layout" | "git">,
  inventory: Inventory,
  settings: Settings,
  writer: CacheWriter | undefined,
  knownHistory: StoredHistory | undefined,
): Promise<{ history: StoredHistory; changes: FileChange[] }> {
  const nothing = mapHistory([], [], "");
  try {
    const git = await openReader();
    if (!git) return { history: nothing, changes: [] };
    const within = relative(git.location.workTree, root).split(sep).join("/");
    const limit = settings.limits?.historyCommits ?? LIMITS.historyCommits;
    const [history, changes] = await Promise.all([
      knownHistory ??
        readCommitLog(git, limit, folder, writer).then((log) =>
          mapHistory(log, inventory.files, within && `${within}/`),
        ),
      listChanges(git, root, inventory),
    ]);
    return { history, changes };
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).split("\n")[0];
    const message = `Git could not be read, so history and the current diff are not used: ${cause} Once \`git log\` works, run \`firstread index --rebuild\`.`;
    return {
      history: {
        ...nothing,
        diagnostics: [{ code: "git_unreadable", severity: "warning", message, paths: [] }],
      },
      changes: [],
    };
  }
}
