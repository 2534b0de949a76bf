import type { Hunk } from "./hunks.js";

const PIECE = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}|\p{N}+/gu;

/**
 * Whether a shell command spells out every change: all the pieces of words that each adds, or else one that it
 * removes. What `sed` does cannot be played, and another writer's change to the same file must still be told.
 */
export function isScriptedBy(command: string, before: string[], after: string[], hunks: Hunk[]): boolean {
  return hunks.every((hunk) => {
    const was = new Set(before.slice(hunk.before.start, hunk.before.end).join("\n").match(PIECE));
    const is = new Set(after.slice(hunk.after.start, hunk.after.end).join("\n").match(PIECE));
    const added = [...is].filter((piece) => !was.has(piece));
    return added.length > 0
      ? added.every((piece) => command.includes(piece))
      : [...was].some((piece) => !is.has(piece) && command.includes(piece));
  });
}
