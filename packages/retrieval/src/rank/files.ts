import type { FileId } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import { type Boost, boostFeatures } from "../signals/boosts.js";
import { wantedRole } from "../signals/kind.js";
import { overallFeatures } from "../signals/overall.js";
import type { Leader, Leads, Relations } from "../signals/shared.js";
import type { SymbolCandidate } from "../signals/symbols.js";
import { DIRECT_SIGNALS, SPREAD_SIGNALS } from "../signals/table.js";
import { togetherFeatures } from "../signals/together.js";
import { walkFromNamed } from "../signals/walk.js";
import { correct } from "./correct.js";
import type { Forest } from "./forest.js";
import { type Feature, inOrder, type Scored, score, tabulate, type Weights, withFeatures } from "./model.js";
import { outrightFiles, outrightLift } from "./outright.js";
import { rollUp } from "./roll-up.js";
import { shortlist } from "./shortlist.js";

const LEADERS = 10;

/** What about a task changes the weights. */
export function conditionsOf({ analysis, query }: Evidence): Record<string, number> {
  return { brief: query.brevity, [analysis.type]: 1 };
}

/** The best files that pass a test, with their probabilities among all that do. */
function leadersOf({ items, probabilities }: Scored<FileId>, accepts: (file: FileId) => boolean): Leader[] {
  const leaders = items
    .map((file, row) => ({ file, probability: probabilities[row] ?? 0 }))
    .filter(({ file }) => accepts(file));
  const total = leaders.reduce((sum, { probability }) => sum + probability, Number.MIN_VALUE);
  return leaders
    .slice(0, LEADERS)
    .map(({ file, probability }) => ({ file, probability: probability / total }));
}

/** Scores the shortlist twice: by each file's own evidence, then with its ties to the leaders of that pass. */
export function gatherFiles(
  evidence: Evidence,
  required: readonly FileId[],
  relations: Relations,
  weights: Weights,
): { direct: Scored<FileId>; linear: Scored<FileId>; leads: Leads } {
  const roleOf = (file: FileId): string | undefined => evidence.index.files[file]?.role;
  const isWanted = (file: FileId): boolean => roleOf(file) === wantedRole(evidence.analysis);
  const conditions = conditionsOf(evidence);
  const walk = walkFromNamed(evidence, relations);
  const candidates = shortlist(evidence, required, walk);
  const features = DIRECT_SIGNALS.flatMap((signal) => signal(evidence));
  const direct = score(
    candidates,
    features,
    tabulate(candidates, features, isWanted),
    weights.direct,
    conditions,
  );

  const leads = {
    files: leadersOf(direct, (file) => isWanted(file) || roleOf(file) === "source"),
    tests: leadersOf(direct, (file) => roleOf(file) === "test"),
    relations,
    walk,
  };
  const spread = SPREAD_SIGNALS.flatMap((signal) => signal(evidence, leads));
  const columns = [...direct.table.columns, ...tabulate(direct.items, spread, isWanted)];
  return {
    direct,
    linear: score(direct.items, [...features, ...spread], columns, weights.files, conditions),
    leads,
  };
}

/** A file's standing by its definitions, with the best of them as the reason. */
function definitionFeatures({ words }: Evidence, { items, scores }: Scored<SymbolCandidate>): Feature[] {
  const explain = (file: FileId): string | undefined => {
    const best = items.find((item) => item.file === file);
    return best?.symbol.name && words.passage(best.passage, "all") > 0
      ? `${best.symbol.name} fits the task`
      : undefined;
  };
  const files = items.map(({ file }) => file);
  return Object.entries(rollUp(files, scores)).map(([name, value]) => ({ name, value, explain }));
}

/** The last word on files: the trees weigh their definitions and what changes with the leaders, and boosts are added. */
export function rankFiles(
  evidence: Evidence,
  linear: Scored<FileId>,
  symbols: Scored<SymbolCandidate>,
  { model, forest, boosts }: { model: Record<string, number>; forest: Forest; boosts: readonly Boost[] },
): Scored<FileId> {
  const outright = outrightFiles(evidence);
  const forTrees = [
    ...definitionFeatures(evidence, symbols),
    ...togetherFeatures(
      evidence,
      leadersOf(linear, () => true),
    ),
    ...overallFeatures(evidence),
    { name: "overall.outright", value: (file: FileId) => Number(outright.has(file)) },
    {
      name: "overall.title_strength",
      value: (file: FileId) => Math.log1p(evidence.words.file(file, "title")) - 2,
    },
  ];
  const add = (list: Scored<FileId>, features: Feature[]): Scored<FileId> =>
    features.length > 0 ? inOrder(withFeatures(list, features, 1)) : list;
  const boosted = add(correct(linear, forTrees, forest, model), boostFeatures(boosts));
  return add(boosted, outrightLift(outright, boosted));
}
