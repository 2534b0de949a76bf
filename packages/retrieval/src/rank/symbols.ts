import type { Evidence } from "../match/evidence.js";
import type { Leader, Leads } from "../signals/shared.js";
import { nearbyFeatures, type SymbolCandidate, symbolFeatures } from "../signals/symbols.js";
import { conditionsOf } from "./files.js";
import { type Scored, score, tabulate } from "./model.js";

const MAX_SYMBOLS_PER_FILE = 100;
const LEADERS = 6;

function candidatesIn(
  { index, words, definitions }: Evidence,
  { file, probability }: Leader,
): SymbolCandidate[] {
  const loose = index.text.passageOffsets[file] ?? 0;
  const open: SymbolCandidate[] = [];
  const all = (index.facts(file)?.symbols ?? []).map((symbol, position) => {
    while ((open.at(-1)?.symbol.endLine ?? Number.POSITIVE_INFINITY) < symbol.endLine) open.pop();
    const candidate = {
      file,
      symbol,
      passage: loose + 1 + position,
      parent: open.at(-1)?.passage ?? loose,
      fileProbability: probability,
    };
    open.push(candidate);
    return candidate;
  });
  const rough = ({ passage, parent }: SymbolCandidate): number =>
    words.passage(passage, "all") +
    words.passage(passage, "title") +
    3 * definitions.passage(passage, "all") +
    definitions.passage(parent, "all");
  if (all.length <= MAX_SYMBOLS_PER_FILE) return all;
  return all
    .map((candidate) => ({ candidate, score: rough(candidate) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_SYMBOLS_PER_FILE)
    .map(({ candidate }) => candidate);
}

/** Scores the definitions of the target files against each other: alone, then with their ties to the best. */
export function rankSymbols(
  evidence: Evidence,
  targets: readonly Leader[],
  leads: Leads,
  model: Record<string, number>,
): Scored<SymbolCandidate> {
  const conditions = conditionsOf(evidence);
  const candidates = targets.flatMap((target) => candidatesIn(evidence, target));
  const features = symbolFeatures(evidence, { ...leads, files: [...targets] });
  const { items, table, probabilities } = score(
    candidates,
    features,
    tabulate(candidates, features),
    model,
    conditions,
  );
  const leaders = items
    .slice(0, LEADERS)
    .map((item, row) => ({ ...item, probability: probabilities[row] ?? 0 }));
  const nearby = nearbyFeatures(evidence, leads.relations, leaders);
  return score(
    items,
    [...features, ...nearby],
    [...table.columns, ...tabulate(items, nearby)],
    model,
    conditions,
  );
}
