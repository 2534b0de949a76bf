import { expect, it } from "vitest";
import { allocateColumns, sortColumns } from "./posting-columns.js";

it.each([0, 1, 5000, 25_000])("sorts %i postings by key, and keeps the order within a key", (length) => {
  const keyOf = (passage: number) => Math.imul(passage % 3001, 0x9e3779b1) >>> 0;
  const passages = Array.from({ length }, (_, at) => at);
  const columns = allocateColumns(length);
  columns.keys.set(passages.map(keyOf));
  columns.passages.set(passages);
  columns.counts.set(passages);
  const expected = passages.toSorted((a, b) => keyOf(a) - keyOf(b));
  const sorted = sortColumns(columns, 10_000);
  expect(sorted.passages.join()).toBe(expected.join());
  expect(sorted.keys.join()).toBe(expected.map(keyOf).join());
  expect(sorted.counts.join()).toBe(Uint8Array.from(expected).join());
});
