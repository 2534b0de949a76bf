import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { loadRunWeights, runTraining, tasksOf, trainingMarkdown } from "@firstread/eval/internal";
import type { Weights } from "@firstread/retrieval";
import type { Command } from "../command.js";
import { note, writeResult } from "../output.js";
import { readSuites } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench train`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    from: { value: "FILE", summary: "Fit these weights further, instead of starting afresh" },
    out: { value: "DIR", summary: "Write weights.json and fold-0.json to fold-4.json here" },
  },
  async run(call) {
    const out = call.value("out");
    if (out === undefined) throw new InputError("bad_call", "Give --out DIR, the folder for the weights.");
    const suites = readSuites(call.operands);
    const file = call.value("from");
    const start = file === undefined ? undefined : loadRunWeights({ file }).sets[0];
    const { weights, folds, examples, problems } = await runTraining(
      tasksOf(suites),
      workplaceOf(call),
      start,
    );
    const write = (name: string, weights: Weights): void =>
      writeResult(join(out, name), `${JSON.stringify(weights, null, 2)}\n`);
    write("weights.json", weights);
    for (const [fold, weights] of folds.entries()) write(`fold-${fold}.json`, weights);
    writeResult(undefined, trainingMarkdown(examples, folds));
    const leftOut = suites.reduce((count, suite) => count + suite.problems.length, problems);
    if (leftOut > 0) note(`Rows that could not be run: ${leftOut}.`);
    return 0;
  },
};
