/** Postings as parallel columns. Within one key, passages ascend. */
export interface PostingColumns {
  keys: Uint32Array;
  passages: Uint32Array;
  counts: Uint8Array;
}

export function allocateColumns(length: number): PostingColumns {
  return { keys: new Uint32Array(length), passages: new Uint32Array(length), counts: new Uint8Array(length) };
}

/** Some postings to sort. Their passages are made only when needed, which saves holding them all twice. */
export interface PostingBatch extends Omit<PostingColumns, "passages"> {
  passages(): Uint32Array;
}

export function sliceColumns(
  { keys, passages, counts }: PostingColumns,
  start: number,
  end: number,
): PostingColumns {
  return {
    keys: keys.subarray(start, end),
    passages: passages.subarray(start, end),
    counts: counts.subarray(start, end),
  };
}

/** A radix sort takes a key as three digits, of eleven bits from these shifts up. */
const [LOW, MIDDLE, HIGH] = [0, 11, 22];
const DIGITS = 2048;

/** Where the postings of each digit start. */
function digitStarts(batches: readonly { keys: Uint32Array }[], shift: number): Uint32Array {
  const starts = new Uint32Array(DIGITS + 1);
  for (const { keys } of batches) countDigits(keys, shift, starts);
  for (let digit = 1; digit <= DIGITS; digit++)
    starts[digit] = (starts[digit] as number) + (starts[digit - 1] as number);
  return starts;
}

function countDigits(keys: Uint32Array, shift: number, counts: Uint32Array): void {
  for (let at = 0; at < keys.length; at++) {
    const next = (((keys[at] as number) >>> shift) & (DIGITS - 1)) + 1;
    counts[next] = (counts[next] as number) + 1;
  }
}

/** Copies each posting to the next place of its digit. */
function scatter(from: PostingColumns, to: PostingColumns, shift: number, next: Uint32Array): void {
  const { keys, passages, counts } = from;
  const { keys: toKeys, passages: toPassages, counts: toCounts } = to;
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] as number;
    const digit = (key >>> shift) & (DIGITS - 1);
    const slot = next[digit] as number;
    next[digit] = slot + 1;
    toKeys[slot] = key;
    toPassages[slot] = passages[at] as number;
    toCounts[slot] = counts[at] as number;
  }
}

/** Two stable passes, out to `spare` and back. */
function sortByDigits(columns: PostingColumns, spare: PostingColumns, first: number, second: number): void {
  const away = sliceColumns(spare, 0, columns.keys.length);
  scatter(columns, away, first, digitStarts([columns], first));
  scatter(away, columns, second, digitStarts([away], second));
}

/** Up to this many postings, a thousand small sorts cost more than they save. */
const MAX_UNSPLIT_POSTINGS = 1_200_000;

/** Sorts by key, stably. Many postings are first split by their top digit, so that the other passes need little room. */
export function sortPostings(
  batches: readonly PostingBatch[],
  maxUnsplit = MAX_UNSPLIT_POSTINGS,
): PostingColumns {
  const length = batches.reduce((sum, { keys }) => sum + keys.length, 0);
  const sorted = allocateColumns(length);
  const shift = length > maxUnsplit ? HIGH : LOW;
  const starts = digitStarts(batches, shift);
  const ends = starts.slice(0, DIGITS);
  for (const { keys, passages, counts } of batches)
    scatter({ keys, passages: passages(), counts }, sorted, shift, ends);
  if (shift === LOW) {
    sortByDigits(sorted, allocateColumns(length), MIDDLE, HIGH);
    return sorted;
  }
  const parts = Array.from(ends, (end, digit) => sliceColumns(sorted, starts[digit] as number, end));
  const spare = allocateColumns(Math.max(...parts.map(({ keys }) => keys.length)));
  for (const part of parts) if (part.keys.length > 1) sortByDigits(part, spare, LOW, MIDDLE);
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
