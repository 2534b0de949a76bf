import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import {
  foldOf,
  heldOutAccuracy,
  PRIOR_WEIGHTS,
  selectTasks,
  TASK_STYLES,
  type TaskExamples,
  trainFolds,
  trainWeights,
} from "@firstread/eval/internal";
import type { Weights } from "@firstread/retrieval";
import type { Command } from "../command.js";
import { note, writeResult } from "../output.js";
import { readSuites, tasksOf } from "../suites.js";
import { gatherExamples } from "../train/gather-examples.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** Later models read the earlier ones' leaders, so a first round on this many tasks makes those realistic. */
const WARM_UP_TASKS = 600;
const SHOWN_MODELS = ["direct", "files", "symbols", "tests", "companions"] as const;

function summaryOf(examples: readonly TaskExamples[], folds: readonly Weights[]): string {
  const percent = (hits: number[]): string =>
    hits.length === 0 ? "" : ((100 * hits.filter(Boolean).length) / hits.length).toFixed(1);
  const rows = [...new Set(examples.map(({ suite }) => suite))].sort().flatMap((suite) =>
    TASK_STYLES.flatMap((style) => {
      const own = examples.filter((each) => each.suite === suite && each.style === style);
      const figures = SHOWN_MODELS.map((model) => percent(heldOutAccuracy(own, folds, model)));
      return own.length === 0 ? [] : [[suite, style, own.length, ...figures]];
    }),
  );
  const head = ["Suite", "Style", "Tasks", ...SHOWN_MODELS];
  const table = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`);
  return `How often each model puts a right candidate first, on repositories it was not fitted to:\n\n${table.join("")}`;
}

/** `firstread-bench train`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    out: { value: "DIR", summary: "Write weights.json and fold-0.json to fold-4.json here" },
  },
  async run(call) {
    const out = call.value("out");
    if (out === undefined) throw new InputError("bad_call", "Give --out DIR, the folder for the weights.");
    const suites = readSuites(call.operands);
    const place = workplaceOf(call);
    const rows = tasksOf(suites);

    note("Round 1 of 2: planning a sample with the prior weights.");
    const sample = selectTasks(rows, { sample: { size: WARM_UP_TASKS, seed: 1 } });
    const rough = trainFolds((await gatherExamples(sample, place, () => PRIOR_WEIGHTS)).examples);
    note("Round 2 of 2: planning every task with weights that never saw its repository.");
    const { examples, problems } = await gatherExamples(
      selectTasks(rows, {}),
      place,
      (repo) => rough[foldOf(repo)] ?? PRIOR_WEIGHTS,
    );
    if (examples.length === 0)
      throw new InputError("no_tasks", "No task could be run. See the problems above.");

    const write = (name: string, weights: Weights): void =>
      writeResult(join(out, name), `${JSON.stringify(weights, null, 2)}\n`);
    write("weights.json", trainWeights(examples));
    const folds = trainFolds(examples);
    for (const [fold, weights] of folds.entries()) write(`fold-${fold}.json`, weights);
    writeResult(undefined, summaryOf(examples, folds));
    const leftOut = suites.reduce((count, suite) => count + suite.problems.length, problems);
    if (leftOut > 0) note(`Rows that could not be run: ${leftOut}.`);
    return 0;
  },
};
