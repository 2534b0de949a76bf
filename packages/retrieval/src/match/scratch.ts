// A task needs megabytes of zeroed arrays for a few milliseconds. Getting them from the system, page by page,
// and collecting them again takes longer than filling them, so one ranking leaves its memory to the next.

let memory = new ArrayBuffer(0);
let used = 0;
let depth = 0;

/** Runs synchronous work that may take {@link scratchArray}s. None of them may outlive it. */
export function withScratch<Result>(work: () => Result): Result {
  depth++;
  try {
    return work();
  } finally {
    if (--depth === 0) {
      if (used > memory.byteLength) memory = new ArrayBuffer(Math.ceil(used * 1.25));
      used = 0;
    }
  }
}

interface ArrayKind<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Values;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Values;
}

/** A zeroed array, valid until the enclosing {@link withScratch} ends. */
export function scratchArray<Values extends { fill(value: number): Values }>(
  Kind: ArrayKind<Values>,
  length: number,
): Values {
  if (depth === 0) return new Kind(length);
  const start = used;
  used += Math.ceil((length * Kind.BYTES_PER_ELEMENT) / 8) * 8;
  return used <= memory.byteLength ? new Kind(memory, start, length).fill(0) : new Kind(length);
}
