import { keptWith } from "../remember.js";

/**
 * Boosted trees, whose values add up to a change of log-odds. A tree lists its nodes, each before its branches:
 * a split is a position in `features`, a threshold and a value, and a leaf is -1 and a value. Values are in
 * thousandths, and a row goes to the first branch when its feature is at most the threshold.
 */
export interface Forest {
  features: string[];
  trees: number[][];
}

const LEAF = -1;
const VALUE_UNIT = 1000;

/** The nodes of all trees in a row. A split's first branch is the node after it. */
interface Nodes {
  roots: number[];
  feature: Int32Array;
  threshold: Float32Array;
  value: Float32Array;
  second: Int32Array;
}

function unpack({ trees }: Forest): Nodes {
  const size = trees.reduce((sum, tree) => sum + (tree.length >> 1), 0);
  const [feature, second] = [new Int32Array(size), new Int32Array(size)];
  const [threshold, value] = [new Float32Array(size), new Float32Array(size)];
  let node = 0;
  const roots = trees.map((tree) => {
    const root = node;
    const waiting: number[] = [];
    for (let at = 0; at < tree.length; node++) {
      const isLeaf = tree[at] === LEAF;
      feature[node] = tree[at++] as number;
      if (!isLeaf) threshold[node] = tree[at++] as number;
      value[node] = (tree[at++] as number) / VALUE_UNIT;
      if (!isLeaf) waiting.push(node);
      else if (waiting.length > 0) second[waiting.pop() as number] = node + 1;
    }
    return root;
  });
  return { roots, feature, threshold, value, second };
}

const unpacked = keptWith<Forest, Nodes>();

/** A forest's features, a column for each. A missing column reads as zeros. */
export type Inputs = readonly (Float32Array | undefined)[];

function readRow(into: Float32Array, inputs: Inputs, row: number): Float32Array {
  for (let at = 0; at < into.length; at++) into[at] = inputs[at]?.[row] ?? 0;
  return into;
}

function sumOfLeaves({ roots, feature, threshold, value, second }: Nodes, values: Float32Array): number {
  let sum = 0;
  for (let tree = 0; tree < roots.length; tree++) {
    let node = roots[tree] as number;
    for (let at = feature[node] as number; at >= 0; at = feature[node] as number)
      node = (values[at] as number) <= (threshold[node] as number) ? node + 1 : (second[node] as number);
    sum += value[node] as number;
  }
  return sum;
}

/** What the forest adds to each row. */
export function predict(forest: Forest, inputs: Inputs, rows: number): Float64Array {
  const nodes = unpacked(forest, () => unpack(forest));
  const values = new Float32Array(forest.features.length);
  const sums = new Float64Array(rows);
  for (let row = 0; row < rows; row++) sums[row] = sumOfLeaves(nodes, readRow(values, inputs, row));
  return sums;
}

/**
 * How much of one row's prediction is due to each feature: every step down a tree is credited to the feature that
 * decided it. What remains, the roots' values, is the same for all rows.
 */
export function attribute(forest: Forest, inputs: Inputs, row: number): Float64Array {
  const { roots, feature, threshold, value, second } = unpacked(forest, () => unpack(forest));
  const values = readRow(new Float32Array(forest.features.length), inputs, row);
  const shares = new Float64Array(values.length);
  for (let node of roots) {
    for (let at = feature[node] as number; at >= 0; at = feature[node] as number) {
      const next =
        (values[at] as number) <= (threshold[node] as number) ? node + 1 : (second[node] as number);
      (shares[at] as number) += (value[next] as number) - (value[node] as number);
      node = next;
    }
  }
  return shares;
}
