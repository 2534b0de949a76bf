import fc from "fast-check";
import { expect, test } from "vitest";
import { calibration, lead, overRepos, pooled } from "./estimate.js";
import { meanEstimate, percentile, shareEstimate } from "./intervals.js";

const result = (repo, a, b = a) => ({
  repo,
  goldFiles: ["x", "y"],
  protectedFiles: ["y"],
  outcomes: { a, b },
});
const RESULTS = [
  result("o/big", { files: [1, 7], functions: [2, 0], tests: [5], confidence: 1 }, { files: [2, 0] }),
  result("o/big", { files: [4, 2], functions: [10], tests: [], confidence: 0.8 }, { files: [0, 0] }),
  result("o/big", { files: [1, 2], functions: [], tests: [6], confidence: 0.6 }, { files: [1, 2] }),
  result("o/small", { files: [0, 0], functions: [], tests: [], confidence: 0.1 }, { files: [0, 0] }),
];

test.each([
  ["hit1", 2 / 4, 4],
  ["hit3", 3 / 4, 4],
  ["recall5", 2.5 / 4, 4],
  ["all5", 2 / 4, 4],
  ["several10", 3 / 4, 4],
  ["mrr", 2.5 / 4, 4],
  ["functions10", 1 / 2, 2],
  ["functionHit10", 1, 2],
  ["testHit5", 1 / 2, 2],
  ["protectedMisses", 1 / 4, 4],
])("%s counts only the tasks that it applies to", (metric, value, count) => {
  expect(pooled(RESULTS, "a", metric)).toMatchObject({ value, count });
});

test("repositories count the same, differences are paired, and absent lists are not zeros", () => {
  expect(overRepos(RESULTS, "a", "hit1")).toMatchObject({ value: 1 / 3, count: 2 });
  expect(lead(RESULTS, "a", "b", "recall10")).toMatchObject({ value: 1.5 / 4, count: 4 });
  expect(pooled(RESULTS, "b", "testHit5")).toBeUndefined();
  expect(lead(RESULTS, "a", "b", "testHit5")).toBeUndefined();
});

test("calibration has a bin for each fifth that holds a task", () => {
  expect(
    calibration(RESULTS, "a").map(({ from, stated, observed }) => [from, stated, observed.value]),
  ).toEqual([
    [0, 0.1, 0],
    [0.6, 0.6, 1],
    [0.8, 0.9, 0.5],
  ]);
});

test("intervals match values worked from the textbook formulas", () => {
  const share = shareEstimate([1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
  expect([share.low, share.high]).toEqual([expect.closeTo(0.4902, 4), expect.closeTo(0.9433, 4)]);
  // Six values with a standard error of 0.0447, and t = 2.5706.
  const mean = meanEstimate([0.4, 0.4, 0.4, 0.6, 0.6, 0.6]);
  expect([mean.low, mean.high]).toEqual([expect.closeTo(0.385, 3), expect.closeTo(0.615, 3)]);
  expect([0.5, 0.95].map((each) => percentile([30, 4, 100, 2], each))).toEqual([4, 100]);
});

test("an interval holds its value, stays in range, and never claims certainty", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(0, 0.5, 1), { minLength: 1 }), (values) => {
      for (const { low, value, high } of [meanEstimate(values), shareEstimate(values.map(Math.round))]) {
        expect(0 <= low && low <= value && value <= high && high <= 1 && low < high).toBe(true);
      }
    }),
    { seed: 1 },
  );
});
