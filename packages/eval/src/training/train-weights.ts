import type { Weights } from "@firstread/retrieval";
import { type ListModel, type TaskExamples, thinned } from "./examples.js";
import { type FitOptions, fitSoftmax, type WeightedExample } from "./fit-softmax.js";
import prior from "./prior.json" with { type: "json" };

/** Where training starts: published weights, and what each task type should change where no suite shows it. */
export const PRIOR_WEIGHTS: Weights = prior;

const RANKER: Omit<FitOptions, "prior"> = { penalty: 2, conditions: { brief: 3 }, recall: 0.2 };

const FITS: Record<ListModel, Omit<FitOptions, "prior">> = {
  direct: RANKER,
  files: RANKER,
  symbols: { ...RANKER, recall: 1 },
  tests: RANKER,
  companions: { ...RANKER, conditions: {}, recall: 1 },
};

/**
 * A task that asks for a test, a doc or a config file must get one. Suites of source fixes would teach
 * otherwise, as they keep only the source files of a commit such as "test: silence warnings". A path in the title must lead too,
 * as must the innermost frame of a trace that comes alone; the suites have next to no such tasks.
 */
const PINNED = { "role.subject": 3, "named.title": 5, "stack.alone": 3 };

/** A repository with more lists than this counts for less than their number, so that none dominates. */
const FULL_WEIGHT_LISTS = 120;

/** The tasks, in an order of their own and weighed so that no repository dominates. */
export function balanced(tasks: readonly TaskExamples[]): TaskExamples[] {
  const keyOf = ({ suite, id, style }: TaskExamples): string => `${suite}\0${id}\0${style}`;
  const counts = new Map<string, number>();
  for (const { repo } of tasks) counts.set(repo, (counts.get(repo) ?? 0) + 1);
  return tasks
    .toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
    .map((task) => ({
      ...task,
      weight: task.weight * Math.min(1, Math.sqrt(FULL_WEIGHT_LISTS / (counts.get(task.repo) ?? 1))),
    }));
}

function examplesFor(model: ListModel, tasks: readonly TaskExamples[]): WeightedExample[] {
  return tasks.flatMap(({ models: { [model]: example }, weight }) =>
    example?.gold.length ? { ...(model === "symbols" ? thinned(example) : example), weight } : [],
  );
}

/** Fitted weights stand for the tasks that they were fitted to, and give way to new ones only slowly. */
export const HELD = 20;

/** The other models need answers that few suites have, so further training leaves them as they are. */
const FURTHER_MODELS = ["direct", "files"] as const;

/** Fits the linear models of lists, or with `start` fits those weights further. The search begins at `guess`. */
export function trainWeights(tasks: readonly TaskExamples[], start?: Weights, guess?: Weights): Weights {
  const models = start ? FURTHER_MODELS : (Object.keys(FITS) as ListModel[]);
  const fitted = { ...(start ?? PRIOR_WEIGHTS) };
  for (const model of models)
    fitted[model] = fitSoftmax(examplesFor(model, tasks), {
      ...FITS[model],
      prior: fitted[model],
      guess: guess?.[model],
      held: start && HELD,
    });
  return { ...fitted, direct: { ...fitted.direct, ...PINNED }, files: { ...fitted.files, ...PINNED } };
}
