import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { bench, json, makeShop, outcomeOf, PLACE } from "../../apps/bench/test/support.js";
import { lightGbm } from "../../packages/eval/dist/internal.js";
import { predict } from "../../packages/retrieval/dist/training.js";
import { TRAINER_PYTHON } from "./install.mjs";

const SCRIPT = fileURLToPath(new URL("../../apps/bench/trainer/fit_trees.py", import.meta.url));

it("fits trees that the ranker reads as LightGBM meant them", async () => {
  // The middle value is right, which no linear model can say.
  const list = {
    names: ["cue.size"],
    values: Float32Array.of(0, 0.5, 1),
    scores: new Float64Array(3),
    counts: [1, 1, 1],
    boosts: [0, 0, 0],
    gold: [1],
    weight: 1,
  };
  const learn = lightGbm(TRAINER_PYTHON, SCRIPT, makeFolder());
  const forest = await learn("files", Array(200).fill(list));
  const [low, middle, high] = predict(forest, [list.values], 3);
  expect(middle - Math.max(low, high)).toBeGreaterThan(2);
});

it("train --trees writes a ranker that retrieval can use", () => {
  const { folder } = makeShop();
  const { status, stderr } = bench(
    folder,
    "train",
    "suite.jsonl",
    ...PLACE,
    "--trees",
    TRAINER_PYTHON,
    "--out",
    "a",
  );
  expect(status, stderr).toBe(0);
  expect(readdirSync(join(folder, "a"))).toEqual(
    expect.arrayContaining(["weights.trees.json", "common-terms.json"]),
  );
  const report = json(folder, "retrieval", "suite.jsonl", ...PLACE, "--weights", "a/weights.json");
  expect(outcomeOf(report, "tax").files).toEqual([1]);
});
