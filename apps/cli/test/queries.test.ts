import { join } from "node:path";
import { git, makeFolder, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { firstread, json, makeShop, pathsOf, refusal, TAX } from "./support.js";

const shop = makeShop();

describe("search", () => {
  it("finds a file by its words, and counts what the limit leaves out", () => {
    const all = json(shop, ["search", "tax rate", "--kind", "file"]);
    const first = json(shop, ["search", "tax rate", "--kind", "file", "--limit", "1"]);
    expect(pathsOf(all.files)).toContain("src/tax.ts");
    expect(first).toMatchObject({ schemaVersion: 1, files: [all.files[0]], symbols: [] });
    expect(first.omitted.files).toBe(all.files.length - 1);
  });

  it("finds a misspelt definition, and puts source in JSON only when asked", () => {
    const { symbols } = json(shop, ["search", "computTax"]);
    expect(symbols[0]).toMatchObject({ path: "src/tax.ts", name: "computeTax", startLine: 3 });
    expect(symbols[0]).not.toHaveProperty("snippet");
    expect(firstread(shop, ["search", "computTax", "--snippets"]).stdout).toContain(
      "export function computeTax(",
    );
  });

  it("points to the matching line of a file that has no definitions", () => {
    const { files } = json(shop, ["search", "rates of 2023", "--kind", "file", "--snippets"]);
    expect(files[0]).toMatchObject({ path: "docs/rates.md", line: 3, snippet: "The tax rates of 2023." });
  });

  it("finds nothing in a sensitive file", () => {
    expect(firstread(shop, ["search", "hunter2", "--snippets"]).stdout).toMatch(/^Nothing matches/);
  });
});

describe("related", () => {
  it("gives a file's imports, importers, tests and co-changes", () => {
    const result = json(join(shop, "src"), ["related", "tax.ts"]);
    expect(result.paths).toEqual(["src/tax.ts"]);
    expect(pathsOf(result.imports)).toEqual(["src/money.ts"]);
    expect(pathsOf(result.importedBy)).toEqual(["src/checkout.ts", "src/tax.test.ts"]);
    expect(pathsOf(result.tests)).toEqual(["src/tax.test.ts"]);
    expect(pathsOf(result.coChanges)).toEqual(["docs/rates.md"]);
  });

  it("gives a definition's callers and callees", () => {
    const result = json(shop, ["related", "computeTax", "--limit", "1"]);
    expect(result.callers).toEqual([{ path: "src/checkout.ts", line: 5, name: "Checkout.total" }]);
    expect(result.omitted.callers).toBe(1);
    expect(result.callees).toMatchObject([{ path: "src/money.ts", name: "roundCents" }]);
    expect(result.tests[0].cases).toEqual([{ name: "applies the rate", startLine: 4 }]);
  });

  it.each([
    [["related", "computTax"], "Did you mean computeTax?"],
    [["related", "tax.ts"], "Did you mean src/tax.ts?"],
    [["related", "src/txa.ts"], "Did you mean src/tax.ts?"],
    [["related", "computeTax", "--path", "src/money.ts"], "no definition of computeTax in src/money.ts"],
    [["tests", ".env"], "may hold secrets"],
    [["tests", "../elsewhere.ts"], "outside"],
    [["search", " "], "empty"],
  ])("refuses %j", (args, message) => {
    expect(refusal(shop, args)).toContain(message);
  });
});

describe("tests", () => {
  it("gives the direct test and a command for it", () => {
    const { tests, commands } = json(shop, ["tests", "src/tax.ts"]);
    expect(tests).toMatchObject([{ path: "src/tax.test.ts", indirect: false }]);
    expect(commands[0].command).toMatch(/vitest.*src\/tax\.test\.ts/);
  });

  it("labels a test that comes through another file", () => {
    expect(firstread(shop, ["tests", "src/money.ts"]).stdout).toContain("src/tax.test.ts (indirect)");
  });

  it("says that it found none, not that there is none", () => {
    const { stdout } = firstread(shop, ["tests", "src/banner.ts"]);
    expect(stdout).toMatch(/^Found no test for src\/banner\.ts\nA test may still reach/);
  });
});

describe("diff", () => {
  const repo = makeShop();
  git(repo, "mv", "docs/rates.md", "docs/tax.md");
  writeFiles(repo, {
    "src/tax.ts": TAX.replace("rate < 0", "rate <= 0"),
    "src/banner.ts": null,
    "src/draft.ts": "export const draft = 1;\n",
    "scratch/ignored.ts": "export {};\n",
  });

  it("gives each change, the definitions it touches and their tests, and no source", () => {
    const result = json(repo, ["diff"]);
    expect(result.changes).toMatchObject([
      { path: "docs/tax.md", status: "renamed", previousPath: "docs/rates.md" },
      { path: "src/banner.ts", status: "deleted", removedLines: 1 },
      { path: "src/draft.ts", status: "untracked", addedLines: 1 },
      { path: "src/tax.ts", ranges: [{ startLine: 4, endLine: 4 }], symbols: [{ name: "computeTax" }] },
    ]);
    expect(pathsOf(result.tests)).toEqual(["src/tax.test.ts"]);
    expect(JSON.stringify(result)).not.toContain("rate <=");
    expect(firstread(repo, ["diff"]).stdout).toContain("src/tax.ts (modified, +1 -1)");
  });

  it("can leave untracked files out, and counts what the limit leaves out", () => {
    const result = json(repo, ["diff", "--no-untracked", "--limit", "2"]);
    expect(pathsOf(result.changes)).toEqual(["docs/tax.md", "src/banner.ts"]);
    expect(result.omitted.changes).toBe(1);
  });

  it("is where related --diff starts from", () => {
    expect(json(repo, ["related", "--diff"]).paths).toEqual(["src/draft.ts", "src/tax.ts", "docs/tax.md"]);
  });

  it("warns on stderr when there is no git repository to compare with", () => {
    expect(firstread(shop, ["diff"])).toEqual({
      status: 0,
      stdout: "Found no uncommitted changes.\n",
      stderr: "",
    });
    expect(firstread(makeFolder({ "a.py": "" }), ["diff"]).stderr).toContain("not in a git repository");
  });
});
