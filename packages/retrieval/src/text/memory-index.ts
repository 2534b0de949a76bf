import type { FileFacts, TextIndex } from "@firstread/contracts";
import SearchableMap from "minisearch/SearchableMap";
import { splitPassages } from "./passages.js";
import { FIELDS } from "./term-key.js";
import { foldName, readWords, tokenize, wordRuns } from "./tokenize.js";

/** A file to index in memory. Without facts it is one passage. */
export interface TextDocument {
  text: string;
  facts?: FileFacts;
}

/** A `TextIndex` on minisearch, for corpora too small to deserve a postings file. */
export async function createMemoryIndex(documents: readonly TextDocument[]): Promise<TextIndex> {
  const countsByTerm = new SearchableMap<Map<number, number>>();
  const offsets = [0];
  const lengths: number[] = [];

  for (const { text, facts } of documents) {
    for (const passage of splitPassages(text, facts)) {
      const words = passage.spans
        .flatMap(({ start, end }) => wordRuns(text.slice(start, end)))
        .flatMap(readWords);
      const fieldTerms = [
        ...tokenize(passage.name).map((term) => FIELDS.nameWord + term),
        ...(passage.isDefinition ? [FIELDS.definition + foldName(passage.name)] : []),
        ...passage.references.map((name) => FIELDS.reference + foldName(name)),
      ];
      const phrases = words.slice(1).map((word, at) => `${words[at]?.whole} ${word.whole}`);
      for (const term of [...words.flatMap((word) => word.terms), ...phrases, ...fieldTerms]) {
        const counts = countsByTerm.fetch(term, () => new Map());
        counts.set(lengths.length, Math.min((counts.get(lengths.length) ?? 0) + 1, 255));
      }
      lengths.push(words.length);
    }
    offsets.push(lengths.length);
  }

  return {
    passageOffsets: Uint32Array.from(offsets),
    passageLengths: Uint32Array.from(lengths),
    postings(term) {
      const counts = countsByTerm.get(term) ?? new Map<number, number>();
      return { passages: Uint32Array.from(counts.keys()), counts: Uint32Array.from(counts.values()) };
    },
    wordsWithPrefix: (prefix) =>
      [...countsByTerm.atPrefix(prefix).keys()].filter((term) => !/[ :]/.test(term)).sort(),
  };
}
