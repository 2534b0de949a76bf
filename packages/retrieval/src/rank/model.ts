import { remembered } from "../remember.js";

/** One number about an item. The part of its name before the dot is its signal. */
export interface Feature<Item = number> {
  name: string;
  value(item: Item): number;
  /** Scale by the best value for this task, because the raw size depends on the task's length. */
  relative?: boolean;
  /** Words for people, if this feature is worth a reason. */
  explain?(item: Item): string | undefined;
}

/** The features of a list of candidates. */
export interface FeatureTable {
  names: string[];
  /** One column for each name, with one value for each candidate. */
  columns: Float32Array[];
  /** What is true of the task, from 0 to 1. The weight `feature*condition` is added to `feature` in that measure. */
  conditions: Record<string, number>;
}

/**
 * The linear models of the ranker, by feature name. A feature with no entry weighs nothing. In `files` and `symbols`,
 * the entry `SIGNAL.trees` lets the trees that correct the model see that signal; with no such entry they are off.
 */
export interface Weights {
  /** Files, by their own evidence. Its leaders are what the graph and history spread from. */
  direct: Record<string, number>;
  files: Record<string, number>;
  symbols: Record<string, number>;
  tests: Record<string, number>;
  companions: Record<string, number>;
  /** A logistic model of whether the first file is right. */
  confidence: Record<string, number>;
}

/** Items with their features and scores, best first. */
export interface Scored<Item> {
  items: Item[];
  features: Feature<Item>[];
  /** Rows are in the order of `items`. */
  table: FeatureTable;
  weights: number[];
  /** In log-odds. */
  scores: number[];
  /** A softmax over the list. */
  probabilities: number[];
  /** What the trees added to an item's score, by feature. */
  corrections?(item: Item): Iterable<[feature: string, amount: number]>;
}

/** Items outside the yardstick may beat its best, but only by this much. */
const MAX_RELATIVE = 1.5;

/** Gives what the column must be divided by to be relative. */
function fillColumn<Item>(
  column: Float32Array,
  items: readonly Item[],
  value: (item: Item) => number,
  yardstick: readonly boolean[],
): number {
  let scale = 0;
  for (let row = 0; row < items.length; row++) {
    const found = value(items[row] as Item);
    column[row] = found;
    const least = yardstick[row] ? found : found / MAX_RELATIVE;
    if (least > scale) scale = least;
  }
  return scale;
}

function divideColumn(column: Float32Array, scale: number): void {
  for (let row = 0; row < column.length; row++) (column[row] as number) /= scale;
}

function addColumn(scores: Float64Array, column: Float32Array, weight: number): void {
  for (let row = 0; row < scores.length; row++) (scores[row] as number) += weight * (column[row] as number);
}

function copyInOrder(to: Float32Array, from: Float32Array, order: readonly number[]): Float32Array {
  for (let row = 0; row < to.length; row++) to[row] = from[order[row] as number] as number;
  return to;
}

/** Zeroed columns in one allocation, since a ranking makes hundreds. */
function allocateColumns(count: number, rows: number): Float32Array[] {
  const values = new Float32Array(count * rows);
  return Array.from({ length: count }, (_, at) => values.subarray(at * rows, (at + 1) * rows));
}

/** Computes features. Relative ones are scaled by their best value among the items that `isYardstick` accepts. */
export function tabulate<Item>(
  items: readonly Item[],
  features: readonly Feature<Item>[],
  isYardstick: (item: Item) => boolean = () => true,
): Float32Array[] {
  const yardstick = items.map(isYardstick);
  return allocateColumns(features.length, items.length).map((column, at) => {
    const { value, relative } = features[at] as Feature<Item>;
    const scale = fillColumn(column, items, value, yardstick);
    if (relative && scale > 0) divideColumn(column, scale);
    return column;
  });
}

const conditionalName = remembered(
  (condition: string) => remembered((name: string) => `${name}*${condition}`, 2000),
  50,
);

/** A feature's weight for a task with these conditions. */
export function weightOf(
  model: Record<string, number>,
  name: string,
  conditions: Record<string, number>,
): number {
  let weight = model[name] ?? 0;
  for (const condition in conditions)
    weight += (conditions[condition] ?? 0) * (model[conditionalName(condition)(name)] ?? 0);
  return weight;
}

/** Sorts a list whose scores are known. Ties keep the given order. */
export function inOrder<Item>(list: Omit<Scored<Item>, "probabilities">): Scored<Item> {
  const { items, scores, table } = list;
  const order = items.map((_, row) => row).sort((a, b) => (scores[b] as number) - (scores[a] as number));
  const best = scores[order[0] ?? 0] ?? 0;
  const odds = order.map((row) => Math.exp((scores[row] as number) - best));
  const total = odds.reduce((sum, each) => sum + each, 0);
  const columns = allocateColumns(table.columns.length, order.length).map((column, at) =>
    copyInOrder(column, table.columns[at] as Float32Array, order),
  );
  return {
    ...list,
    items: order.map((row) => items[row] as Item),
    table: { ...table, columns },
    scores: order.map((row) => scores[row] as number),
    probabilities: odds.map((each) => each / total),
  };
}

/** Orders items by a linear model. Ties keep the given order. */
export function score<Item>(
  items: Item[],
  features: Feature<Item>[],
  columns: Float32Array[],
  model: Record<string, number>,
  conditions: Record<string, number>,
): Scored<Item> {
  const weights = features.map(({ name }) => weightOf(model, name, conditions));
  const scores = new Float64Array(items.length);
  columns.forEach((column, feature) => {
    if (weights[feature]) addColumn(scores, column, weights[feature]);
  });
  const table = { names: features.map(({ name }) => name), columns, conditions };
  return inOrder({ items, features, table, weights, scores: [...scores] });
}

/** The list with more features, each of the same weight. Its order is kept, so it may no longer be by score. */
export function withFeatures<Item>(list: Scored<Item>, added: Feature<Item>[], weight: number): Scored<Item> {
  const columns = tabulate(list.items, added);
  const scores = Float64Array.from(list.scores);
  for (const column of weight ? columns : []) addColumn(scores, column, weight);
  return {
    ...list,
    features: [...list.features, ...added],
    table: {
      ...list.table,
      names: [...list.table.names, ...added.map(({ name }) => name)],
      columns: [...list.table.columns, ...columns],
    },
    weights: [...list.weights, ...added.map(() => weight)],
    scores: [...scores],
  };
}

/** The part of a feature's name before the dot. */
export const signalOf = remembered(
  (featureName: string) => featureName.slice(0, featureName.indexOf(".")),
  2000,
);
