import { isForTrees } from "@firstread/retrieval/internal/training";
import type { Example } from "./examples.js";
import { minimize } from "./minimize.js";

type Model = Record<string, number>;

/** An example, and how much it counts. */
export interface WeightedExample extends Example {
  weight: number;
}

/** How to fit one model. */
export interface FitOptions {
  /** Where each weight stays unless the data pulls it away; zero if it is not listed. */
  prior: Model;
  /** Where the search begins; at the prior by default. */
  guess?: Model;
  /** How strongly a weight is held to its prior. */
  penalty: number;
  /** For a prior that was itself fitted: how strongly the features that it already weighs are held. */
  held?: number;
  /** The conditions under which every feature gets a weight of its own, each with its penalty. */
  conditions: Record<string, number>;
  /** From 0, where finding any right row is enough, to 1, where each of them has to be found. */
  recall: number;
}

/** One fitted number: a feature's weight, always or under a condition. */
interface Parameter {
  name: string;
  feature: number;
  condition?: string;
  penalty: number;
}

function parametersOf(
  names: readonly string[],
  { prior, penalty, conditions, held = 0 }: FitOptions,
): Parameter[] {
  return names.flatMap((name, feature) => {
    if (isForTrees(name)) return [];
    const listed = Object.keys(prior).flatMap((key) =>
      key.startsWith(`${name}*`) ? key.slice(name.length + 1) : [],
    );
    const conditioned = [...new Set([...Object.keys(conditions), ...listed])].map((condition) => ({
      name: `${name}*${condition}`,
      feature,
      condition,
      penalty: conditions[condition] ?? penalty,
    }));
    const least = name in prior ? held : 0;
    return [{ name, feature, penalty }, ...conditioned].map((each) => ({
      ...each,
      penalty: Math.max(each.penalty, least),
    }));
  });
}

/** The score of each row under one weight for each feature. */
export function scoreRows({ values, counts }: Example, weights: Float64Array): Float64Array {
  const scores = new Float64Array(counts.length);
  for (let row = 0, at = 0; row < scores.length; row++) {
    let sum = 0;
    for (let feature = 0; feature < weights.length; feature++)
      sum += (weights[feature] ?? 0) * (values[at++] ?? 0);
    scores[row] = sum;
  }
  return scores;
}

/** A row that pulls less than this is left out of the gradient, which halves the work. */
const NEGLIGIBLE = 1e-5;

/** The example's loss. Its gradient by each feature's weight is written to `slopes`. */
function lossOf(example: Example, weights: Float64Array, recall: number, slopes: Float64Array): number {
  const { values, counts, gold } = example;
  const scores = scoreRows(example, weights);
  const best = Math.max(...scores);
  const odds = scores.map((score, row) => Math.exp(score - best) * (counts[row] ?? 1) + Number.MIN_VALUE);
  const total = odds.reduce((sum, each) => sum + each, 0);
  const goldTotal = gold.reduce((sum, row) => sum + (odds[row] ?? 0), 0);
  const pulls = odds.map((each) => each / total);
  let loss = Math.log(total) - (1 - recall) * Math.log(goldTotal);
  for (const row of gold) {
    loss -= (recall * Math.log(odds[row] ?? 1)) / gold.length;
    pulls[row] = (pulls[row] ?? 0) - ((1 - recall) * (odds[row] ?? 0)) / goldTotal - recall / gold.length;
  }
  slopes.fill(0);
  pulls.forEach((pull, row) => {
    if (Math.abs(pull) < NEGLIGIBLE) return;
    for (let feature = 0, at = row * slopes.length; feature < slopes.length; feature++)
      slopes[feature] = (slopes[feature] ?? 0) + pull * (values[at++] ?? 0);
  });
  return loss;
}

/** More steps than this only refine weights that make no difference to a ranking. */
const STEPS = 60;

/** Fits a linear softmax ranker. The examples must share their feature names, and have a right row each. */
export function fitSoftmax(examples: readonly WeightedExample[], options: FitOptions): Model {
  const names = examples[0]?.names;
  if (!names) return options.prior;
  const parameters = parametersOf(names, options);
  const prior = Float64Array.from(parameters, ({ name }) => options.prior[name] ?? 0);
  const featureOf = Uint16Array.from(parameters, ({ feature }) => feature);
  const measures = examples.map(({ conditions }) =>
    Float64Array.from(parameters, ({ condition }) => (condition ? (conditions[condition] ?? 0) : 1)),
  );
  const [weights, slopes] = [new Float64Array(names.length), new Float64Array(names.length)];

  const fitted = minimize(
    (point, gradient) => {
      let loss = 0;
      parameters.forEach(({ penalty }, at) => {
        const distance = (point[at] ?? 0) - (prior[at] ?? 0);
        loss += (penalty * distance ** 2) / 2;
        gradient[at] = penalty * distance;
      });
      examples.forEach((example, position) => {
        const measure = measures[position] ?? prior;
        weights.fill(0);
        for (let at = 0; at < point.length; at++) {
          const feature = featureOf[at] ?? 0;
          weights[feature] = (weights[feature] ?? 0) + (point[at] ?? 0) * (measure[at] ?? 0);
        }
        loss += example.weight * lossOf(example, weights, options.recall, slopes);
        for (let at = 0; at < point.length; at++)
          gradient[at] =
            (gradient[at] ?? 0) + example.weight * (measure[at] ?? 0) * (slopes[featureOf[at] ?? 0] ?? 0);
      });
      return loss;
    },
    Float64Array.from(parameters, ({ name }) => (options.guess ?? options.prior)[name] ?? 0),
    STEPS,
  );

  const rounded = parameters.map(
    ({ name }, at) => [name, Math.round((fitted[at] ?? 0) * 1000) / 1000] as const,
  );
  return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
}
