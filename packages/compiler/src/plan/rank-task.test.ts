// The tests of `rankTask`, which needs an index, and so cannot be tested in its own package.
import { analyzeTask, DEFAULT_WEIGHTS, rankTask } from "@firstread/retrieval";
import { withIndex } from "@firstread/store";
import { commit, makeRepo } from "@firstread/testing";
import { seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { expect, it } from "vitest";
import { relationsOf } from "./relations.js";

const NOISY = "invoice total wrong customer discount currency";
const root = makeRepo({
  ...Object.fromEntries(
    NOISY.split(" ").map((word) => [
      `billing/invoice_${word}.py`,
      `def invoice_${word}_total(invoice):\n    """${`${NOISY} `.repeat(5)}"""\n    return invoice.total\n`,
    ]),
  ),
  "core/entry.py": "from core.middle import prepare\n\n\ndef settle_up(bill):\n    return prepare(bill)\n",
  "core/middle.py": "from core.deep import shave\n\n\ndef prepare(bill):\n    return shave(bill)\n",
  "core/deep.py":
    'def shave(bill):\n    raise ValueError("nothing is left to shave off here")\n\n\ndef unrelated():\n    pass\n',
  "web/summary.html": "<p>{{ subtotal }}</p>\n",
  "web/view.py": "def subtotal():\n    return 0\n",
  "web/twin.py": "LAYOUT = 0\n",
});
for (const step of [1, 2, 3])
  commit(root, "Adjust", {
    "web/view.py": `def subtotal():\n    return ${step}\n`,
    "web/twin.py": `LAYOUT = ${step}\n`,
  });
for (const step of [1, 2, 3, 4, 5, 6]) commit(root, "Note", { "NOTES.md": `${step}\n` });

const rankOn = (index, task, options) =>
  rankTask(index, analyzeTask(task), { relations: relationsOf(index), ...options });

const rank = (task, options = {}) =>
  withIndex(root, (index) => {
    const ranking = rankOn(index, task, options);
    const targets = ranking.targets.map((target) => ({ ...target, path: index.files[target.file].path }));
    const { rows, names, columns } = ranking.tables.files;
    const feature = (name, path) =>
      columns[names.indexOf(name)][rows.findIndex(({ file }) => file === index.fileId(path))];
    return { targets, paths: targets.map(({ path }) => path), feature };
  });

it.each([
  ["a path", `${NOISY}\n\nSee core/deep.py`],
  ["a definition", `${NOISY}\n\nIt may be \`shave()\`.`],
  ["a message", `${NOISY}\n\nIt says "nothing is left to shave off here".`],
  ["a frame", `${NOISY}\n\nTraceback (most recent call last):\n  File "/srv/core/deep.py", line 2, in shave`],
])("puts what the task names by %s before files that only share its words", async (_, task) => {
  expect((await rank(NOISY)).paths[0]).toMatch(/^billing/);
  expect((await rank(task)).paths[0]).toBe("core/deep.py");
});

it("follows calls from a named function into files that share no word with the task", async () => {
  const { feature } = await rank("settle_up gives too little");
  expect(feature("reach.step_1", "core/middle.py")).toBeGreaterThan(0);
  expect(feature("reach.step_2", "core/deep.py")).toBeGreaterThan(0);
  expect(feature("reach.step_1", "core/deep.py")).toBe(0);
});

it("lists the file that changes with the leader, and says so", async () => {
  const twin = (await rank("The subtotal is stale")).targets.find(({ path }) => path === "web/twin.py");
  expect(twin.reasons.map(({ text }) => text)).toContain("changes along with web/view.py");
});

it("ranks the definitions inside a file", async () => {
  const [first] = (await rank('"nothing is left to shave off here" is raised')).targets;
  expect(first.symbols[0]).toMatchObject({ name: "shave", startLine: 1, endLine: 2 });
});

it("gives a signal no share of a score once its weights are gone, in the trees too", async () => {
  const without = (model) =>
    Object.fromEntries(Object.entries(model).filter(([name]) => !name.startsWith("text.")));
  const weights = Object.fromEntries(
    Object.entries(DEFAULT_WEIGHTS).map(([name, model]) => [name, without(model)]),
  );
  expect((await rank(NOISY)).targets[0].scores).toHaveProperty("text");
  for (const { scores } of (await rank(NOISY, { weights })).targets)
    expect(scores).not.toHaveProperty("text");
});

it("gives chances that add up to at most one, a reason for the first file, and the same answer again", () =>
  withIndex(root, (index) => {
    const word = fc.constantFrom(
      ..."invoice total shave prepare subtotal layout bill web the zzz".split(" "),
    );
    const holds = (words) => {
      const { targets, confidence } = rankOn(index, words.join(" "));
      const chances = targets.map(({ probability }) => probability);
      expect(chances.reduce((sum, each) => sum + each, 0)).toBeLessThanOrEqual(1 + 1e-9);
      expect(Math.max(0, ...chances)).toBe(confidence);
      if (targets[0]) expect(targets[0].reasons).not.toEqual([]);
      expect(rankOn(index, words.join(" ")).targets).toEqual(targets);
    };
    fc.assert(fc.property(fc.array(word, { minLength: 1, maxLength: 6 }), holds), seeded(60));
  }));
