import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { FOLD_COUNT, foldOf, type RunDescription, readJsonObject } from "@firstread/eval/internal";
import { DEFAULT_WEIGHTS, type Weights } from "@firstread/retrieval";
import type { Call, Option } from "../command.js";
import { digestOf } from "../digest.js";

/** The options of every command that ranks. */
export const WEIGHTS_OPTIONS: Record<string, Option> = {
  weights: { value: "FILE", summary: "Rank with these weights" },
  "fold-weights": { value: "DIR", summary: "Cross-validate with fold-0.json to fold-4.json" },
};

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

/** What {@link WEIGHTS_OPTIONS} ask for. */
export function weightsOf(call: Call): RunWeights {
  const [file, folder] = [call.value("weights"), call.value("fold-weights")];
  if (file && folder) throw new InputError("bad_call", "Give either --weights or --fold-weights, not both.");
  const sets = folder
    ? Array.from({ length: FOLD_COUNT }, (_, fold) => readWeights(join(folder, `fold-${fold}.json`)))
    : [file ? readWeights(file) : DEFAULT_WEIGHTS];
  return {
    description: { kind: folder ? "folds" : file ? "file" : "shipped", digest: digestOf(sets) },
    sets,
    forRepo: (repo) => sets[folder ? foldOf(repo) : 0] as Weights,
  };
}
