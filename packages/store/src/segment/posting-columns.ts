/** Postings as parallel columns. Within one key, passages ascend. */
export interface PostingColumns {
  keys: Uint32Array;
  passages: Uint32Array;
  counts: Uint8Array;
}

export function allocateColumns(length: number): PostingColumns {
  return { keys: new Uint32Array(length), passages: new Uint32Array(length), counts: new Uint8Array(length) };
}

const DIGITS = 2048;

/** Where the postings of each digit start, for the eleven key bits from `shift` up. */
function digitStarts(keys: Uint32Array, start: number, end: number, shift: number): Uint32Array {
  const starts = new Uint32Array(DIGITS + 1);
  for (let at = start; at < end; at++) {
    const next = (((keys[at] as number) >>> shift) & (DIGITS - 1)) + 1;
    starts[next] = (starts[next] as number) + 1;
  }
  starts[0] = start;
  for (let digit = 1; digit <= DIGITS; digit++)
    starts[digit] = (starts[digit] as number) + (starts[digit - 1] as number);
  return starts;
}

/** One stable pass of a radix sort over a range. Gives the end of each digit's postings. */
function distribute(
  from: PostingColumns,
  to: PostingColumns,
  start: number,
  end: number,
  shift: number,
): Uint32Array {
  const { keys, passages, counts } = from;
  const { keys: toKeys, passages: toPassages, counts: toCounts } = to;
  const next = digitStarts(keys, start, end, shift);
  for (let at = start; at < end; at++) {
    const key = keys[at] as number;
    const digit = (key >>> shift) & (DIGITS - 1);
    const slot = next[digit] as number;
    next[digit] = slot + 1;
    toKeys[slot] = key;
    toPassages[slot] = passages[at] as number;
    toCounts[slot] = counts[at] as number;
  }
  return next;
}

/** Up to this many postings, a thousand small sorts cost more than they save. */
const MAX_UNSPLIT_POSTINGS = 1_200_000;

/** Sorts by key, spoiling the columns. Many are first split by their top bits, so that the other passes stay in the cache. */
export function sortColumns(columns: PostingColumns, maxUnsplit = MAX_UNSPLIT_POSTINGS): PostingColumns {
  const { length } = columns.keys;
  const sorted = allocateColumns(length);
  if (length <= maxUnsplit) {
    distribute(columns, sorted, 0, length, 0);
    distribute(sorted, columns, 0, length, 11);
    distribute(columns, sorted, 0, length, 22);
    return sorted;
  }
  let start = 0;
  for (const end of distribute(columns, sorted, 0, length, 22)) {
    if (end === start) continue;
    distribute(sorted, columns, start, end, 0);
    distribute(columns, sorted, start, end, 11);
    start = end;
  }
  return sorted;
}

/** The first position in a sorted range whose key is not below `key`. */
export function lowerBound(keys: Uint32Array, start: number, end: number, key: number): number {
  let low = start;
  for (let high = end; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] as number) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
