import { type Weights, weightOf } from "@firstread/retrieval";
import { FOLD_COUNT, foldOf } from "../suite/folds.js";
import type { Example, TaskExamples } from "./examples.js";
import { type FitOptions, fitSoftmax, scoreRows, type WeightedExample } from "./fit-softmax.js";
import prior from "./prior.json" with { type: "json" };

/** Where training starts: published weights, and what each task type should change where no suite shows it. */
export const PRIOR_WEIGHTS: Weights = prior;

const RANKER: Omit<FitOptions, "prior"> = { penalty: 2, conditions: { brief: 12 }, recall: 0.2 };

const FITS: Record<keyof Weights, Omit<FitOptions, "prior">> = {
  direct: RANKER,
  files: RANKER,
  symbols: { ...RANKER, recall: 1 },
  tests: RANKER,
  companions: { ...RANKER, conditions: {}, recall: 1 },
  confidence: { penalty: 1, conditions: {}, recall: 0 },
};

/**
 * A task that asks for a test, a doc or a config file must get one. Suites of source fixes would teach
 * otherwise, as they keep only the source files of a commit such as "test: silence warnings". A path in the title must lead too,
 * as must the innermost frame of a trace that comes alone; the suites have next to no such tasks.
 */
const PINNED = { "role.subject": 3, "named.title": 5, "stack.alone": 3 };

/** A repository with more lists than this counts for less than their number, so that none dominates. */
const FULL_WEIGHT_LISTS = 120;

function examplesFor(model: keyof Weights, tasks: readonly TaskExamples[]): WeightedExample[] {
  const counts = new Map<string, number>();
  for (const { repo } of tasks) counts.set(repo, (counts.get(repo) ?? 0) + 1);
  return tasks.flatMap(({ repo, models, weight: own }) => {
    const example = models[model];
    const weight = own * Math.min(1, Math.sqrt(FULL_WEIGHT_LISTS / (counts.get(repo) ?? 1)));
    return example?.gold.length ? { ...example, weight } : [];
  });
}

/** Fitted weights stand for the tasks that they were fitted to, and give way to new ones only slowly. */
const HELD = 20;
/** The other models need answers that few suites have, so further training leaves them as they are. */
const FURTHER_MODELS = ["direct", "files", "confidence"] as const;

/**
 * Fits every model of the ranker, or with `start` fits those weights further. The same tasks, in any order, give
 * the same weights.
 */
export function trainWeights(tasks: readonly TaskExamples[], start?: Weights): Weights {
  const keyOf = ({ suite, id, style }: TaskExamples): string => `${suite}\0${id}\0${style}`;
  const ordered = tasks.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const models = start ? FURTHER_MODELS : (Object.keys(FITS) as (keyof Weights)[]);
  const fitted = { ...(start ?? PRIOR_WEIGHTS) };
  for (const model of models)
    fitted[model] = fitSoftmax(examplesFor(model, ordered), {
      ...FITS[model],
      prior: fitted[model],
      held: start && HELD,
    });
  return { ...fitted, direct: { ...fitted.direct, ...PINNED }, files: { ...fitted.files, ...PINNED } };
}

/** For each fold, the weights fitted without its repositories. */
export function trainFolds(tasks: readonly TaskExamples[], start?: Weights): Weights[] {
  return Array.from({ length: FOLD_COUNT }, (_, fold) =>
    trainWeights(
      tasks.filter(({ repo }) => foldOf(repo) !== fold),
      start,
    ),
  );
}

function isFirstRight(example: Example, model: Record<string, number>): boolean {
  const weights = Float64Array.from(example.names, (name) => weightOf(model, name, example.conditions));
  const scores = scoreRows(example, weights);
  return example.gold.includes(scores.indexOf(Math.max(...scores)));
}

/**
 * How often a model, fitted without the task's fold, puts a right row first. The features were made by
 * the previous round's weights, so this is a quick guide and no substitute for running the planner.
 */
export function heldOutAccuracy(
  tasks: readonly TaskExamples[],
  folds: readonly Weights[],
  model: keyof Weights,
): number[] {
  return tasks.flatMap(({ repo, models: { [model]: example } }) =>
    example ? Number(isFirstRight(example, folds[foldOf(repo)]?.[model] ?? {})) : [],
  );
}
