import { extname } from "node:path";
import type { Change, Edit } from "../change.js";

/** Git's own threshold for a rename. */
const LEAST_SHARE = 0.5;

const linesIn = (text: string): Set<string> => new Set(text.match(/\S.*/g));

/** The new file that has most of a deleted one's text. */
export function movedTo({ edits }: Change, { path, before }: Edit): string | undefined {
  const old = linesIn(before.text);
  const [best] = edits
    .filter((each) => each.diff.status === "added" && extname(each.path) === extname(path))
    .map((each) => {
      const lines = [...linesIn(each.after.text)];
      const shared = lines.filter((line) => old.has(line)).length;
      return { path: each.path, share: shared / Math.max(1, old.size, lines.length) };
    })
    .sort((first, second) => second.share - first.share);
  return best && best.share > LEAST_SHARE ? best.path : undefined;
}
