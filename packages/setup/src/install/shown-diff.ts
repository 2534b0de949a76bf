import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";

/** A quoted string, or a bare word or value. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[^\s"{}[\],:]+/g;
/** Several gaps with nothing but punctuation and keys between them. */
const GAPS = /…(?:(?:[^\w"…]|"\w+":)*…)+/g;

/**
 * A diff of only what an edit adds or takes out. The user's other values may be secrets that redaction does not
 * know, so there are no context lines, and `…` stands for them in a changed line, which may be a whole file.
 */
export function shownDiff(from: string, to: string, before: string, after: string): string {
  const gained = new Map<string, number>();
  for (const token of after.match(TOKEN) ?? []) gained.set(token, (gained.get(token) ?? 0) + 1);
  for (const token of before.match(TOKEN) ?? []) gained.set(token, (gained.get(token) ?? 0) - 1);
  const edited = (text: string): string =>
    text.replace(TOKEN, (token) => (gained.get(token) ? token : "…")).replace(GAPS, "…");
  const patch = structuredPatch(from, to, before, after, undefined, undefined, { context: 0 });
  for (const hunk of patch.hunks)
    hunk.lines = hunk.lines.map((line) => (/^[+-]/.test(line) ? line[0] + edited(line.slice(1)) : line));
  return formatPatch(patch, FILE_HEADERS_ONLY);
}
