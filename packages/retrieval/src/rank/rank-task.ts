import {
  type FileId,
  type RankedSymbol,
  type Reason,
  type SearchIndex,
  type TaskAnalysis,
  type TestCase,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import { type Evidence, gatherEvidence } from "../match/evidence.js";
import { withScratch } from "../match/scratch.js";
import type { Boost } from "../signals/boosts.js";
import { type Leader, pathOf, type Relations } from "../signals/shared.js";
import type { SymbolCandidate } from "../signals/symbols.js";
import defaultWeights from "../weights.json" with { type: "json" };
import defaultTrees from "../weights.trees.json" with { type: "json" };
import { isChangelogPath, rankCompanions } from "./companions.js";
import { confidenceOf, confidenceTable } from "./confidence.js";
import type { Trees } from "./correct.js";
import { reasonsFor, signalScores } from "./explain.js";
import { gatherFiles, rankFiles } from "./files.js";
import type { FeatureTable, Scored, Weights } from "./model.js";
import { definingFiles, namedFiles } from "./outright.js";
import { isOnTopic } from "./relevance.js";
import { oddsByFile } from "./roll-up.js";
import { selectTargets } from "./select.js";
import { bestOfGroup } from "./shortlist.js";
import { rankSymbols } from "./symbols.js";
import { bestCases, rankTests } from "./tests.js";

/** The weights that ship with this release. */
export const DEFAULT_WEIGHTS: Weights = defaultWeights;

/** The trees that were fitted with them. */
export const DEFAULT_TREES: Trees = defaultTrees;

/** How to rank. */
export interface RankOptions {
  /** Files that must lead the targets. */
  required?: readonly FileId[];
  /** Groups of files, such as a folder's; the best few of each lead the targets too. */
  folders?: readonly (readonly FileId[])[];
  /** How many targets; 10 by default. */
  limit?: number;
  /** The symbol graph. Without it, calls and indirect tests are not followed. */
  relations?: Relations;
  weights?: Weights;
  /**
   * Those that were fitted with `weights`, in place of the shipped ones.
   * @internal
   */
  trees?: Trees;
  /** These files join the candidates, and their scores move. */
  boosts?: readonly Boost[];
}

/** A ranked file. */
export interface RankedFile {
  file: FileId;
  probability: number;
  reasons: Reason[];
}

/** A candidate list as a model saw it, for training and inspection. Rows are best first. */
export interface CandidateTable extends FeatureTable {
  /** A symbol's row has its position among its file's symbols; that of a file's remaining text has none. */
  rows: { file: FileId; symbol?: number }[];
}

/** What a task points at in an index. Lists are best first. */
export interface Ranking {
  /** The probability that the first target is right. */
  confidence: number;
  /**
   * Set when only stray words tie the task to the first target.
   * @internal
   */
  isOffTopic?: boolean;
  targets: (RankedFile & { symbols: RankedSymbol[]; scores: Record<string, number> })[];
  tests: (RankedFile & { cases: TestCase[] })[];
  docs: RankedFile[];
  companions: RankedFile[];
  /** Every candidate of each model. Feature names may change in any release. */
  tables: Record<keyof Weights, CandidateTable>;
}

const NO_RELATIONS: Relations = { callees: () => [], tests: () => [] };
const FILES_PER_FOLDER = 3;
const MAX_REASONS = 4;
const LEADERS = 10;
/** How many of the files that a task names or a boost raises get a fair number of definitions ranked. */
const MAX_KEPT = 10;
const MAX_SYMBOLS = 20;
const MIN_SYMBOL_SCORE = 0.002;
const MAX_TESTS = 8;
const MAX_DOCS = 3;
const MAX_COMPANIONS = 5;

/** Files with their probabilities renormalised, so that what follows from them does not depend on the rest. */
function asLeaders(files: readonly FileId[], ranked: Scored<FileId>, required: readonly FileId[]): Leader[] {
  const odds = files.map((file) =>
    Math.max(ranked.probabilities[ranked.items.indexOf(file)] ?? 0, required.includes(file) ? 0.5 : 1e-9),
  );
  const total = odds.reduce((sum, each) => sum + each, 0);
  return files.map((file, at) => ({ file, probability: (odds[at] ?? 0) / total })).slice(0, LEADERS);
}

function describe(scored: Scored<FileId>, file: FileId, reasonLimit: number) {
  const row = scored.items.indexOf(file);
  const scores = signalScores(scored, row);
  const reasons = reasonsFor(scored, row, scores, reasonLimit);
  return { file, probability: scored.probabilities[row] ?? 0, reasons, scores };
}

/** The likeliest rows that something explains. */
function leading(
  scored: Scored<FileId>,
  limit: number,
  minProbability: number,
  accepts: (file: FileId) => boolean,
): RankedFile[] {
  return scored.items
    .filter((file, row) => accepts(file) && (scored.probabilities[row] ?? 0) >= minProbability)
    .slice(0, limit)
    .map((file) => describe(scored, file, 2))
    .map(({ scores: _, ...ranked }) => ranked)
    .filter(({ reasons }) => reasons.length > 0);
}

/**
 * The targets' best definitions, and for each at least its best one that matches the task. A definition's chance is
 * its file's, times its own share of that file.
 */
function symbolsOf(
  { words }: Evidence,
  { items, scores, probabilities }: Scored<SymbolCandidate>,
  leaders: readonly Leader[],
): Map<FileId, RankedSymbol[]> {
  const odds = oddsByFile(
    items.map(({ file }) => file),
    scores,
  );
  const chances = new Map(
    leaders.map(({ file, probability }) => [file, probability / (odds.get(file)?.sum || 1)]),
  );
  const shown = new Map<FileId, RankedSymbol[]>();
  items
    .map((item, row) => ({
      item,
      score: ((chances.get(item.file) ?? 0) * (probabilities[row] ?? 0)) / (probabilities[0] ?? 1),
    }))
    .filter(({ item }) => item.position >= 0 && chances.has(item.file))
    .sort((a, b) => b.score - a.score)
    .forEach(({ item, score }, rank) => {
      const isBest = !shown.has(item.file);
      if (isBest) shown.set(item.file, []);
      const isLikely = rank < MAX_SYMBOLS && score >= MIN_SYMBOL_SCORE;
      if (!isLikely && !(isBest && words.passage(item.passage, "all") > 0)) return;
      const { name, container, kind, startLine, endLine } = item.symbol;
      shown
        .get(item.file)
        ?.push({ name: container ? `${container}.${name}` : name, kind, startLine, endLine, score });
    });
  return shown;
}

function findDocs({ index }: Evidence, direct: Scored<FileId>, targets: readonly FileId[]): RankedFile[] {
  const coverage = direct.table.columns[direct.table.names.indexOf("text.title_coverage")];
  const isRelevant = (file: FileId): boolean =>
    index.files[file]?.role === "docs" &&
    !targets.includes(file) &&
    !isChangelogPath(pathOf(index, file)) &&
    (coverage?.[direct.items.indexOf(file)] ?? 0) >= 0.4;
  return leading(direct, MAX_DOCS, 0, isRelevant);
}

/** Ranks an index's files, definitions, tests, docs and companions for a task. Pure and deterministic. */
export function rankTask(index: SearchIndex, analysis: TaskAnalysis, options: RankOptions = {}): Ranking {
  warnOfUnknownOptions("rankTask", options, {
    required: true,
    folders: true,
    limit: true,
    relations: true,
    weights: true,
    trees: true,
    boosts: true,
  });
  return withScratch(() => rank(index, analysis, options));
}

function rank(index: SearchIndex, analysis: TaskAnalysis, options: RankOptions): Ranking {
  const {
    folders = [],
    boosts = [],
    limit = 10,
    relations = NO_RELATIONS,
    weights = DEFAULT_WEIGHTS,
    trees = DEFAULT_TREES,
  } = options;
  const evidence = gatherEvidence(index, analysis);
  const groups = folders.map((group) => bestOfGroup(evidence, group));
  const raised = boosts.toSorted((a, b) => b.amount - a.amount).map(({ file }) => file);
  const { direct, linear, leads } = gatherFiles(
    evidence,
    [...(options.required ?? []), ...groups.flat(), ...raised],
    relations,
    weights,
  );
  const required = [
    ...(options.required ?? []),
    ...groups.flatMap((group) =>
      linear.items.filter((file) => group.includes(file)).slice(0, FILES_PER_FOLDER),
    ),
  ];
  const kept = [required, namedFiles(evidence), definingFiles(evidence), raised].flatMap((some) =>
    some.slice(0, MAX_KEPT),
  );
  const symbols = rankSymbols(evidence, linear, new Set(kept), leads, weights.symbols, trees.symbols);
  const files = rankFiles(evidence, linear, symbols, { model: weights.files, forest: trees.files, boosts });
  const chosen = selectTargets(evidence, files, required, limit);
  const leaders = asLeaders(chosen, files, required);
  const shownSymbols = symbolsOf(evidence, symbols, leaders);
  const tests = rankTests(evidence, direct, leaders, relations, weights.tests);
  const companions = rankCompanions(evidence, direct, leaders, weights.companions);
  const { names, columns } = files.table;
  const calibration = confidenceTable((name) => columns[names.indexOf(name)]?.[0] ?? 0, files.probabilities);

  // The calibrated figure replaces the best file's share of the softmax; the others keep their proportions.
  const best = files.probabilities[0] ?? 0;
  const calibrated = confidenceOf(calibration, weights.confidence);
  const scale = Math.min(calibrated / best, (1 - calibrated) / Math.max(1 - best, 1e-9));
  const targets = chosen.map((file) => {
    const target = describe(files, file, MAX_REASONS);
    return {
      ...target,
      probability: file === files.items[0] ? calibrated : target.probability * scale,
      symbols: shownSymbols.get(file) ?? [],
    };
  });

  const fileTable = ({ table, items }: Scored<FileId>): CandidateTable => ({
    ...table,
    rows: items.map((file) => ({ file })),
  });
  return {
    confidence: targets[0]?.probability ?? 0,
    isOffTopic:
      chosen[0] !== undefined &&
      !boosts.some(({ file }) => file === chosen[0]) &&
      !isOnTopic(evidence, chosen[0]),
    targets,
    tests: leading(tests, MAX_TESTS, 0.004, () => true).map((test) => ({
      ...test,
      cases: bestCases(evidence, test.file),
    })),
    docs: findDocs(evidence, direct, chosen),
    companions: leading(companions, MAX_COMPANIONS, 0.04, (file) => !chosen.slice(0, 3).includes(file)),
    tables: {
      direct: fileTable(direct),
      files: fileTable(files),
      tests: fileTable(tests),
      companions: fileTable(companions),
      symbols: {
        ...symbols.table,
        rows: symbols.items.map(({ file, position }) =>
          position < 0 ? { file } : { file, symbol: position },
        ),
      },
      confidence: { ...calibration, rows: files.items.slice(0, 1).map((file) => ({ file })) },
    },
  };
}
