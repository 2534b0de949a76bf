import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@firstread/contracts";
import {
  commonTerms,
  lightGbm,
  loadRunWeights,
  type Ranker,
  runTraining,
  tasksOf,
  trainingMarkdown,
  treesPath,
} from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { note, writeResult } from "../output.js";
import { readSuites } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

const TREE_SCRIPT = fileURLToPath(new URL("trainer/fit_trees.py", import.meta.url));

/** `firstread-bench train`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    from: { value: "FILE", summary: "Fit these weights further, instead of starting afresh" },
    trees: { value: "PYTHON", summary: "Also fit the trees, with this Python, which must have lightgbm" },
    share: { value: "N", summary: "Let up to N tasks share an older commit's index, to save time (1)" },
    out: { value: "DIR", summary: "Write weights.json and fold-0.json to fold-4.json here" },
  },
  async run(call) {
    const out = call.value("out");
    if (out === undefined) throw new InputError("bad_call", "Give --out DIR, the folder for the weights.");
    const suites = readSuites(call.operands);
    const file = call.value("from");
    const start = file === undefined ? undefined : loadRunWeights({ file }).sets[0];
    const [place, python] = [workplaceOf(call), call.value("trees")];
    const learn = python === undefined ? undefined : lightGbm(python, TREE_SCRIPT, place.work);
    const { ranker, folds, examples, problems } = await runTraining(tasksOf(suites), place, {
      start,
      learn,
      share: call.count("share"),
    });
    const write = (name: string, { weights, trees }: Ranker): void => {
      writeResult(join(out, name), `${JSON.stringify(weights, null, 2)}\n`);
      if (trees.files.trees.length > 0) writeResult(treesPath(join(out, name)), `${JSON.stringify(trees)}\n`);
    };
    write("weights.json", ranker);
    if (learn)
      writeResult(join(out, "common-terms.json"), `${JSON.stringify(commonTerms(tasksOf(suites)))}\n`);
    for (const [fold, each] of folds.entries()) write(`fold-${fold}.json`, each);
    writeResult(undefined, trainingMarkdown(examples, folds));
    const leftOut = suites.reduce((count, suite) => count + suite.problems.length, problems);
    if (leftOut > 0) note(`Rows that could not be run: ${leftOut}.`);
    return 0;
  },
};
