// Scores a kept list as the ranker scores a live one.
import { weightOf } from "@firstread/retrieval";
import { type Forest, inputsFor, predict, standings } from "@firstread/retrieval/internal/training";
import type { Example, RankedExample } from "./examples.js";
import { scoreRows } from "./fit-softmax.js";

type Model = Record<string, number>;

/** Overwrites features that follow from another model's scores. */
export function rewrite(
  { names, values, counts }: Example,
  features: Record<string, (row: number) => number>,
): void {
  for (const [name, value] of Object.entries(features)) {
    const at = names.indexOf(name);
    for (let row = 0; at >= 0 && row < counts.length; row++) values[row * names.length + at] = value(row);
  }
}

/** The rows' linear scores. Their standings, which the trees read, are brought up to date. */
export function linearScores(example: Example, model: Model): Float64Array {
  const scores = scoreRows(
    example,
    Float64Array.from(example.names, (name) => weightOf(model, name, example.conditions)),
  );
  rewrite(example, standings(scores));
  return scores;
}

function columnOf({ names, values, counts }: Example, name: string): Float32Array | undefined {
  const at = names.indexOf(name);
  if (at < 0) return undefined;
  const column = new Float32Array(counts.length);
  for (let row = 0; row < column.length; row++) column[row] = values[row * names.length + at] as number;
  return column;
}

/** The rows' scores by the linear model, the trees that it lets in, and the boosts. */
export function finalScores(example: RankedExample, model: Model, forest?: Forest): Float64Array {
  const linear = linearScores(example, model);
  const inputs = forest && inputsFor(forest, model, (name) => columnOf(example, name));
  const changes = forest && inputs ? predict(forest, inputs, linear.length) : [];
  return linear.map((score, row) => score + (changes[row] ?? 0) + (example.boosts[row] ?? 0));
}

/** The rows, best first. */
export function bestFirst(scores: Float64Array): number[] {
  return Array.from(scores.keys()).sort((a, b) => (scores[b] as number) - (scores[a] as number));
}
