import { expect, it } from "vitest";
import { sortPostings } from "./posting-columns.js";

it.each([0, 1, 5000, 25_000])("sorts %i postings by key, and keeps the order within a key", (length) => {
  const keyOf = (passage: number) => Math.imul(passage % 3001, 0x9e3779b1) >>> 0;
  const passages = Array.from({ length }, (_, at) => at);
  const batches = [passages.slice(0, 700), passages.slice(700)].map((part) => ({
    keys: Uint32Array.from(part, keyOf),
    counts: Uint8Array.from(part),
    passages: () => Uint32Array.from(part),
  }));
  const expected = passages.toSorted((a, b) => keyOf(a) - keyOf(b));
  const sorted = sortPostings(batches, 10_000);
  expect(sorted.passages.join()).toBe(expected.join());
  expect(sorted.keys.join()).toBe(expected.map(keyOf).join());
  expect(sorted.counts.join()).toBe(Uint8Array.from(expected).join());
});
