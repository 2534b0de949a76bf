import { git, makeFolder, makeRepo } from "@firstread/testing";
import { expect, it } from "vitest";
import { bench, json } from "./support.js";

const RULES = `- Round invoice totals once.\n- Never use \`eval\`.\n- Water the plants.\n\n<!-- ${"padding ".repeat(30)}-->\n`;
const adding = (after) => ({ changes: [{ path: "a.js", status: "added", after }], events: [] });

it("counts the right and the wrong answers against labels", () => {
  const repo = makeRepo({ "AGENTS.md": RULES });
  const rows = [
    { schemaVersion: 1, repository: "acme/shop", commit: git(repo, "rev-parse", "HEAD"), set: "held_out" },
    {
      kind: "task",
      task: "Fix the invoice totals",
      files: ["a.js"],
      relevant: [["AGENTS.md:1"], ["AGENTS.md:3"]],
    },
    { kind: "case", rule: "AGENTS.md:2", label: "ignored", ...adding("eval(a);\n") },
    { kind: "case", rule: "AGENTS.md:2", label: "neither", ...adding("eval(b);\n") },
    { kind: "case", rule: "AGENTS.md:3", label: "ignored", ...adding("f();\n") },
  ];
  const folder = makeFolder({
    "labels.jsonl": `\uFEFF${rows.map((row) => JSON.stringify(row)).join("\r\n")}`,
    "map.json": JSON.stringify({ "acme/shop": repo }),
  });
  const { figures } = json(folder, "rules", "labels.jsonl", "--repo-map", "map.json", "--work", "work");
  const half = { value: 0.5, count: 2 };
  expect(figures.held_out).toMatchObject({
    recall: half,
    precisionAtDefault: half,
    ignoredPrecision: half,
    ignoredRecall: half,
    definiteRules: half,
    followedPrecision: null,
  });
});

it("names the line of a bad label", () => {
  const { status, stderr } = bench(makeFolder({ "labels.jsonl": "\n{}" }), "rules", "labels.jsonl");
  expect([status, stderr]).toEqual([2, expect.stringContaining("Line 2")]);
});

it("runs a folder of check files", () => {
  const repo = makeRepo({ "AGENTS.md": RULES });
  const rows = [
    { schemaVersion: 1, repository: "acme/shop", commit: git(repo, "rev-parse", "HEAD"), set: "held_out" },
    { kind: "case", rule: "AGENTS.md:3", label: "ignored", ...adding("drought();\n") },
  ];
  const rule = { file: "AGENTS.md", quote: "Water the plants" };
  const check = {
    id: "a",
    rule,
    forbid: { code: "drought" },
    examples: { breach: ["drought()"], fine: ["a()"] },
  };
  const folder = makeFolder({
    "labels.jsonl": rows.map((row) => JSON.stringify(row)).join("\n"),
    "map.json": JSON.stringify({ "acme/shop": repo }),
    "checks/acme__shop.yml": JSON.stringify({ version: 1, checks: [check] }),
  });
  const place = ["--repo-map", "map.json", "--work", "work"];
  const { figures } = json(folder, "rules", "labels.jsonl", "--checks", "checks", ...place);
  expect(figures.held_out.ignoredRecall).toMatchObject({ value: 1, count: 1 });
});
