import type { Reason } from "@firstread/contracts";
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

/** The linear models of the ranker, by feature name. A feature with no entry weighs nothing. */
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
  /** A softmax over the list. */
  probabilities: number[];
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

/** Orders items by a linear model. Ties keep the given order. */
export function score<Item>(
  items: readonly Item[],
  features: Feature<Item>[],
  columns: readonly Float32Array[],
  model: Record<string, number>,
  conditions: Record<string, number>,
): Scored<Item> {
  const weights = features.map(({ name }) => weightOf(model, name, conditions));
  const scores = new Float64Array(items.length);
  columns.forEach((column, feature) => {
    addColumn(scores, column, weights[feature] ?? 0);
  });
  const order = items.map((_, row) => row).sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  const best = scores[order[0] ?? 0] ?? 0;
  const odds = order.map((row) => Math.exp((scores[row] ?? 0) - best));
  const total = odds.reduce((sum, each) => sum + each, 0);
  const ordered = allocateColumns(columns.length, order.length).map((column, at) =>
    copyInOrder(column, columns[at] as Float32Array, order),
  );
  return {
    items: order.map((row) => items[row] as Item),
    features,
    table: { names: features.map(({ name }) => name), columns: ordered, conditions },
    weights,
    probabilities: odds.map((each) => each / total),
  };
}

const signalOf = remembered((featureName: string) => featureName.slice(0, featureName.indexOf(".")), 2000);

/** What each signal added to one row's score. */
export function signalScores<Item>({ table, weights }: Scored<Item>, row: number): Record<string, number> {
  const sums: Record<string, number> = {};
  table.names.forEach((name, feature) => {
    const added = (weights[feature] ?? 0) * (table.columns[feature]?.[row] ?? 0);
    if (added !== 0) sums[signalOf(name)] = (sums[signalOf(name)] ?? 0) + added;
  });
  return sums;
}

/** Exact evidence persuades a reader more than its weight suggests, so it is told first. */
const EXACT_SIGNALS = new Set(["named", "stack", "quote", "definition"]);

function prominence([signal, sum]: [string, number]): number {
  return EXACT_SIGNALS.has(signal) && sum >= 0.8 ? 10 * sum : sum;
}

/** One reason for each of the signals that did most for a row. */
export function reasonsFor<Item>(scored: Scored<Item>, row: number, limit: number): Reason[] {
  const sums = signalScores(scored, row);
  const item = scored.items[row] as Item;
  const strength = (feature: number): number => scored.table.columns[feature]?.[row] ?? 0;
  const reasons: Reason[] = [];
  for (const [signal, sum] of Object.entries(sums).sort((a, b) => prominence(b) - prominence(a))) {
    if (reasons.length >= limit || (sum < 0.25 && reasons.length > 0)) break;
    for (const [position, feature] of scored.features.entries()) {
      if (!(strength(position) > 0) || signalOf(feature.name) !== signal) continue;
      const text = feature.explain?.(item);
      if (text === undefined || reasons.some((reason) => reason.text === text)) continue;
      reasons.push({ signal, text });
      break;
    }
  }
  return reasons;
}
