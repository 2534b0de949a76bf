import { extname } from "node:path";
import type { Finding } from "@firstread/contracts";
import { isCatalog } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { namesIn } from "./code/names.js";

const LEAST_LENGTH = 25;
const MAX_LINES = 40;
const MAX_FILES = 25;
/** A line that more files have is an idiom, not a copy. */
const MAX_COPIES = 2;

/** The old lines that a hunk rewrote, each with the line that took its place. */
function rewrittenIn({ diff, before, after }: Edit): { text: string; line: number }[] {
  const kept = new Set(after.lines.map((text) => text.trim()));
  return diff.hunks
    .filter(
      ({ added, removed }) => added.length > 0 && removed.length <= 4 && added.length <= removed.length + 3,
    )
    .flatMap(({ added, removed }) =>
      removed.map(({ line }) => ({ text: before.lines[line - 1]?.trim() ?? "", line: added[0]?.line ?? 1 })),
    )
    .filter(
      ({ text }) =>
        text.length >= LEAST_LENGTH &&
        text.length < 300 &&
        !kept.has(text) &&
        !/^(?:import|from|use|require|alias|export \{|\} from)\b/.test(text),
    )
    .slice(0, MAX_LINES);
}

function copiesOf(change: Change, edit: Edit, text: string): { path: string; line: number }[] {
  const { code } = change;
  const paths = code
    .filesWith(namesIn(text).join(" "))
    .filter((path) => extname(path) === extname(edit.path) && !change.touches(path));
  const copies = (paths.length > MAX_FILES ? [] : paths).flatMap((path) => {
    const source = code.source(path);
    const at =
      source?.role === edit.after.role && source.isLive && source.text.includes(text)
        ? source.lines.findIndex((each) => each.trim() === text)
        : -1;
    return at < 0 ? [] : [{ path, line: at + 1 }];
  });
  return copies.length > MAX_COPIES ? [] : copies;
}

/** Finds a copy of a rewritten line that was left as it was, in a file that tends to change along with the rewritten one. */
export const unchangedTwins: Finder = (change) =>
  change.edits
    .filter(({ path, after }) => after.isLive && after.role !== "test" && !isCatalog(path))
    .flatMap((edit) =>
      rewrittenIn(edit).flatMap(({ text, line }) =>
        (change.hasTime() ? copiesOf(change, edit, text) : [])
          .filter(({ path }) => change.code.coChange(edit.path, path) >= 0.2)
          .map(
            (place): Finding => ({
              kind: "sibling",
              certainty: "likely",
              ...place,
              message: `Has the same line that was rewritten at ${edit.path}:${line}. Make the same change here if it applies.`,
              subject: edit.path,
            }),
          ),
      ),
    );
