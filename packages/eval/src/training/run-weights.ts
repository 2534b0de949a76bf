import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { DEFAULT_WEIGHTS, type Weights } from "@firstread/retrieval";
import { DEFAULT_TREES, type Trees } from "@firstread/retrieval/internal/training";
import * as z from "zod";
import { digestOf } from "../digest.js";
import { readJsonObject } from "../read-text.js";
import type { RunDescription } from "../results/report.js";
import { FOLD_COUNT, foldOf } from "../suite/folds.js";

/** Linear models, and the trees that were fitted with them. */
export interface Ranker {
  weights: Weights;
  trees: Trees;
}

/** The weights of a run. */
export interface RunWeights {
  description: RunDescription["weights"];
  sets: Ranker[];
  forRepo(repo: string): Ranker;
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

/** Where the trees of a weights file are kept. */
export function treesPath(weightsPath: string): string {
  return `${weightsPath.replace(/\.json$/, "")}.trees.json`;
}

const forest = z.object({ features: z.array(z.string()), trees: z.array(z.array(z.number())) });

/** A file with no trees beside it is taken for an edited copy of the shipped weights. */
function readRanker(path: string): Ranker {
  const weights = readWeights(path);
  if (!existsSync(treesPath(path))) return { weights, trees: DEFAULT_TREES };
  const trees = z
    .object({ symbols: forest, files: forest })
    .safeParse(readJsonObject(treesPath(path), "trees file"));
  if (trees.success) return { weights, trees: trees.data };
  throw new InputError(
    "bad_weights",
    `${treesPath(path)} does not hold the trees that "train" writes. Train it again.`,
  );
}

/** The weights in a file, or one set for each fold in a folder; by default the shipped ones. */
export function loadRunWeights({ file, folder }: { file?: string; folder?: string }): RunWeights {
  const sets = folder
    ? Array.from({ length: FOLD_COUNT }, (_, fold) => readRanker(join(folder, `fold-${fold}.json`)))
    : [file ? readRanker(file) : { weights: DEFAULT_WEIGHTS, trees: DEFAULT_TREES }];
  return {
    description: { kind: folder ? "folds" : file ? "file" : "shipped", digest: digestOf(sets) },
    sets,
    forRepo: (repo) => sets[folder ? foldOf(repo) : 0] as Ranker,
  };
}
