import { foldOf } from "../suite/folds.js";
import { selectTasks } from "../suite/select.js";
import { noTasksError, type TaskInSuite } from "../suite/suites.js";
import type { Workplace } from "../tasks/workplace.js";
import { gatherExamples } from "../training/gather-examples.js";
import { PRIOR_WEIGHTS, trainFolds, trainWeights } from "../training/train-weights.js";

/** Later models read the earlier ones' leaders, so a first round on this many tasks makes those realistic. */
const WARM_UP_TASKS = 600;

/** Fits the ranker's weights to all the rows, and once more for each fold. `problems` counts the rows left out. */
export async function runTraining(rows: readonly TaskInSuite[], place: Workplace) {
  place.note("Round 1 of 2: planning a sample with the prior weights.");
  const sample = selectTasks(rows, { sample: { size: WARM_UP_TASKS, seed: 1 } });
  const rough = trainFolds((await gatherExamples(sample, place, () => PRIOR_WEIGHTS)).examples);
  place.note("Round 2 of 2: planning every task with weights that never saw its repository.");
  const { examples, problems } = await gatherExamples(
    selectTasks(rows, {}),
    place,
    (repo) => rough[foldOf(repo)] ?? PRIOR_WEIGHTS,
  );
  if (examples.length === 0) throw noTasksError();

  return { weights: trainWeights(examples), folds: trainFolds(examples), examples, problems };
}
