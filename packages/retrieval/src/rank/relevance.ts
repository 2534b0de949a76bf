import type { FileId } from "@firstread/contracts";
import type { FieldMatch } from "../match/bm25.js";
import type { Evidence } from "../match/evidence.js";
import type { QueryTerm } from "../match/query.js";

/**
 * Whether a task seems to be about the repository at all. Confidence cannot tell: it is fitted on real tasks,
 * and the one file that mentions "weather" leads all others by far.
 */
export function isOnTopic(
  { analysis, query, words, nameWords, paths, corpus }: Evidence,
  first: FileId,
): boolean {
  const { paths: named, identifiers, frames, quotes, routes, subject } = analysis;
  if (subject || [named, identifiers, frames, quotes, routes].some((list) => list.length > 0)) return true;

  const holders = (field: FieldMatch, word: QueryTerm): Uint32Array | undefined =>
    field.terms.find(({ term }) => term === word)?.files;
  // Words such as "fix" and "good" weigh less, and prove nothing.
  const telling = query.words.filter(
    ({ weights: [all = 0, title = 0] }) => title >= 1 || (title === 0 && all >= 1),
  );
  if (paths.matches.some(({ term, lists }) => telling.includes(term) && lists.includes(first))) return true;
  if (telling.filter((word) => holders(words, word)?.includes(first)).length >= 2) return true;

  // One word will do if the file defines it, and the task mostly speaks in the code's own names.
  const names = telling.filter((word) => holders(nameWords, word)?.some((file) => corpus.isSource[file]));
  return (
    names.length * 2 >= telling.length && names.some((word) => holders(nameWords, word)?.includes(first))
  );
}
