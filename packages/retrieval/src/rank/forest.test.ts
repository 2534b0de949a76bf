import { expect, it } from "vitest";
import { attribute, predict } from "./forest.js";

// If a <= 0.5 then (if b <= 2 then -1 else 1) else 3; and a stump on b.
const FOREST = {
  features: ["a", "b"],
  trees: [
    [0, 0.5, 1000, 1, 2, 0, -1, -1000, -1, 1000, -1, 3000],
    [1, 0, 0, -1, -250, -1, 250],
  ],
};
const INPUTS = [Float32Array.of(0.5, 0, 1), Float32Array.of(2, 3, 0)];

it("adds up each row's leaves", () => {
  expect([...predict(FOREST, INPUTS, 3)]).toEqual([-0.75, 1.25, 2.75]);
});

it("reads a hidden feature as zero", () => {
  expect([...predict(FOREST, [undefined, INPUTS[1]], 3)]).toEqual([-0.75, 1.25, -1.25]);
});

it("credits each step to the feature that decided it", () => {
  expect([0, 1, 2].map((row) => [...attribute(FOREST, INPUTS, row)])).toEqual([
    [-1, -0.75],
    [-1, 1.25],
    [2, -0.25],
  ]);
});
