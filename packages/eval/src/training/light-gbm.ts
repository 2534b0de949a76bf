import { execFile } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "@firstread/contracts";
import type { TreeLearner, TreeList } from "./train-ranker.js";

const MAX_OUTPUT_BYTES = 64 << 20;

function writeLists(folder: string, lists: readonly TreeList[]): void {
  const values = openSync(join(folder, "values.f32"), "w");
  for (const list of lists) writeSync(values, list.values);
  closeSync(values);
  const described = lists.map(({ scores, counts, boosts, gold, weight }) => ({
    // A sampled row draws the chances of all that it stands for.
    scores: Array.from(scores, (score, row) => score + (boosts[row] ?? 0) + Math.log(counts[row] ?? 1)),
    gold,
    weight,
  }));
  writeFileSync(join(folder, "lists.json"), JSON.stringify({ features: lists[0]?.names, lists: described }));
}

/** Fits trees with a script that `python` runs. The lists are handed over in a folder under `work`. */
export function lightGbm(python: string, script: string, work: string): TreeLearner {
  return async (stage, lists) => {
    mkdirSync(join(work, "scratch"), { recursive: true });
    const folder = mkdtempSync(join(work, "scratch", "trees-"));
    try {
      writeLists(folder, lists);
      const { stdout } = await promisify(execFile)(python, [script, stage, folder], {
        maxBuffer: MAX_OUTPUT_BYTES,
      }).catch((error: Error) => {
        const cause = error.message.trim().split("\n").at(-1);
        throw new InputError(
          "trainer_failed",
          `${python} could not fit the trees: ${cause}. It needs the package lightgbm.`,
        );
      });
      return JSON.parse(stdout);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}
