import { join } from "node:path";
import { listFolder } from "@firstread/state";
import { type CacheLayout, VIEW_SUFFIX } from "../cache/layout.js";
import { View } from "../view.js";

/** A complete view of another worktree with as many files, whose links a new worktree can start from. Release it. */
export function openSiblingView({ folder }: CacheLayout, fileCount: number): View | undefined {
  for (const name of listFolder(folder).filter((entry) => entry.endsWith(VIEW_SUFFIX))) {
    let view: View | undefined;
    try {
      view = View.open(join(folder, name));
      if (view?.header.isComplete && view.index().files.length === fileCount) return view;
    } catch {
      // Its own worktree will repair it.
    }
    view?.release();
  }
  return undefined;
}
