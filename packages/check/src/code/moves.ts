import { extname } from "node:path";
import type { Change, Edit } from "../change.js";
import type { Declaration } from "./declarations.js";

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

/** The name that took a removed one's place on its line. */
export function successorOf({ diff, before, after }: Edit, gone: Declaration): string | undefined {
  const lines = diff.hunks.find(({ removed }) => removed.some(({ line }) => line === gone.line))?.added ?? [];
  const added = new Set(lines.map(({ line }) => line));
  const old = new Set(before.declarations.map(({ name }) => name));
  const fresh = after.declarations.filter(
    ({ name, line, what }) => what === gone.what && added.has(line) && !old.has(name),
  );
  return fresh.length === 1 ? fresh[0]?.name : undefined;
}
