// A common word is in most passages, and only those of a few hundred files are ever scored. So a task's postings
// are read once, to sum them by file and to note where each file's lie.
import type { FileId, Postings } from "@firstread/contracts";
import type { Corpus } from "./corpus.js";
import { scratchArray } from "./scratch.js";

/** One term's uses, by file. */
export interface FileSums {
  files: Uint32Array;
  /** In the order of `files`, and valid until the next term is added. */
  counts: Uint32Array;
  /** How many of the files are source files, and their counts together. */
  sourceFiles: number;
  sourceUses: number;
}

/** A stretch is one term in one file: the term, its first and last posting there, and the file's stretch before. */
const [TERM, FIRST, LAST, PREVIOUS, STRETCH_LENGTH] = [0, 1, 2, 3, 4];

/** The postings of a task's terms, by file. Stretches are counted from 1, so that 0 is none. */
export class PostingsByFile {
  readonly #corpus: Corpus;
  readonly #postings: readonly Postings[];
  readonly #stretches: Uint32Array;
  /** Each stretch's file. */
  readonly #files: Uint32Array;
  /** Each file's latest stretch. */
  readonly #latest: Uint32Array;
  readonly #counts: Uint32Array;
  #next = 1;

  constructor(corpus: Corpus, postings: readonly Postings[]) {
    const most = postings.reduce((sum, { passages }) => sum + Math.min(passages.length, corpus.fileCount), 1);
    this.#corpus = corpus;
    this.#postings = postings;
    this.#stretches = scratchArray(Uint32Array, most * STRETCH_LENGTH);
    this.#files = scratchArray(Uint32Array, most);
    this.#latest = scratchArray(Uint32Array, corpus.fileCount);
    this.#counts = scratchArray(Uint32Array, corpus.fileCount);
  }

  /** Reads the postings of the term at this position. */
  add(term: number): FileSums {
    const { passages, counts } = this.#postings[term] as Postings;
    const { fileOf, isSource } = this.#corpus;
    const [stretches, files, latest, totals, start] = [
      this.#stretches,
      this.#files,
      this.#latest,
      this.#counts,
      this.#next,
    ];
    let [next, sourceFiles, sourceUses] = [start, 0, 0];
    for (let at = 0, end = passages.length; at < end; ) {
      const file = fileOf[passages[at] as number] as number;
      let stretch = latest[file] as number;
      // Files with equal content share their postings, so a file may come up again.
      if (stretch < start) {
        stretches[next * STRETCH_LENGTH + TERM] = term;
        stretches[next * STRETCH_LENGTH + FIRST] = at;
        stretches[next * STRETCH_LENGTH + PREVIOUS] = stretch;
        stretch = next++;
        latest[file] = stretch;
        files[stretch] = file;
        totals[stretch - start] = 0;
        sourceFiles += isSource[file] as number;
      }
      let count = counts[at++] as number;
      while (at < end && fileOf[passages[at] as number] === file) count += counts[at++] as number;
      stretches[stretch * STRETCH_LENGTH + LAST] = at - 1;
      (totals[stretch - start] as number) += count;
      sourceUses += count * (isSource[file] as number);
    }
    this.#next = next;
    return { files: files.subarray(start, next), counts: totals, sourceFiles, sourceUses };
  }

  /** Visits a file's postings, in the order in which the terms were added. */
  visit(file: FileId, visitor: (term: number, passage: number, count: number) => void): void {
    const stretches = this.#stretches;
    const own: number[] = [];
    for (let at = this.#latest[file] ?? 0; at > 0; at = stretches[at * STRETCH_LENGTH + PREVIOUS] as number)
      own.push(at * STRETCH_LENGTH);
    for (const slot of own.reverse()) {
      const term = stretches[slot + TERM] as number;
      const { passages, counts } = this.#postings[term] as Postings;
      for (let at = stretches[slot + FIRST] as number; at <= (stretches[slot + LAST] as number); at++) {
        const passage = passages[at] as number;
        if (this.#corpus.fileOf[passage] === file) visitor(term, passage, counts[at] as number);
      }
    }
  }
}
