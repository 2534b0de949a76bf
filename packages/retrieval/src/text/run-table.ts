import { FIELDS, fieldKey } from "./term-key.js";
import { readWords } from "./tokenize.js";

/** Bounds the memory: past this many integers, the table starts again. */
const MAX_RECORDS_LENGTH = 1 << 22;
const REPORTED_TERMS = 1 << 16;

/**
 * The term keys of every run of word characters seen so far. It is asked by position in a text, since
 * making a string of each run to ask a `Map` takes several times as long.
 *
 * A record is the run's length and characters, its word count, and for each word its term count and two
 * keys a term: the plain one, and that of a word in a name. A word's last term is the whole word.
 */
export class RunTable {
  /** Replaced when it grows, so read it after {@link find}. */
  records = new Int32Array(1 << 14);
  /** Pairs of a hash and a record's position; position 0 is a free slot. */
  #slots = new Int32Array(1 << 11);
  #length = 1;
  #runCount = 0;
  /** The two keys of terms that were lately put in `newTerms`. */
  readonly #reported = new Int32Array(REPORTED_TERMS * 2);
  /** Every term comes here at least once. The caller empties it. */
  readonly newTerms: string[] = [];

  /** The position in `records` of a run's word count. Equal runs must come with equal hashes. */
  find(text: string, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const { records } = this;
    const length = end - start;
    for (let slot = this.#firstSlot(hash); ; slot = (slot + 2) & (slots.length - 1)) {
      const record = slots[slot + 1] as number;
      if (record === 0) return this.#add(text.slice(start, end), hash);
      if (slots[slot] !== hash || records[record] !== length) continue;
      let same = 0;
      while (same < length && records[record + 1 + same] === text.charCodeAt(start + same)) same++;
      if (same === length) return record + 1 + length;
    }
  }

  #firstSlot(hash: number): number {
    return ((hash ^ (hash >>> 15)) << 1) & (this.#slots.length - 1);
  }

  #place(hash: number, record: number): void {
    const slots = this.#slots;
    let slot = this.#firstSlot(hash);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = hash;
    slots[slot + 1] = record;
  }

  #makeRoom(size: number): void {
    if (this.#length + size > MAX_RECORDS_LENGTH) {
      this.#slots.fill(0);
      this.#length = 1;
      this.#runCount = 0;
    }
    if (this.#length + size > this.records.length) {
      const grown = new Int32Array(Math.max(this.records.length * 4, this.#length + size));
      grown.set(this.records);
      this.records = grown;
    }
    const old = this.#slots;
    if (++this.#runCount * 4 <= old.length) return;
    this.#slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += 2) {
      if (old[slot + 1] !== 0) this.#place(old[slot] as number, old[slot + 1] as number);
    }
  }

  #report(term: string, key: number, nameKey: number): void {
    const slot = (key & (REPORTED_TERMS - 1)) * 2;
    if (this.#reported[slot] === key && this.#reported[slot + 1] === nameKey) return;
    this.#reported[slot] = key;
    this.#reported[slot + 1] = nameKey;
    this.newTerms.push(term);
  }

  #add(run: string, hash: number): number {
    const words = readWords(run);
    let size = run.length + 2;
    for (const { terms } of words) size += 1 + terms.length * 2;
    this.#makeRoom(size);

    const { records } = this;
    const record = this.#length;
    let at = record;
    records[at++] = run.length;
    for (let position = 0; position < run.length; position++) records[at++] = run.charCodeAt(position);
    records[at++] = words.length;
    for (const { terms } of words) {
      records[at++] = terms.length;
      for (const term of terms) {
        const key = fieldKey("", term) | 0;
        const nameKey = fieldKey(FIELDS.nameWord, term) | 0;
        records[at++] = key;
        records[at++] = nameKey;
        this.#report(term, key, nameKey);
      }
    }
    this.#length = at;
    this.#place(hash, record);
    return record + 1 + run.length;
  }
}
