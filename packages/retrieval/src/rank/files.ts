import type { FileId } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import { type Boost, boostFeatures } from "../signals/boosts.js";
import { wantedRole } from "../signals/kind.js";
import type { Leader, Leads, Relations } from "../signals/shared.js";
import { DIRECT_SIGNALS, SPREAD_SIGNALS } from "../signals/table.js";
import { type Scored, score, tabulate, type Weights } from "./model.js";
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
export function rankFiles(
  evidence: Evidence,
  required: readonly FileId[],
  { relations, weights, boosts }: { relations: Relations; weights: Weights; boosts: readonly Boost[] },
): { direct: Scored<FileId>; files: Scored<FileId>; leads: Leads } {
  const roleOf = (file: FileId): string | undefined => evidence.index.files[file]?.role;
  const isWanted = (file: FileId): boolean => roleOf(file) === wantedRole(evidence.analysis);
  const conditions = conditionsOf(evidence);
  const candidates = shortlist(evidence, [...required, ...boosts.map(({ file }) => file)]);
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
  };
  const boosted = boostFeatures(boosts);
  const spread = [...SPREAD_SIGNALS.flatMap((signal) => signal(evidence, leads)), ...boosted];
  const model = { ...weights.files, ...Object.fromEntries(boosted.map(({ name }) => [name, 1])) };
  const columns = [...direct.table.columns, ...tabulate(direct.items, spread, isWanted)];
  return {
    direct,
    files: score(direct.items, [...features, ...spread], columns, model, conditions),
    leads,
  };
}
