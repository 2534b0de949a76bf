import { setImmediate as nextTurn } from "node:timers/promises";
import type { FileId, SemanticMatch, SourceTree } from "@firstread/contracts";
import type { Embedder } from "./embedder.js";
import { keyOf } from "./key.js";
import { PASSAGE_LIMITS, passagesOf, toWords } from "./passages.js";
import type { StoredPassage } from "./shard.js";
import type { VectorStore } from "./vector-store.js";
import { cosine, quantize, unit } from "./vectors.js";

/** A model and the vectors that it has made. */
export interface Space {
  embedder: Embedder;
  store: VectorStore;
}

/** A file that is worth embedding. */
interface KeyedFile {
  file: FileId;
  key: string;
}

const SAVE_EVERY_MS = 2000;
const TASK_CHARACTERS = 1200;

/** The files to embed, each with a key of all that its passages depend on. */
export function keyFiles(tree: SourceTree): KeyedFile[] {
  return tree.files.flatMap(({ path, hash, role }, file) =>
    PASSAGE_LIMITS[role] ? [{ file, key: keyOf(path, hash, role) }] : [],
  );
}

/** Gives a text a vector unless it has one. An edit thus costs only the passages that it touches. */
export async function embedText(
  { embedder, store }: Space,
  text: string,
  signal: AbortSignal | undefined,
): Promise<{ key: string; isNew: boolean }> {
  const key = keyOf(text);
  if (store.vector(key)) return { key, isNew: false };
  // Inference blocks the thread, so timers and cancellations get their turn here.
  await nextTurn();
  signal?.throwIfAborted();
  store.addVector(key, quantize(await embedder.embed(text)));
  return { key, isNew: true };
}

/** Embeds files, saving as it goes and when it is stopped. Gives the number of passages that were new. */
export async function embedFiles(
  space: Space,
  tree: SourceTree,
  files: readonly KeyedFile[],
  { signal, onFile }: { signal?: AbortSignal; onFile?: (done: number) => void },
): Promise<number> {
  let [embedded, savedAt] = [0, performance.now()];
  try {
    for (const [at, { file, key }] of files.entries()) {
      signal?.throwIfAborted();
      const passages = passagesOf(tree, file);
      const stored: StoredPassage[] = [];
      for (const { line, text } of passages ?? []) {
        const vector = await embedText(space, text, signal);
        stored.push([line, vector.key]);
        if (vector.isNew) embedded++;
      }
      if (passages) space.store.addFile(key, stored);
      onFile?.(at + 1);
      if (performance.now() - savedAt < SAVE_EVERY_MS) continue;
      space.store.save();
      savedAt = performance.now();
    }
  } finally {
    space.store.save();
  }
  return embedded;
}

/** Halfway between the task's first line and its opening, since a title says most. It is never stored. */
export async function embedTask(embedder: Embedder, task: string): Promise<Float32Array> {
  const text = task.trim();
  const [title, opening] = [text.split(/[\r\n]/, 1)[0] ?? "", text].map((part) =>
    toWords(part).slice(0, TASK_CHARACTERS),
  );
  const whole = unit(await embedder.embed(opening ?? ""));
  if (!title || title === opening) return whole;
  return unit(unit(await embedder.embed(title)).map((value, at) => value + (whole[at] ?? 0)));
}

/** Each file by its closest passage, closest first. */
export function closestFiles(
  store: VectorStore,
  files: readonly KeyedFile[],
  query: Float32Array,
): SemanticMatch[] {
  const matches = files.flatMap(({ file, key }) => {
    let best: SemanticMatch | undefined;
    for (const [line, passageKey] of store.passages(key) ?? []) {
      const similarity = cosine(query, store.vector(passageKey) ?? new Int8Array());
      if (!best || similarity > best.similarity) best = { file, similarity, line };
    }
    return best ?? [];
  });
  return matches.sort((a, b) => b.similarity - a.similarity || a.file - b.file);
}
