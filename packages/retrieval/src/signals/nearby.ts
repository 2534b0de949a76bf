import { passageOf } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import type { Feature } from "../rank/model.js";
import { FIELDS } from "../text/term-key.js";
import { foldName } from "../text/tokenize.js";
import type { Relations } from "./shared.js";
import type { SymbolCandidate } from "./symbols.js";

/** Features of definitions, from their ties to the likeliest ones. */
export function nearbyFeatures(
  { index }: Evidence,
  relations: Relations,
  leaders: readonly { item: SymbolCandidate; probability: number }[],
): Feature<SymbolCandidate>[] {
  type Tie = (leader: SymbolCandidate) => (item: SymbolCandidate) => number;
  const among = (passages: Iterable<number>): ReturnType<Tie> => {
    const set = new Set(passages);
    return ({ passage }) => (set.has(passage) ? 1 / Math.sqrt(set.size) : 0);
  };
  const ties: Record<string, Tie> = {
    callee: ({ file, position }) =>
      among(relations.callees({ file, symbol: position }).map((callee) => passageOf(index, callee))),
    caller: ({ symbol }) => among(index.text.postings(FIELDS.reference + foldName(symbol.name)).passages),
    same_file: (leader) => (item) => Number(leader.file === item.file),
    same_class: (leader) => (item) =>
      Number(leader.parent === item.parent && item.symbol.container !== undefined),
    adjacent: (leader) => (item) =>
      leader.file === item.file ? 1 / Math.abs(leader.passage - item.passage) : 0,
    namesake: (leader) => (item) => Number(leader.symbol.name === item.symbol.name),
    inside: (leader) => (item) => Number(leader.passage === item.parent),
  };
  return Object.entries(ties).map(([kind, tie]) => {
    const tied = leaders.map(({ item, probability }) => ({
      passage: item.passage,
      probability,
      strength: tie(item),
    }));
    return {
      name: `near.${kind}`,
      value(item) {
        let sum = 0;
        for (const leader of tied)
          if (leader.passage !== item.passage) sum += leader.probability * leader.strength(item);
        return Math.sqrt(sum);
      },
    };
  });
}
