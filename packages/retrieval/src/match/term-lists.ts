import type { PackedLists } from "@firstread/contracts";
import { termKey } from "../text/term-key.js";
import type { QueryTerm } from "./query.js";

/** The lists (paths or commits) that hold a query term. */
export interface ListMatch {
  term: QueryTerm;
  lists: number[];
}

function scanLists(
  offsets: Uint32Array,
  values: Uint32Array,
  mayMatch: Uint8Array,
  matches: ReadonlyMap<number, ListMatch>,
): void {
  // As signed numbers, which V8 need not allocate.
  const keys = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let list = 0, at = 0, count = offsets.length - 1; list < count; list++) {
    for (const end = offsets[list + 1] as number; at < end; at++) {
      const key = keys[at] as number;
      if (mayMatch[key & 0x3fff]) matches.get(key)?.lists.push(list);
    }
  }
}

function addToLists(
  scores: Float32Array,
  lists: readonly number[],
  offsets: Uint32Array,
  weight: number,
  meanLength: number,
): void {
  for (let at = 0; at < lists.length; at++) {
    const list = lists[at] as number;
    const length = (offsets[list + 1] as number) - (offsets[list] as number);
    (scores[list] as number) += weight / (0.7 + (0.3 * length) / meanLength);
  }
}

/** Finds the terms in short lists of term keys, by one scan: these corpora are too small to need postings. */
export function matchLists({ offsets, values }: PackedLists, terms: readonly QueryTerm[]): ListMatch[] {
  const matches = new Map(
    terms.map((term): [number, ListMatch] => [termKey(term.term) | 0, { term, lists: [] }]),
  );
  // Nearly every value misses, and this filter says so faster than the map.
  const mayMatch = new Uint8Array(1 << 14);
  for (const key of matches.keys()) mayMatch[key & 0x3fff] = 1;
  scanLists(offsets, values, mayMatch, matches);
  return [...matches.values()].filter(({ lists }) => lists.length > 0);
}

/** BM25 of each list in one view, with every term counted once. */
export function scoreLists(
  { offsets }: PackedLists,
  matches: readonly ListMatch[],
  view: number,
  rarity: (match: ListMatch) => number,
): Float32Array {
  const count = offsets.length - 1;
  const meanLength = (offsets[count] ?? 0) / count;
  const scores = new Float32Array(count);
  for (const match of matches) {
    const weight = (match.term.weights[view] ?? 0) * rarity(match);
    if (weight !== 0) addToLists(scores, match.lists, offsets, weight, meanLength);
  }
  return scores;
}
