import type { FileId, SearchIndex } from "@firstread/contracts";
import { corpusOf } from "../match/corpus.js";
import { FIELDS } from "../text/term-key.js";
import { foldName, readWords, wordRuns } from "../text/tokenize.js";

/**
 * At least the files that hold a name as a whole word, or use it by a convention. Undefined when no part of the
 * name is indexed, as with a single letter, so that any file may hold it.
 */
export function filesWithName(index: SearchIndex, name: string): FileId[] | undefined {
  const { fileOf } = corpusOf(index);
  const filesOf = (term: string): Set<FileId> =>
    new Set(Array.from(index.text.postings(term).passages, (passage) => fileOf[passage] ?? 0));
  const [first, ...others] = wordRuns(name)
    // A lone character of a script without spaces is indexed only in pairs.
    .filter((run) => [...run].length > 1)
    .flatMap(readWords)
    .map(({ whole }) => filesOf(whole));
  if (!first) return undefined;
  const written = [...first].filter((file) => others.every((files) => files.has(file)));
  return [...new Set([...written, ...filesOf(FIELDS.reference + foldName(name))])].sort((a, b) => a - b);
}
