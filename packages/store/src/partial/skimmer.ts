import type { InventoryFile } from "@firstread/contracts";
import type { Unsaved } from "../build/build-view.js";
import { extractInline } from "../build/extraction-pool.js";
import { documentKey } from "../segment/segment.js";
import { likeliestFirst } from "./likeliest-first.js";

/** Bounds the memory, and the time that assembling takes. */
const MAX_POSTINGS = 2_000_000;
/**
 * Source is skimmed up to this many postings however late it is, and any file up to the second figure:
 * a late answer is better than one from paths alone.
 */
const LEAST_SOURCE_POSTINGS = 1_000_000;
const LEAST_POSTINGS = 200_000;
/** More source files than this are unlikely all to be skimmed, so it matters which are. */
const MAX_UNSEARCHED_FILES = 1200;
const LONGEST_SEARCH_MS = 5000;

/** What to skim for. Times are those of `performance.now()`. */
interface SkimRequest {
  /** The files with no parse yet. */
  files: readonly InventoryFile[];
  question: string | undefined;
  sourceUntil: number;
  restUntil: number;
  signal: AbortSignal;
}

/** Counts the words of files without parsing them, which is many times faster. */
export class Skimmer {
  #skimmed: Unsaved = { documents: [], words: new Set() };
  readonly #root: string;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #postings = 0;
  #searchedFor: string | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Whether the question would have other files skimmed than the last one did. */
  needsSearch({ files, question }: Pick<SkimRequest, "files" | "question">): boolean {
    if (question === undefined || question === this.#searchedFor) return false;
    return files.filter(({ role }) => role === "source").length > MAX_UNSEARCHED_FILES;
  }

  /** Everything skimmed so far. Requests take turns, so that none repeats or drops the work of another. */
  skim(request: SkimRequest): Promise<Unsaved> {
    const turn = this.#lastTurn.then(() => this.#read(request)).then(() => this.#skimmed);
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }

  async #read(request: SkimRequest): Promise<void> {
    const { files, question = "", sourceUntil, restUntil, signal } = request;
    // From the side that the parsers will reach last.
    let source = files.filter(({ role }) => role === "source").reverse();
    const isSearch = this.needsSearch(request);
    if (isSearch) {
      source = await likeliestFirst(
        this.#root,
        source,
        question,
        performance.now() + LONGEST_SEARCH_MS,
        signal,
      );
      this.#searchedFor = question;
      this.#skimmed = { documents: [], words: new Set() };
      this.#postings = 0;
    }
    const { documents, words } = this.#skimmed;
    const done = new Set(documents.map(({ key }) => key));
    // The queue is taken from its end.
    const queue = [...files.filter(({ role }) => role !== "source"), ...source.reverse()]
      .filter((file) => !done.has(documentKey(file)))
      .map((file) => ({ root: this.#root, file, failure: "Not parsed yet." }));
    const isOver = (): boolean => {
      const isSource = queue.at(-1)?.file.role === "source";
      if (this.#postings < (isSource ? LEAST_SOURCE_POSTINGS : LEAST_POSTINGS)) return false;
      return this.#postings > MAX_POSTINGS || performance.now() > (isSource ? sourceUntil : restUntil);
    };
    if (isOver()) return;
    await extractInline(
      queue,
      ({ document, newWords }) => {
        for (const word of newWords) words.add(word);
        if (document) documents.push(document);
        this.#postings += document?.terms.counts.length ?? 0;
        if (isOver()) queue.length = 0;
      },
      signal,
    );
    // The order is not kept, so a question that was cancelled must be searched for again.
    if (isSearch && signal.aborted) this.#searchedFor = undefined;
  }
}
