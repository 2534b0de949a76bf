import { closeMatches, type SearchIndex } from "@firstread/contracts";
import { symbolAt } from "../match/corpus.js";
import { closeWords } from "../match/spelling.js";
import { FIELDS } from "../text/term-key.js";
import { foldName, readWords } from "../text/tokenize.js";

const MAX_DEFINITIONS = 20;

/** The defined name that a word which no file holds is a slip for, as the code spells it. */
export function respell(index: SearchIndex, typed: string): string | undefined {
  const [word, other] = /^\w+$/.test(typed) ? readWords(typed) : [];
  const { text } = index;
  if (!word || other || text.postings(word.whole).passages.length > 0) return undefined;
  const names = closeWords(word.whole, text, true)
    .flatMap((close) =>
      [...text.postings(FIELDS.nameWord + close).passages].sort((a, b) => a - b).slice(0, MAX_DEFINITIONS),
    )
    .flatMap((passage) => symbolAt(index, passage)?.name ?? []);
  const byFolded = new Map(names.toReversed().map((name) => [foldName(name), name]));
  const close = closeMatches(foldName(typed), byFolded.keys()).find(
    (name) => Math.abs(name.length - foldName(typed).length) <= 2,
  );
  return close && byFolded.get(close);
}
