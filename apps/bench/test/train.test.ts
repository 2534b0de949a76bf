import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { foldOf, PRIOR_WEIGHTS } from "@firstread/eval/internal";
import { expect, test } from "vitest";
import { bench, json, makeShop, outcomeOf, PLACE } from "./support.js";

const read = (folder, path) => readFileSync(join(folder, path), "utf8");

test("train writes weights that retrieval can use, the same every time, and no fold sees its own repository", () => {
  const { folder } = makeShop();
  const first = bench(folder, "train", "suite.jsonl", ...PLACE, "--out", "a");
  expect(first.status, first.stderr).toBe(0);
  expect(first.stdout).toMatch(/^\| suite \| issue \| 2 \|/m);
  expect(readdirSync(join(folder, "a")).sort()).toEqual([
    ...[0, 1, 2, 3, 4].map((fold) => `fold-${fold}.json`),
    "weights.json",
  ]);
  expect(JSON.parse(read(folder, "a/weights.json"))).not.toEqual(PRIOR_WEIGHTS);
  expect(JSON.parse(read(folder, `a/fold-${foldOf("acme/shop")}.json`))).toEqual(PRIOR_WEIGHTS);

  const report = json(folder, "retrieval", "suite.jsonl", ...PLACE, "--weights", "a/weights.json");
  expect(outcomeOf(report, "tax").files).toEqual([1]);

  // With no clone and no snapshot left, only the cached features can give the same answer.
  for (const gone of ["repos/acme__shop", "work/snapshots"]) rmSync(join(folder, gone), { recursive: true });
  expect(bench(folder, "train", "suite.jsonl", ...PLACE, "--out", "b").status).toBe(0);
  expect(read(folder, "b/weights.json")).toBe(read(folder, "a/weights.json"));
});

test("train reports the rows that it cannot run, and refuses when none is left", () => {
  const { folder, rows, writeSuite } = makeShop();
  writeSuite("lost.jsonl", [{ ...rows[0], baseCommit: "1".repeat(40) }]);
  const { status, stderr } = bench(folder, "train", "lost.jsonl", ...PLACE, "--out", "a");
  expect(status).toBe(2);
  expect(stderr).toContain("lacks commit");
  expect(stderr).toContain("No task could be run");
  expect(bench(folder, "train", "suite.jsonl", ...PLACE).stderr).toContain("--out DIR");
});

test("train --from fits the file models further, and keeps the rest", () => {
  const { folder } = makeShop();
  const start = { ...PRIOR_WEIGHTS, symbols: { "own.weight": 7 } };
  writeFileSync(join(folder, "start.json"), JSON.stringify(start));
  expect(bench(folder, "train", "suite.jsonl", ...PLACE, "--from", "start.json", "--out", "a").status).toBe(
    0,
  );
  const { files, symbols } = JSON.parse(read(folder, "a/weights.json"));
  expect(symbols).toEqual(start.symbols);
  expect(files).not.toEqual(start.files);
});

test("train --trees names a Python that cannot fit them", () => {
  const { folder } = makeShop();
  const call = ["train", "suite.jsonl", ...PLACE, "--trees", "no-such-python", "--out", "a"];
  const { status, stderr } = bench(folder, ...call);
  expect(status).toBe(2);
  expect(stderr).toContain("no-such-python could not fit the trees");
});
