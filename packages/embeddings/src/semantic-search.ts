import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, type SemanticSearch, warnOfUnknownOptions } from "@firstread/contracts";
import { writeWhole } from "@firstread/state";
import { downloadModel } from "./download.js";
import type { Embedder } from "./embedder.js";
import { keyOf } from "./key.js";
import { DEFAULT_MODEL, findWeights, locateModel, type ModelSource } from "./model-files.js";
import { createOnnxEmbedder } from "./onnx-embedder.js";
import { locateRuntime } from "./onnx-runtime.js";
import { PASSAGE_VERSION, toWords } from "./passages.js";
import { closestFiles, embedFiles, embedTask, embedText, keyFiles, type Space } from "./tree-vectors.js";
import { VectorStore } from "./vector-store.js";
import { cosine } from "./vectors.js";

/** Where to keep things, and what to embed with. */
export interface SemanticSearchOptions {
  /** For one repository's vectors. It can be deleted at any time. */
  vectorsFolder: string;
  /** For downloaded models, which repositories can share; inside `vectorsFolder` by default. */
  modelsFolder?: string;
  /** A hub name or a folder. By default the one that was last warmed here, else `Xenova/all-MiniLM-L6-v2`. */
  model?: string;
  /** Takes the place of the ONNX model. It is given the source's words, and is the caller's to close. */
  embedder?: Embedder;
}

/** A query embeds up to this many files itself. More would use up its time and still not finish. */
const MAX_CATCH_UP_FILES = 100;
const MAX_SHARDS = 32;
const COMPARED_CHARACTERS = 600;

/** Opens search by meaning for one repository. Only `warm` uses the network, and only for a missing model. */
export function openSemanticSearch(options: SemanticSearchOptions): SemanticSearch {
  warnOfUnknownOptions("openSemanticSearch", options, {
    vectorsFolder: true,
    modelsFolder: true,
    model: true,
    embedder: true,
  });
  const { vectorsFolder, modelsFolder = join(vectorsFolder, "models") } = options;
  const choiceFile = join(vectorsFolder, "model.txt");
  const closing = new AbortController();
  let current: Space | undefined;
  let lastTurn: Promise<unknown> = Promise.resolve();

  /** Calls take turns, since they share one model and one store. */
  function inTurn<Result>(
    outer: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const turn = lastTurn.then(async () => {
      const stop = new AbortController();
      const signals = outer ? [outer, closing.signal] : [closing.signal];
      const cancel = (): void => stop.abort(signals.find(({ aborted }) => aborted)?.reason);
      for (const signal of signals) signal.throwIfAborted();
      for (const signal of signals) signal.addEventListener("abort", cancel);
      return work(stop.signal).finally(() => {
        for (const signal of signals) signal.removeEventListener("abort", cancel);
      });
    });
    lastTurn = turn.catch(() => undefined);
    return turn;
  }

  function lastWarmed(): string | undefined {
    try {
      return readFileSync(choiceFile, "utf8") || undefined;
    } catch {
      return undefined;
    }
  }

  function chooseModel(model: string | undefined): ModelSource {
    const source = locateModel(model ?? options.model ?? lastWarmed() ?? DEFAULT_MODEL, modelsFolder);
    locateRuntime();
    return source;
  }

  async function openSpace(model?: string): Promise<Space> {
    const embedder = options.embedder ?? createOnnxEmbedder(chooseModel(model));
    if (current?.embedder.id !== embedder.id) {
      await current?.embedder.close?.();
      current = {
        embedder,
        store: new VectorStore(join(vectorsFolder, keyOf(embedder.id, `${PASSAGE_VERSION}`))),
      };
    }
    current.store.refresh();
    return current;
  }

  return {
    warm(tree, call = {}) {
      warnOfUnknownOptions("warm", call, { model: true, signal: true, onProgress: true });
      const { model, signal: outer, onProgress } = call;
      return inTurn(outer, async (signal) => {
        const source = options.embedder ? undefined : chooseModel(model);
        const downloadedBytes =
          source?.isOnHub && !findWeights(source) ? await downloadModel(source, { signal, onProgress }) : 0;
        const space = await openSpace(source?.name);
        if (source) {
          // Only a model that runs is remembered, and before the long part, so that a plain rerun resumes.
          await space.embedder.embed("test");
          writeWhole(choiceFile, source.name);
        }
        const files = keyFiles(tree);
        const missing = files.filter(({ key }) => !space.store.passages(key));
        const onFile = (done: number): void =>
          onProgress?.({ phase: "embed", done: files.length - missing.length + done, total: files.length });
        const embeddedPassages = await embedFiles(space, tree, missing, { signal, onFile });
        space.store.compact(files.map(({ key }) => key));
        return {
          schemaVersion: 1,
          model: source?.name ?? space.embedder.id,
          downloadedBytes,
          files: files.filter(({ key }) => space.store.passages(key)).length,
          embeddedPassages,
          diagnostics: [],
        };
      });
    },

    matchFiles(tree, task, call = {}) {
      warnOfUnknownOptions("matchFiles", call, { signal: true });
      const { signal: outer } = call;
      return inTurn(outer, async (signal) => {
        const space = await openSpace();
        const files = keyFiles(tree);
        const missing = files.filter(({ key }) => !space.store.passages(key));
        if (missing.length > MAX_CATCH_UP_FILES) {
          throw new InputError(
            "embeddings_not_warm",
            `${missing.length} of ${files.length} files are not embedded yet. Run \`firstread embeddings warm\`.`,
          );
        }
        await embedFiles(space, tree, missing, { signal });
        if (space.store.shardCount > MAX_SHARDS) space.store.compact(files.map(({ key }) => key));
        return closestFiles(space.store, files, await embedTask(space.embedder, task));
      });
    },

    compare(task, texts, call = {}) {
      warnOfUnknownOptions("compare", call, { signal: true });
      const { signal: outer } = call;
      return inTurn(outer, async (signal) => {
        if (texts.length === 0) return [];
        const space = await openSpace();
        const query = await embedTask(space.embedder, task);
        const cosines: number[] = [];
        try {
          for (const text of texts) {
            const { key } = await embedText(space, toWords(text).slice(0, COMPARED_CHARACTERS), signal);
            cosines.push(cosine(query, space.store.vector(key) ?? new Int8Array()));
          }
        } finally {
          space.store.save();
        }
        return cosines;
      });
    },

    async close() {
      closing.abort(new Error("The semantic search is closed."));
      if (options.embedder) return;
      await lastTurn;
      await current?.embedder.close?.();
    },
  };
}
