import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldOf, type RetrievalReport } from "@firstread/eval/internal";
import { DEFAULT_WEIGHTS } from "@firstread/retrieval";
import { openSnapshot } from "@firstread/store/internal";
import { writeFiles } from "@firstread/testing";
import { beforeAll, expect, test } from "vitest";
import { BINARY, bench, json, makeShop, outcomeOf, PLACE, untimed } from "./support.js";

const shop = makeShop();
let report: RetrievalReport;

const stamps = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((path) => [path, statSync(join(folder, path)).mtimeMs]);
const cloneBefore = stamps(shop.repo);
const run = (...args) => json(shop.folder, "retrieval", "suite.jsonl", ...PLACE, ...args);

beforeAll(() => {
  report = run(
    "--style",
    "issue,title",
    "--baselines",
    "bm25,minisearch",
    "--ablate",
    "text",
    ...["json", "md", "html"].flatMap((kind) => ["--out", `out/r.${kind}`]),
  );
});

test("the product, baselines and ablations are measured in one run", () => {
  expect(report.run.systems.map(({ name }) => name)).toEqual([
    "firstread",
    "bm25",
    "minisearch",
    "without text",
  ]);
  expect(outcomeOf(report, "tax")).toMatchObject({ files: [1], functions: [1], tests: [1] });
  expect(outcomeOf(report, "tax", "minisearch").files).toEqual([1]);
  expect(outcomeOf(report, "tax", "bm25", "title").files).toEqual([0]);
  expect(outcomeOf(report, "tax", "without text").confidence).not.toBe(outcomeOf(report, "tax").confidence);
  expect(report.summaries.map(({ style, tasks }) => [style, tasks])).toEqual([
    ["issue", 2],
    ["title", 2],
  ]);
});

test("an index holds nothing of the fix or of later history", () => {
  const later = { ...shop.rows[0], id: "after", baseCommit: shop.commits[2] };
  shop.writeSuite("later.jsonl", [later]);
  // Once the fix is an ancestor, its words do find the file; so the misses below are for lack of sight.
  expect(outcomeOf(json(shop.folder, "retrieval", "later.jsonl", ...PLACE), "after", "bm25").files).toEqual([
    1,
  ]);
  for (const system of ["bm25", "minisearch"]) expect(outcomeOf(report, "stock", system).files).toEqual([0]);

  const { index, close } = openSnapshot(join(shop.folder, "work/snapshots/acme__shop", shop.commits[1]));
  const history = Array.from({ length: index.history.files.offsets.length - 1 }, (_, at) =>
    index.history.commitId(at),
  );
  const positions = history.map((id) => shop.commits.findIndex((commit) => commit.startsWith(id)));
  expect(Math.max(...positions)).toBe(1);
  expect(index.text.postings("zeppelin").passages).toHaveLength(0);
  close();
});

test("the clone is untouched and no scratch tree is left", () => {
  expect(stamps(shop.repo)).toEqual(cloneBefore);
  expect(readdirSync(join(shop.folder, "work/scratch"))).toEqual([]);
});

test("no report holds task text, source or this machine's paths", () => {
  for (const kind of ["json", "md", "html"]) {
    const text = readFileSync(join(shop.folder, `out/r.${kind}`), "utf8");
    expect(text).toContain("acme/shop");
    expect(text).not.toMatch(/confidential|zeppelin|compute.{1,2}tax|order\./);
    expect(text).not.toContain(shop.folder);
  }
});

test("shards merge to the whole run, and kept snapshots need no clone", () => {
  for (const index of [1, 2, 3])
    run("--repos", "nowhere", "--shard", `${index}/3`, "--out", `shard-${index}.json`);
  const merged = json(shop.folder, "merge", "shard-3.json", "shard-1.json", "shard-2.json");
  expect(merged.problems).toEqual([]);
  expect(untimed(merged)).toEqual(untimed(run()));
});

test("each task is scored with its own fold's weights, and the gate sees the fall", () => {
  const flip = (model) => Object.fromEntries(Object.entries(model).map(([name, weight]) => [name, -weight]));
  const bad = JSON.stringify({ ...DEFAULT_WEIGHTS, files: flip(DEFAULT_WEIGHTS.files) });
  const good = JSON.stringify(DEFAULT_WEIGHTS);
  const own = foldOf("acme/shop");
  writeFiles(
    shop.folder,
    Object.fromEntries([0, 1, 2, 3, 4].map((fold) => [`folds/fold-${fold}.json`, fold === own ? good : bad])),
  );
  const folded = run("--fold-weights", "folds", "--out", "good.json");
  expect(folded.run.weights.kind).toBe("folds");
  expect(outcomeOf(folded, "tax").files).toEqual([1]);
  expect(
    outcomeOf(run("--weights", `folds/fold-${(own + 1) % 5}.json`, "--out", "bad.json"), "tax").files,
  ).not.toEqual([1]);

  expect(bench(shop.folder, "gate", "out/r.json", "--against", "good.json")).toMatchObject({ status: 0 });
  const failed = bench(shop.folder, "gate", "bad.json", "--against", "good.json");
  expect(failed.status).toBe(1);
  expect(failed.stdout).toContain("- tax (issue)");
});

test("rows that cannot be run are reported by line and counted", () => {
  const [, good] = shop.rows;
  shop.writeSuite("python.jsonl", [
    good,
    { id: "x" },
    { ...good, id: "y", baseCommit: "f".repeat(40) },
    { ...good, id: "z", repo: "acme/none" },
  ]);
  const { status, stdout, stderr } = bench(shop.folder, "retrieval", "python.jsonl", ...PLACE, "--strict");
  expect(status).toBe(1);
  expect(stderr.match(/line \d+|\(\w+\)/g)).toEqual([
    "line 2",
    "(malformed_row)",
    "line 4",
    "(missing_clone)",
    "line 3",
    "(missing_commit)",
  ]);
  expect(stdout).toContain("python: 1 of 4 rows measured, 3 could not be run");

  shop.writeSuite("python.jsonl", [good]);
  const whole = bench(shop.folder, "retrieval", "python.jsonl", ...PLACE, "--strict");
  expect(whole.status).toBe(0);
  expect(whole.stdout).toMatch(/Hit@1 .*100\.0/);
});

test("an index built without its parser is refused, and rebuilt by a sound installation", () => {
  cpSync(dirname(BINARY), join(shop.folder, "broken/dist"), {
    recursive: true,
    filter: (path) => !path.endsWith("tree-sitter-python.wasm"),
  });
  writeFiles(shop.folder, { "broken/package.json": '{"type": "module"}' });
  const args = ["broken/dist/firstread-bench.js", "retrieval", "suite.jsonl", ...PLACE, "--work", "shared"];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: shop.folder, encoding: "utf8" });
  expect(stderr).toContain("degraded_index");
  expect(status).toBe(2);
  expect(outcomeOf(run("--work", "shared"), "tax").functions).toEqual([1]);
});
