import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Embedder } from "./embedder.js";
import {
  type ModelSource,
  POOLING_FILE,
  requireWeights,
  TOKENIZER_CONFIG_FILE,
  TOKENIZER_FILE,
} from "./model-files.js";
import { loadRuntime, type Session } from "./onnx-runtime.js";

/** Sentence models are trained on no more than this. */
const MAX_TOKENS = 256;
const MAX_THREADS = 4;
const FATAL_ERRORS_ONLY = 4;

interface Loaded {
  session: Session;
  embed(text: string): Promise<Float32Array>;
}

function readJson(folder: string, path: string): Record<string, unknown> {
  const file = join(folder, path);
  return existsSync(file) ? JSON.parse(new TextDecoder().decode(readFileSync(file))) : {};
}

/** The sum of the first `count` rows, which points the same way as their mean. */
function pool(values: Float32Array, size: number, count: number): Float32Array {
  const sum = new Float32Array(size);
  for (let at = 0; at < size * count; at++) sum[at % size] = (sum[at % size] ?? 0) + (values[at] ?? 0);
  return sum;
}

async function load({ folder }: ModelSource, weights: string): Promise<Loaded> {
  const { InferenceSession, Tensor } = loadRuntime();
  const tokenizer = new Tokenizer(readJson(folder, TOKENIZER_FILE), readJson(folder, TOKENIZER_CONFIG_FILE));
  const usesFirstToken = readJson(folder, POOLING_FILE).pooling_mode_cls_token === true;
  const session = await InferenceSession.create(weights, {
    executionProviders: ["cpu"],
    intraOpNumThreads: Math.max(1, Math.min(MAX_THREADS, Math.floor(availableParallelism() / 2))),
    logSeverityLevel: FATAL_ERRORS_ONLY,
  });

  // One text at a time: in a batch, a quantized model's vectors depend on the other texts.
  async function embed(text: string): Promise<Float32Array> {
    const all: number[] = tokenizer.encode(text).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const inputs = session.inputNames.map((name) => {
      const values = BigInt64Array.from(ids, (id) =>
        BigInt(name === "input_ids" ? id : name === "attention_mask"),
      );
      return [name, new Tensor("int64", values, [1, ids.length])];
    });
    const outputs = await session.run(Object.fromEntries(inputs));
    const output =
      outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs[session.outputNames[0] ?? ""];
    const { data = new Float32Array(), dims = [] } = output ?? {};
    return pool(data, dims.at(-1) ?? 0, dims.length < 3 || usesFirstToken ? 1 : ids.length);
  }
  return { session, embed };
}

function unusable({ name, folder, isOnHub }: ModelSource, error: unknown): InputError {
  const cause = String(error instanceof Error ? error.message : error).split("\n", 1)[0];
  const remedy = isOnHub
    ? `Delete ${folder} and warm again, or choose another model.`
    : "Choose another model.";
  return new InputError("embeddings_failed", `The model ${name} cannot be run (${cause}). ${remedy}`);
}

/** An embedder for a model on disk. The runtime and the model are loaded for the first text. */
export function createOnnxEmbedder(source: ModelSource): Embedder {
  const { weights, id } = requireWeights(source);
  let loaded: Promise<Loaded> | undefined;
  return {
    id,
    async embed(text) {
      try {
        loaded ??= load(source, weights).catch((error: unknown) => {
          loaded = undefined;
          throw error;
        });
        return await (await loaded).embed(text);
      } catch (error) {
        throw unusable(source, error);
      }
    },
    async close() {
      const closing = loaded;
      loaded = undefined;
      await (await closing?.catch(() => undefined))?.session.release();
    },
  };
}
