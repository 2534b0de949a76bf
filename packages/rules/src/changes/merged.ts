import type { GitReader } from "@firstread/contracts";
import type { Change } from "../check/work.js";
import { type Blobs, blobsOf, blobText, mergeHeads } from "./git-state.js";

/** A change without what the other side of a merge did to the file. */
function beyond(change: Change, isGone: boolean, theirs: string | undefined): Change[] {
  const { path, before = "", after } = change;
  if (change.status === "deleted") return isGone ? [] : [change];
  if (isGone) return [change];
  if (after === undefined || theirs === undefined || after === theirs) return [];
  const known = new Set(`${before}\n${theirs}`.split("\n"));
  const merged = after.split("\n").filter((line) => known.has(line));
  return merged.join("\n") === after ? [] : [{ path, status: "modified", before: merged.join("\n"), after }];
}

/** In the middle of a merge, or of replaying a commit, only the lines that neither side has are anybody's work. */
export async function withoutMerged(
  git: GitReader,
  root: string,
  start: Blobs,
  changes: Change[],
): Promise<Change[]> {
  let own = changes;
  for (const commit of await mergeHeads(git)) {
    const theirs = await blobsOf(git, root, commit);
    const each = own.map(async (change) => {
      const id = theirs.get(change.path);
      return id === start.get(change.path)
        ? [change]
        : beyond(change, id === undefined, await blobText(git, change.path, id));
    });
    own = (await Promise.all(each)).flat();
  }
  return own;
}
