import type { Weights } from "@firstread/retrieval";
import { foldOf } from "../suite/folds.js";
import { selectTasks } from "../suite/select.js";
import { noTasksError, type TaskInSuite } from "../suite/suites.js";
import type { Workplace } from "../tasks/workplace.js";
import { gatherExamples } from "../training/gather-examples.js";
import { PRIOR_WEIGHTS, trainFolds, trainWeights } from "../training/train-weights.js";

/** Later models read the earlier ones' leaders, so a first round on this many tasks makes those realistic. */
const WARM_UP_TASKS = 600;

async function warmUp(rows: readonly TaskInSuite[], place: Workplace): Promise<Weights[]> {
  place.note("Round 1 of 2: planning a sample with the prior weights.");
  const sample = selectTasks(rows, { sample: { size: WARM_UP_TASKS, seed: 1 } });
  const rough = trainFolds((await gatherExamples(sample, place, () => PRIOR_WEIGHTS)).examples);
  place.note("Round 2 of 2: planning every task with weights that never saw its repository.");
  return rough;
}

/**
 * Fits the ranker's weights to all the rows, and once more for each fold. With `start`, those weights are fitted
 * further, in one round. `problems` counts the rows left out.
 */
export async function runTraining(rows: readonly TaskInSuite[], place: Workplace, start?: Weights) {
  const rough = start ? [] : await warmUp(rows, place);
  const { examples, problems } = await gatherExamples(
    selectTasks(rows, {}),
    place,
    (repo) => start ?? rough[foldOf(repo)] ?? PRIOR_WEIGHTS,
  );
  if (examples.length === 0) throw noTasksError();

  return { weights: trainWeights(examples, start), folds: trainFolds(examples, start), examples, problems };
}
