import type { InventoryFile } from "@firstread/contracts";
import { Pacer, readRegularFile } from "@firstread/inventory/internal";

const MAX_WORDS = 24;
const MAX_TITLE_WORDS = 10;
/** Enough to tell what a file is about. */
const MAX_MATCHES_PER_FILE = 200;
const PATH_WEIGHT = 2;
const TYPICAL_BYTES = 10_000;

const WORD = /[A-Za-z_]\w{3,63}/g;
const NAME = /[a-z]_[a-z]|[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Z]_[A-Z]/;

/** The names in a question and the longest words of its first line, in lower case. */
function tellingWords(question: string): string[] {
  const title = question.trimStart().split("\n", 1)[0]?.match(WORD) ?? [];
  const longest = title.sort((a, b) => b.length - a.length).slice(0, MAX_TITLE_WORDS);
  const names = (question.match(WORD) ?? []).filter((word) => NAME.test(word));
  const words = new Set([...longest, ...names].map((word) => word.toLowerCase()));
  // An alternative hides the longer ones that it begins.
  return [...words].slice(0, MAX_WORDS).sort((a, b) => b.length - a.length);
}

/** How strongly a file uses each word. The text is not redacted, as only counts leave here. */
function weighWords(root: string, { path }: InventoryFile, anyWord: RegExp): Map<string, number> {
  const text = readRegularFile(`${root}/${path}`)?.toString("latin1") ?? "";
  const weights = new Map<string, number>();
  const add = (word: string, weight: number) =>
    weights.set(word.toLowerCase(), (weights.get(word.toLowerCase()) ?? 0) + weight);
  anyWord.lastIndex = 0;
  for (let matches = 0; matches < MAX_MATCHES_PER_FILE; matches++) {
    const match = anyWord.exec(text);
    if (!match) break;
    add(match[0], 1);
  }
  const saturation = 0.6 + (0.3 * text.length) / TYPICAL_BYTES;
  for (const [word, count] of weights) weights.set(word, count / (count + saturation));
  for (const word of new Set(path.match(anyWord))) add(word, PATH_WEIGHT);
  return weights;
}

/**
 * Orders files by the question's rare words, with a search several times cheaper than indexing them.
 * Those that it has not reached by `until`, a `performance.now()` time, come last.
 */
export async function likeliestFirst(
  root: string,
  files: readonly InventoryFile[],
  question: string,
  until: number,
  signal: AbortSignal,
): Promise<InventoryFile[]> {
  const words = tellingWords(question);
  if (words.length === 0) return [...files];
  const anyWord = new RegExp(words.join("|"), "gi");
  const found: Map<string, number>[] = [];
  const holders = new Map<string, number>();
  const pacer = new Pacer();
  for (const file of files) {
    const weights = weighWords(root, file, anyWord);
    found.push(weights);
    for (const word of weights.keys()) holders.set(word, (holders.get(word) ?? 0) + 1);
    if (!pacer.isDue()) continue;
    if (performance.now() > until || signal.aborted) break;
    await pacer.pause();
  }
  const scoreOf = (weights: Iterable<[string, number]> = []): number =>
    [...weights].reduce(
      (sum, [word, weight]) => sum + weight * Math.log(1 + found.length / (holders.get(word) ?? 1)),
      0,
    );
  return files
    .map((file, position) => ({ file, score: scoreOf(found[position]) }))
    .sort((a, b) => b.score - a.score)
    .map(({ file }) => file);
}
