// Each stage learns from what the stage before it says of repositories that it never saw, as it will in use.
import type { Weights } from "@firstread/retrieval";
import {
  confidenceTable,
  type Forest,
  gateOf,
  rollUp,
  type Trees,
} from "@firstread/retrieval/internal/training";
import { FOLD_COUNT, foldOf } from "../suite/folds.js";
import { type RankedExample, type TaskExamples, thinned } from "./examples.js";
import { fitSoftmax, type WeightedExample } from "./fit-softmax.js";
import type { Ranker } from "./run-weights.js";
import { bestFirst, finalScores, linearScores, rewrite } from "./score-example.js";
import { balanced, HELD, trainWeights } from "./train-weights.js";

/** A list for the trees, with the scores that they are to correct. */
export interface TreeList extends RankedExample {
  weight: number;
  scores: Float64Array;
}

/** Fits the trees of one stage. */
export type TreeLearner = (stage: keyof Trees, lists: readonly TreeList[]) => Promise<Forest>;

/** How to train. */
export interface TrainOptions {
  /** A ranker to fit further. */
  start?: Ranker;
  /** For each fold, weights that never saw it, from which to search. */
  guesses?: readonly Ranker[];
  /** Without it there are no trees, or those of `start`. */
  learn?: TreeLearner;
}

const NO_FOREST: Forest = { features: [], trees: [] };

/** The trees of a ranker that is linear. */
export const NO_TREES: Trees = { symbols: NO_FOREST, files: NO_FOREST };

function gatesOf(features: readonly string[]): Record<string, number> {
  return Object.fromEntries(features.map((name) => [gateOf(name), 1]));
}

function treeLists(stage: keyof Trees, tasks: readonly TaskExamples[], weights: Weights): TreeList[] {
  return tasks.flatMap(({ models, weight }) => {
    if (models[stage].gold.length === 0) return [];
    const example = stage === "symbols" ? thinned(models.symbols) : models.files;
    return { ...example, weight, scores: linearScores(example, weights[stage]) };
  });
}

/** Logistic regression is a softmax over two rows: the features, for "right", and zeros, for "wrong". */
function confidenceExample({ models: { files }, weight }: TaskExamples, ranker: Ranker): WeightedExample[] {
  const scores = finalScores(files, ranker.weights.files, ranker.trees.files);
  const order = bestFirst(scores);
  const [first] = order;
  if (first === undefined) return [];
  const odds = order.map((row) => Math.exp((scores[row] ?? 0) - (scores[first] ?? 0)));
  const total = order.reduce((sum, row, at) => sum + (odds[at] ?? 0) * (files.counts[row] ?? 1), 0);
  const { names, columns } = confidenceTable(
    (name) => files.values[first * files.names.length + files.names.indexOf(name)] ?? 0,
    odds.slice(0, 2).map((each) => each / total),
  );
  const values = new Float32Array(2 * names.length);
  values.set(columns.map((column) => column[0] ?? 0));
  return [
    { names, values, counts: [1, 1], gold: [files.gold.includes(first) ? 0 : 1], conditions: {}, weight },
  ];
}

/**
 * Fits the ranker once without each fold, and last to all the tasks. The same tasks, in any order, give the same
 * result. The examples are left as the folds' rankers see them.
 */
export async function trainRankers(
  examples: readonly TaskExamples[],
  { start, guesses, learn }: TrainOptions = {},
): Promise<{ folds: Ranker[]; ranker: Ranker }> {
  const tasks = balanced(examples);
  const without = (fold: number): TaskExamples[] => tasks.filter(({ repo }) => foldOf(repo) !== fold);
  const rankers: Ranker[] = [];
  for (let fold = 0; fold <= FOLD_COUNT; fold++) {
    const guess = fold < FOLD_COUNT ? guesses?.[fold] : rankers[0];
    const weights = trainWeights(without(fold), start?.weights, guess?.weights);
    rankers.push({ weights, trees: { ...(start?.trees ?? NO_TREES) } });
  }
  const blindTo = ({ repo }: TaskExamples): Ranker => rankers[foldOf(repo)] as Ranker;

  const fitTrees = async (stage: keyof Trees): Promise<void> => {
    for (const [fold, { weights, trees }] of rankers.entries()) {
      const lists = learn ? treeLists(stage, without(fold), weights) : [];
      if (learn && lists.length > 0) trees[stage] = await learn(stage, lists);
      // A signal that `start` hid from its trees stays hidden.
      const shown = trees[stage].features.filter((name) => learn || start?.weights[stage][gateOf(name)]);
      weights[stage] = { ...weights[stage], ...gatesOf(shown) };
    }
  };
  await fitTrees("symbols");
  for (const task of tasks) {
    const { weights, trees } = blindTo(task);
    const { symbols, files } = task.models;
    const byFile = Object.entries(
      rollUp(symbols.files, finalScores(symbols, weights.symbols, trees.symbols)),
    );
    rewrite(
      files,
      Object.fromEntries(byFile.map(([name, of]) => [name, (row) => of(files.files[row] ?? 0)])),
    );
  }
  await fitTrees("files");

  const outcomes = new Map(tasks.map((task) => [task, confidenceExample(task, blindTo(task))]));
  for (const [fold, { weights }] of rankers.entries()) {
    weights.confidence = fitSoftmax(
      without(fold).flatMap((task) => outcomes.get(task) ?? []),
      { prior: weights.confidence, penalty: 1, conditions: {}, recall: 0, held: start && HELD },
    );
  }
  return { folds: rankers.slice(0, FOLD_COUNT), ranker: rankers[FOLD_COUNT] as Ranker };
}
