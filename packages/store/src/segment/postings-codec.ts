// Terms are grouped into buckets by the top bits of their keys, so that a look-up is one positional read.
// A bucket holds its term count, then each term's key step and byte length, then their postings.
import type { Postings } from "@firstread/contracts";
import { ByteReader, ByteWriter, checksum } from "../format/bytes.js";
import { lowerBound, type PostingBatch, type PostingColumns, sortPostings } from "./posting-columns.js";

/** Receives one posting. */
export type PostingVisitor = (passage: number, count: number) => void;

const POSTINGS_PER_BUCKET = 256;
const USUAL_POSTING_BYTES = 4;

function varintLength(value: number): number {
  return value < 128 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7);
}

/** Bucket counts are powers of two, from 2 up. */
function bucketShift(bucketCount: number): number {
  return Math.clz32(bucketCount) + 1;
}

export function bucketOf(key: number, bucketCount: number): number {
  return key >>> bucketShift(bucketCount);
}

function firstKeyOf(bucket: number, bucketCount: number): number {
  return (bucket << bucketShift(bucketCount)) >>> 0;
}

/** Turns each passage of a bucket into its code: the step from the one before, and a low bit that says whether a count follows. */
function writeBucket(
  writer: ByteWriter,
  { keys, passages: codes, counts }: Omit<PostingColumns, "keys"> & { keys: Int32Array },
  start: number,
  end: number,
  firstKey: number,
): void {
  let termCount = 0;
  for (let at = start, previous = 0; at < end; at++) {
    if (at === start || keys[at] !== keys[at - 1]) {
      termCount++;
      previous = 0;
    }
    const passage = codes[at] as number;
    codes[at] = (passage - previous) * 2 + (counts[at] === 1 ? 0 : 1);
    previous = passage;
  }
  writer.varint(termCount);
  for (let at = start, previousKey = firstKey; at < end; ) {
    const key = keys[at] as number;
    let byteLength = 0;
    for (; at < end && keys[at] === key; at++) {
      const count = counts[at] as number;
      byteLength += varintLength(codes[at] as number) + (count === 1 ? 0 : varintLength(count));
    }
    writer.varint(key - previousKey);
    writer.varint(byteLength);
    previousKey = key;
  }
  for (let at = start; at < end; at++) {
    writer.varint(codes[at] as number);
    if (counts[at] !== 1) writer.varint(counts[at] as number);
  }
}

/** Sorts postings and encodes them. `buckets` holds each bucket's end and checksum. */
export function encodePostings(batches: readonly PostingBatch[]): {
  buckets: Uint32Array;
  postings: Buffer;
  hasKey: (key: number) => boolean;
} {
  const sorted = sortPostings(batches);
  const { keys } = sorted;
  const bucketCount = 2 ** Math.max(1, Math.ceil(Math.log2(keys.length / POSTINGS_PER_BUCKET)));
  const shift = bucketShift(bucketCount);
  const buckets = new Uint32Array(bucketCount * 2);
  const starts = new Uint32Array(bucketCount + 1);
  const writer = new ByteWriter(keys.length * USUAL_POSTING_BYTES);
  // A bucket's keys share their top bit, so their steps are the same. Past 2^31, V8 would optimise the loop anew.
  const signed = { ...sorted, keys: new Int32Array(keys.buffer, keys.byteOffset, keys.length) };
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    const start = starts[bucket] as number;
    const end = lowerBound(keys, start, keys.length, (bucket + 1) * 2 ** shift);
    const byteStart = writer.length;
    writeBucket(writer, signed, start, end, firstKeyOf(bucket, bucketCount) | 0);
    starts[bucket + 1] = end;
    buckets[bucket * 2] = writer.length;
    buckets[bucket * 2 + 1] = checksum(writer.slice(byteStart));
  }
  const hasKey = (key: number): boolean =>
    keys[lowerBound(keys, starts[key >>> shift] as number, starts[(key >>> shift) + 1] as number, key)] ===
    key;
  return { buckets, postings: writer.slice(), hasKey };
}

/** Visits the postings of every term of a bucket. */
export function readBucket(
  bytes: Uint8Array,
  bucket: number,
  bucketCount: number,
  visitorFor: (key: number) => PostingVisitor,
): void {
  const directory = new ByteReader(bytes);
  const termCount = directory.varint();
  const reader = new ByteReader(bytes);
  reader.at = directory.at;
  for (let skipped = 0; skipped < termCount * 2; skipped++) reader.varint();

  for (let term = 0, key = firstKeyOf(bucket, bucketCount); term < termCount; term++) {
    key += directory.varint();
    const end = reader.at + directory.varint();
    const visit = visitorFor(key);
    for (let passage = 0; reader.at < end; ) {
      const code = reader.varint();
      passage += code >>> 1;
      visit(passage, code & 1 ? reader.varint() : 1);
    }
  }
}

/** The encoded postings of one key of a bucket; empty when the bucket lacks it. */
export function findPostings(bytes: Uint8Array, key: number, bucketCount: number): Uint8Array {
  const directory = new ByteReader(bytes);
  let found = firstKeyOf(bucketOf(key, bucketCount), bucketCount);
  let [start, length] = [0, 0];
  for (let left = directory.varint(); left > 0; left--) {
    found += directory.varint();
    const byteLength = directory.varint();
    if (found < key) start += byteLength;
    else if (found === key) length = byteLength;
  }
  return bytes.subarray(directory.at + start, directory.at + start + length);
}

/** Where the stored passages are in use: each heads a chain of its uses. Entries are one too high; 0 ends. */
interface Uses {
  first: Uint32Array;
  next: Uint32Array;
}

/**
 * Appends one key's postings to `into` from position `from`, once for each use, and gives the new length.
 * This is a query's hottest loop and often runs before it is optimised, so it makes no calls.
 */
export function appendPostings(
  bytes: Uint8Array,
  { first, next }: Uses,
  into: Postings,
  from: number,
): number {
  const { passages, counts } = into;
  let length = from;
  for (let at = 0, end = bytes.length, stored = 0; at < end; ) {
    let byte = bytes[at++] as number;
    let code = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[at++] as number;
      code |= (byte & 127) << shift;
    }
    stored += code >>> 1;
    let count = code & 1 ? (bytes[at++] as number) : 1;
    // A count is at most 255, which takes two bytes.
    if (count > 127) count = (count & 127) | ((bytes[at++] as number) << 7);
    for (let use = first[stored] as number; use > 0; use = next[use - 1] as number) {
      passages[length] = use - 1;
      counts[length++] = count;
    }
  }
  return length;
}
