import { attribute, type Forest, type Inputs, predict } from "./forest.js";
import { type Feature, inOrder, type Scored, signalOf, withFeatures } from "./model.js";

/** The trees that correct the linear models of definitions and of files. */
export interface Trees {
  symbols: Forest;
  files: Forest;
}

/** The entry of a linear model that lets its trees see a feature. */
export function gateOf(feature: string): string {
  return `${signalOf(feature)}.trees`;
}

/** The columns that a model lets a forest see; undefined if there are none, and so the trees are off. */
export function inputsFor(
  forest: Forest,
  model: Record<string, number>,
  columnOf: (feature: string) => Float32Array | undefined,
): Inputs | undefined {
  const inputs = forest.features.map((name) => (model[gateOf(name)] ? columnOf(name) : undefined));
  return inputs.some(Boolean) ? inputs : undefined;
}

/** Whether only the trees read a feature. These are computed after the linear scores, or from them. */
export function isForTrees(feature: string): boolean {
  return /^(?:function|together|overall)\./.test(feature);
}

/** Where each row stands by the linear scores, and how clear the lead is. Training computes these again for each fit. */
export function standings(scores: ArrayLike<number>): Record<string, (row: number) => number> {
  let [best, second] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let row = 0; row < scores.length; row++) {
    const value = scores[row] as number;
    second = Math.max(second, Math.min(best, value));
    best = Math.max(best, value);
  }
  const lead = Math.min(10, best - second);
  return { "overall.behind": (row) => best - (scores[row] as number), "overall.lead": () => lead };
}

/** Features of items, from functions of their rows. */
function byRow<Item>(
  items: readonly Item[],
  values: Record<string, (row: number) => number>,
): Feature<Item>[] {
  const rows = new Map(items.map((item, row) => [item, row]));
  return Object.entries(values).map(([name, value]) => ({
    name,
    value: (item) => value(rows.get(item) ?? 0),
  }));
}

/** Adds what a forest says to a linear model's scores. `added` are features for the trees alone. */
export function correct<Item>(
  linear: Scored<Item>,
  added: Feature<Item>[],
  forest: Forest,
  model: Record<string, number>,
): Scored<Item> {
  const list = withFeatures(linear, [...added, ...byRow(linear.items, standings(linear.scores))], 0);
  const { names, columns } = list.table;
  const inputs = inputsFor(forest, model, (name) => columns[names.indexOf(name)]);
  if (!inputs) return list;
  const changes = predict(forest, inputs, list.items.length);
  return inOrder({
    ...list,
    scores: list.scores.map((score, row) => score + (changes[row] as number)),
    corrections(item) {
      const shares = attribute(forest, inputs, list.items.indexOf(item));
      // The steps taken on a hidden signal are no evidence of its own.
      return forest.features.map((name, at) => [inputs[at] ? name : "overall.rest", shares[at] as number]);
    },
  });
}
