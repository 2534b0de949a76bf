const FIRST_CAPACITY = 1 << 12;

/** Counts keys, passage by passage, into one file's columns. A hash table does it without sorting. */
export class KeyTally {
  #length = 0;
  #keys = new Int32Array(FIRST_CAPACITY);
  #counts = new Uint8Array(FIRST_CAPACITY);
  /** Positions in the columns, one too high. Those before the passage's start count as free. */
  #slots = new Int32Array(FIRST_CAPACITY * 2);
  #passageStart = 0;

  /** The key must be signed, so that the engine keeps it a small integer. */
  add(key: number): void {
    const slot = this.#slotOf(key);
    const entry = (this.#slots[slot] as number) - 1;
    if (entry >= this.#passageStart) {
      const count = this.#counts[entry] as number;
      if (count < 255) this.#counts[entry] = count + 1;
      return;
    }
    this.#keys[this.#length] = key;
    this.#counts[this.#length] = 1;
    this.#slots[slot] = ++this.#length;
    if (this.#length === this.#keys.length) this.#grow();
  }

  /** Ends a passage, and gives the offset at which the next starts. */
  endPassage(): number {
    this.#passageStart = this.#length;
    return this.#length;
  }

  /** Ends a file. */
  take(): { keys: Uint32Array; counts: Uint8Array } {
    const keys = new Uint32Array(this.#keys.buffer.slice(0, this.#length * 4));
    const counts = this.#counts.slice(0, this.#length);
    this.#length = 0;
    this.#passageStart = 0;
    // One large file must not make every later one pay for clearing a large table.
    if (this.#keys.length > FIRST_CAPACITY) {
      this.#keys = new Int32Array(FIRST_CAPACITY);
      this.#counts = new Uint8Array(FIRST_CAPACITY);
      this.#slots = new Int32Array(FIRST_CAPACITY * 2);
    } else this.#slots.fill(0);
    return { keys, counts };
  }

  #slotOf(key: number): number {
    const slots = this.#slots;
    for (let slot = key & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const entry = (slots[slot] as number) - 1;
      if (entry < this.#passageStart || this.#keys[entry] === key) return slot;
    }
  }

  #grow(): void {
    const [keys, counts] = [this.#keys, this.#counts];
    this.#keys = new Int32Array(keys.length * 2);
    this.#keys.set(keys);
    this.#counts = new Uint8Array(keys.length * 2);
    this.#counts.set(counts);
    this.#slots = new Int32Array(keys.length * 4);
    for (let entry = this.#passageStart; entry < this.#length; entry++) {
      this.#slots[this.#slotOf(keys[entry] as number)] = entry + 1;
    }
  }
}
