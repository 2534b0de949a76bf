import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { DEFAULT_WEIGHTS, type Weights } from "@firstread/retrieval";
import { digestOf } from "../digest.js";
import { readJsonObject } from "../read-text.js";
import type { RunDescription } from "../results/report.js";
import { FOLD_COUNT, foldOf } from "../suite/folds.js";

/** The weights of a run. */
export interface RunWeights {
  description: RunDescription["weights"];
  sets: Weights[];
  forRepo(repo: string): Weights;
}

function readWeights(path: string): Weights {
  const file = readJsonObject(path, "weights file");
  const models = Object.keys(DEFAULT_WEIGHTS).map((name) => {
    const model = file[name];
    const isModel = typeof model === "object" && model !== null && !Array.isArray(model);
    if (isModel && Object.values(model).every(Number.isFinite)) return [name, model];
    throw new InputError(
      "bad_weights",
      `In ${path}, "${name}" must map feature names to numbers. Train it again.`,
    );
  });
  return Object.fromEntries(models);
}

/** The weights in a file, or one set for each fold in a folder; by default the shipped ones. */
export function loadRunWeights({ file, folder }: { file?: string; folder?: string }): RunWeights {
  const sets = folder
    ? Array.from({ length: FOLD_COUNT }, (_, fold) => readWeights(join(folder, `fold-${fold}.json`)))
    : [file ? readWeights(file) : DEFAULT_WEIGHTS];
  return {
    description: { kind: folder ? "folds" : file ? "file" : "shipped", digest: digestOf(sets) },
    sets,
    forRepo: (repo) => sets[folder ? foldOf(repo) : 0] as Weights,
  };
}
