import type { SearchIndex } from "@firstread/contracts";
import MiniSearch from "minisearch";
import type { SymbolRef } from "../signals/shared.js";
import { foldName, tokenize } from "../text/tokenize.js";

interface NameIndex {
  names: string[];
  definitions: Map<string, SymbolRef[]>;
  search: MiniSearch<{ id: number; name: string }>;
}

const MAX_QUERY_LENGTH = 200;
const nameIndexes = new WeakMap<SearchIndex, NameIndex>();

/** Each distinct name is one document, which is a fraction of the definitions. */
function indexNames(index: SearchIndex): NameIndex {
  const definitions = new Map<string, SymbolRef[]>();
  index.files.forEach((_, file) => {
    index.facts(file)?.symbols.forEach(({ name }, symbol) => {
      if (!definitions.get(name)?.push({ file, symbol })) definitions.set(name, [{ file, symbol }]);
    });
  });
  const names = [...definitions.keys()];
  const search = new MiniSearch({ fields: ["name"], tokenize, processTerm: (term) => term });
  search.addAll(names.map((name, id) => ({ id, name })));
  return { names, definitions, search };
}

/** Finds definitions by a name that may be clipped, misspelt or qualified. Scores run from 0 to 1. */
export async function searchSymbols(
  index: SearchIndex,
  query: string,
  limit: number,
): Promise<(SymbolRef & { score: number })[]> {
  const known = nameIndexes.get(index) ?? indexNames(index);
  nameIndexes.set(index, known);
  const { names, definitions, search } = known;
  const segments = query
    .slice(0, MAX_QUERY_LENGTH)
    .split(/\.|::|#|->/)
    .filter((segment) => foldName(segment) !== "");
  const wanted = segments.at(-1) ?? "";
  const qualifier = foldName(segments.at(-2) ?? "");
  const hits = search.search(wanted, {
    prefix: (term) => term.length >= 3,
    fuzzy: (term) => (term.length >= 4 ? 0.25 : false),
    maxFuzzy: 3,
  });

  const scored = hits.slice(0, limit * 10).flatMap((hit) => {
    const name = names[hit.id] ?? "";
    const likeness = foldName(name) === foldName(wanted) ? 1 : (0.7 * hit.score) / (hits[0]?.score ?? 1);
    return (definitions.get(name) ?? []).map((definition) => {
      const container =
        qualifier && foldName(index.facts(definition.file)?.symbols[definition.symbol]?.container ?? "");
      const fit =
        (container.endsWith(qualifier) ? 1 : 0.6) *
        (index.files[definition.file]?.role === "source" ? 1 : 0.75);
      return { ...definition, score: likeness * fit };
    });
  });
  return scored.sort((a, b) => b.score - a.score || a.file - b.file || a.symbol - b.symbol).slice(0, limit);
}
