import { foldOf } from "../suite/folds.js";
import { selectTasks } from "../suite/select.js";
import { noTasksError, type TaskInSuite } from "../suite/suites.js";
import type { Workplace } from "../tasks/workplace.js";
import { gatherExamples } from "../training/gather-examples.js";
import type { Ranker } from "../training/run-weights.js";
import { shareBases } from "../training/share-bases.js";
import { NO_TREES, type TrainOptions, trainRankers } from "../training/train-ranker.js";
import { PRIOR_WEIGHTS } from "../training/train-weights.js";

/** Later models read the earlier ones' leaders, so a first round on this many tasks makes those realistic. */
const WARM_UP_TASKS = 600;
const PRIOR: Ranker = { weights: PRIOR_WEIGHTS, trees: NO_TREES };

async function warmUp(rows: readonly TaskInSuite[], place: Workplace): Promise<Ranker[]> {
  place.note("Round 1 of 2: planning a sample with the prior weights.");
  const sample = selectTasks(rows, { sample: { size: WARM_UP_TASKS, seed: 1 } });
  const { folds } = await trainRankers((await gatherExamples(sample, place, () => PRIOR)).examples);
  place.note("Round 2 of 2: planning every task with weights that never saw its repository.");
  return folds;
}

/**
 * Fits the ranker to all the rows, and once more for each fold. With `start`, that ranker is fitted further, in one
 * round. `problems` counts the rows left out.
 */
export async function runTraining(
  tasks: readonly TaskInSuite[],
  place: Workplace,
  { start, learn, share = 1 }: Omit<TrainOptions, "guesses"> & { share?: number },
) {
  const rows = share > 1 ? await shareBases(tasks, place, share) : tasks;
  const guesses = start ? [] : await warmUp(rows, place);
  const { examples, problems } = await gatherExamples(
    selectTasks(rows, {}),
    place,
    (repo) => start ?? guesses[foldOf(repo)] ?? PRIOR,
  );
  if (examples.length === 0) throw noTasksError();
  return { ...(await trainRankers(examples, { start, guesses, learn })), examples, problems };
}
