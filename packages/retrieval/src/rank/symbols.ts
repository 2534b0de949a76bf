import type { CodeSymbol, FileId } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import { topPositions } from "../match/top-positions.js";
import { nearbyFeatures } from "../signals/nearby.js";
import { overallFeatures } from "../signals/overall.js";
import type { Leader, Leads, Walk } from "../signals/shared.js";
import { isRunnable, type SymbolCandidate, symbolFeatures } from "../signals/symbols.js";
import { reachOf } from "../signals/walk.js";
import { correct } from "./correct.js";
import { conditionsOf } from "./files.js";
import type { Forest } from "./forest.js";
import { type Scored, score, tabulate } from "./model.js";

/** About this many definitions are shared out among the likeliest files, by their chances. */
const CANDIDATES = 260;
const FILES = 24;
const PER_FILE = { least: 3, most: 90, kept: 20 };
const LEADERS = 6;

/** Stands for a file's text outside its definitions, which in a template or a stylesheet may be all of it. */
const REST: CodeSymbol = { name: "", kind: "module", startLine: 1, endLine: 1, exported: true };

function candidatesIn(
  { index, words, definitions }: Evidence,
  walk: Walk,
  { file, probability }: Leader,
  count: number,
): SymbolCandidate[] {
  const rest = index.text.passageOffsets[file] ?? 0;
  const symbols = index.facts(file)?.symbols ?? [];
  const open: number[] = [];
  const parents = symbols.map(({ endLine }, position) => {
    while ((symbols[open.at(-1) ?? -1]?.endLine ?? Number.POSITIVE_INFINITY) < endLine) open.pop();
    const parent = rest + 1 + (open.at(-1) ?? -1);
    open.push(position);
    return parent;
  });
  const rough = symbols.map((symbol, position) => {
    const passage = rest + 1 + position;
    return (
      words.passage(passage, "all") +
      words.passage(passage, "title") +
      3 * definitions.passage(passage, "all") +
      definitions.passage(parents[position] ?? rest, "all") +
      10 * Math.sqrt(reachOf(walk, passage)) +
      (isRunnable(symbol) ? Math.log(2 + symbol.endLine - symbol.startLine) : 0.1)
    );
  });
  return [-1, ...topPositions(rough, count).sort((a, b) => a - b)].map((position) => ({
    file,
    symbol: symbols[position] ?? REST,
    position,
    passage: rest + 1 + position,
    parent: parents[position] ?? rest,
    fileProbability: probability,
  }));
}

/** The likeliest files' likeliest definitions. The files in `kept` will be shown, so they have a fair number. */
function gather(evidence: Evidence, walk: Walk, files: Scored<FileId>, kept: ReadonlySet<FileId>) {
  const ranked = files.items.map((file, row) => ({ file, probability: files.probabilities[row] ?? 0 }));
  const total = ranked.slice(0, FILES).reduce((sum, { probability }) => sum + Math.sqrt(probability), 0);
  const pool = ranked.filter(({ file }, row) => row < FILES || kept.has(file));
  const candidates = pool.flatMap((leader) => {
    const least = kept.has(leader.file) ? PER_FILE.kept : PER_FILE.least;
    const fair = Math.round((CANDIDATES * Math.sqrt(leader.probability)) / total);
    return candidatesIn(evidence, walk, leader, Math.min(PER_FILE.most, Math.max(least, fair)));
  });
  return { pool, candidates };
}

/** Scores definitions across files: alone, then with their ties to the best, and last by the trees. */
export function rankSymbols(
  evidence: Evidence,
  files: Scored<FileId>,
  kept: ReadonlySet<FileId>,
  leads: Leads,
  model: Record<string, number>,
  forest: Forest,
): Scored<SymbolCandidate> {
  const conditions = conditionsOf(evidence);
  const { pool, candidates } = gather(evidence, leads.walk, files, kept);
  const features = symbolFeatures(evidence, { ...leads, files: pool });
  const alone = score(candidates, features, tabulate(candidates, features), model, conditions);
  const leaders = alone.items
    .map((item, row) => ({ item, probability: alone.probabilities[row] ?? 0 }))
    .filter(({ item }) => item.position >= 0)
    .slice(0, LEADERS);
  const nearby = nearbyFeatures(evidence, leads.relations, leaders);
  const linear = score(
    alone.items,
    [...features, ...nearby],
    [...alone.table.columns, ...tabulate(alone.items, nearby)],
    model,
    conditions,
  );
  return correct<SymbolCandidate>(linear, overallFeatures(evidence), forest, model);
}
