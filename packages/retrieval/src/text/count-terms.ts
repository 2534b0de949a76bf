import type { FileFacts, PackedLists } from "@firstread/contracts";
import { KeyTally } from "./key-tally.js";
import { splitPassages } from "./passages.js";
import { RunTable } from "./run-table.js";
import { FIELDS, fieldKey, phraseKey } from "./term-key.js";
import { foldName } from "./tokenize.js";

/** One file's share of a postings file. */
export interface FileTerms {
  /** Each passage's length in words. */
  lengths: Uint32Array;
  /** Each passage's distinct term keys, in no order. */
  keys: PackedLists;
  /** How often each of those keys occurs, up to 255. */
  counts: Uint8Array;
}

/** Counts the terms of many files, tokenizing each distinct word once. */
export interface TermCounter {
  /** Phrases double a file's postings, so they are kept only on request. */
  count(text: string, facts: FileFacts | undefined, withPhrases: boolean): FileTerms;
  /** The plain terms first seen since the last call. A few may have been given before. */
  takeNewWords(): string[];
}

/** Bounds the memory: past this many, names are forgotten. */
const REMEMBERED_NAMES = 20_000;

/** The characters of `wordRuns` below 128. */
const IS_WORD_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

/** Which keys a word gives. */
type Mode = "words" | "phrases" | "name";

class Counter implements TermCounter {
  readonly #referenceKeys = new Map<string, number>();
  readonly #tally = new KeyTally();
  readonly #runs = new RunTable();
  /** The words of the passage so far, and the key of the last. */
  #wordCount = 0;
  #previous = 0;

  takeNewWords(): string[] {
    return this.#runs.newTerms.splice(0);
  }

  count(text: string, facts: FileFacts | undefined, withPhrases: boolean): FileTerms {
    if (this.#referenceKeys.size > REMEMBERED_NAMES) this.#referenceKeys.clear();
    const tally = this.#tally;
    const passages = splitPassages(text, facts);
    const lengths = new Uint32Array(passages.length);
    const offsets = new Uint32Array(passages.length + 1);
    passages.forEach(({ spans, name, isDefinition, references, keys: named }, position) => {
      this.#read(name, 0, name.length, "name");
      if (isDefinition) tally.add(fieldKey(FIELDS.definition, foldName(name)) | 0);
      for (const reference of references) tally.add(this.#referenceKey(reference));
      for (const term of named) tally.add(fieldKey("", term) | 0);
      this.#wordCount = 0;
      for (const { start, end } of spans) this.#read(text, start, end, withPhrases ? "phrases" : "words");
      lengths[position] = this.#wordCount;
      offsets[position + 1] = tally.endPassage();
    });
    const { keys, counts } = tally.take();
    return { lengths, keys: { offsets, values: keys }, counts };
  }

  #referenceKey(name: string): number {
    let key = this.#referenceKeys.get(name);
    if (key === undefined) {
      key = fieldKey(FIELDS.reference, foldName(name)) | 0;
      this.#referenceKeys.set(name, key);
    }
    return key;
  }

  #read(text: string, from: number, to: number, mode: Mode): void {
    let start = from;
    let hash = 0;
    for (let at = from; at <= to; at++) {
      const code = at < to ? text.charCodeAt(at) : 0;
      if (code > 127 || IS_WORD_CHARACTER[code] === 1) {
        hash = Math.imul(hash ^ code, 0x01000193);
        continue;
      }
      if (at > start) this.#countRun(this.#runs.find(text, start, at, hash), mode);
      start = at + 1;
      hash = 0;
    }
  }

  #countRun(record: number, mode: Mode): void {
    const { records } = this.#runs;
    const tally = this.#tally;
    const field = mode === "name" ? 1 : 0;
    let at = record;
    for (let words = records[at++] as number; words > 0; words--) {
      for (let terms = records[at++] as number; terms > 0; terms--, at += 2)
        tally.add(records[at + field] as number);
      const whole = records[at - 2] as number;
      if (this.#wordCount++ > 0 && mode === "phrases") tally.add(phraseKey(this.#previous, whole) | 0);
      this.#previous = whole;
    }
  }
}

/** Makes a {@link TermCounter}. It remembers words, up to some tens of megabytes. */
export function createTermCounter(): TermCounter {
  return new Counter();
}
