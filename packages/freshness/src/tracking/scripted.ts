import { diffArrays } from "diff";
import type { Hunk } from "./hunks.js";

const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
/** A larger change is shown, and so is not worth comparing. */
const MOST_CHANGED_TOKENS = 400;

const tokensOf = (lines: string[]): string[] => lines.join("\n").match(TOKEN) ?? [];

/**
 * Whether a shell command spells out every run of tokens that came or went. What `sed` does cannot be played, and
 * another writer's change to the same file must still be told.
 */
export function isScriptedBy(command: string, before: string[], after: string[], hunks: Hunk[]): boolean {
  // An escape, as in `s/\bold\b/new/`, is no part of a word.
  const written = ` ${tokensOf([command.replace(/\\[bn<>]?/g, " ")]).join(" ")} `;
  return hunks.every((hunk) => {
    const was = tokensOf(before.slice(hunk.before.start, hunk.before.end));
    const is = tokensOf(after.slice(hunk.after.start, hunk.after.end));
    const runs = diffArrays(was, is, { maxEditLength: MOST_CHANGED_TOKENS })?.filter(
      ({ added, removed }) => added || removed,
    );
    return runs?.length && runs.every(({ value }) => written.includes(` ${value.join(" ")} `));
  });
}
