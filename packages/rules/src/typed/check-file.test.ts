import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@firstread/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { judgeIn, project, RULE } from "../../test/check-file.js";
import { ts } from "../../test/check-table.js";
import { loadChecks } from "../index.js";
import { draftChecks, listChecks, surveyTree, verifyChecks } from "../tasks.js";
import { fileSchema } from "./schema.js";

const entry = (id) => `  - id: ${id}
    rule: { file: AGENTS.md, quote: "Mind the house style" }
    forbid: { text: "café(" }
    examples:
      breach: ["café(1)"]
      fine: ["tea(1)"]
`;
const FILE = `version: 1\nchecks:\n${entry("first")}`;
const GOOD = { forbid: { text: "café(" }, examples: { breach: ["café(1)"], fine: ["tea(1)"] } };
const BREACH = ts("café(2);");
const told = ({ diagnostics }) => diagnostics.map(({ code, message }) => `${code} ${message}`);

it.each([
  ["a byte order mark", `\uFEFF${FILE}`],
  ["CRLF", FILE.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\uFEFF${FILE}`, "utf16le")],
  ["Windows-1252", Buffer.from(FILE, "latin1")],
  ["JSON", JSON.stringify({ version: 1, checks: [{ id: "a", rule: RULE, ...GOOD }] })],
])("reads a check file with %s", async (_, saved) => {
  expect(await judgeIn(project(saved), BREACH)).toMatchObject({
    outcome: "ignored",
    line: 3,
    diagnostics: [],
  });
});

describe("a check that cannot run gets a diagnostic with its line, and the next still runs", () => {
  it.each([
    [
      "broken YAML",
      "  - id: bad\n    forbid: { text: [ }\n",
      /^check_invalid \S+:4: the check bad .*not YAML/,
    ],
    ["a misspelt key", entry("bad").replace("forbid", "forbids"), /:5: .*`forbids` is not a known key/],
    ["a repeated key", `${entry("bad")}    forbid: { text: a }\n`, /:9: .*`forbid` is given twice/],
    ["no examples", entry("bad").replace(/ +fine.*\n/, ""), /:7: .*`examples.fine` is missing/],
    ["two kinds", `${entry("bad")}    protect: a\n`, /:3: .*exactly one of/],
    ["a stale quote", entry("bad").replace("house", "garden"), /^check_stale \S+:3: .*not in AGENTS.md/],
    [
      "a failing example",
      entry("bad").replace("tea", "café"),
      /^check_example_failed \S+:3: .*fine example 1/,
    ],
    ["a bad expression", entry("bad").replace("text:", "regex:"), /:3: .*pattern is not valid/],
    ["a bad structure", entry("bad").replace("text:", "language: ts, kind:"), /:3: .*pattern is not valid/],
    [
      "an unknown language",
      entry("bad").replace("text:", "language: cobol, pattern:"),
      /no parser for cobol/,
    ],
    ["an alias that holds itself", "  - &a { id: bad, forbid: [*a] }\n", /:3: .*alias/],
    ["deep nesting", `  - id: bad\n    forbid: ${"[".repeat(5000)}\n`, /:\d: the check bad .*not YAML/],
    ["a slow expression", entry("bad").replace('text: "café("', 'regex: "(x+)+y"'), /^check_too_slow \S+:3:/],
  ])("%s", async (_, bad, message) => {
    const root = project(`version: 1\nchecks:\n${bad}${entry("good")}`);
    const judged = await judgeIn(root, ts(`café(${"x".repeat(50)});`));
    expect(told(judged)).toEqual([expect.stringMatching(message)]);
    expect(judged.outcome).toBe("ignored");
  });

  it("a very large file", async () => {
    const many = Array.from({ length: 400 }, (_, at) => `${entry(`c${at}`)}    # ${"-".repeat(1000)}\n`);
    const judged = await judgeIn(project(FILE + many.join("")), BREACH);
    expect(told(judged)).toEqual([expect.stringMatching(/^check_file_too_large \S+:1\d{3}: /)]);
    expect(judged.outcome).toBe("ignored");
  });
});

it("reads nothing outside the repository, and no secret", async () => {
  const outside = makeFolder({ "notes.md": "Mind the house style", "checks.yml": FILE });
  const files = [join(outside, "notes.md"), "link.md", ".env"];
  const root = project(
    files.map((file) => ({ ...GOOD, rule: { ...RULE, file } })),
    { ".env": RULE.quote },
  );
  symlinkSync(files[0], join(root, "link.md"));
  expect((await loadChecks(root)).refused.map(({ state }) => state)).toEqual(["stale", "stale", "stale"]);
  rmSync(join(root, "firstread.checks.yml"));
  symlinkSync(join(outside, "checks.yml"), join(root, "firstread.checks.yml"));
  expect(told(await loadChecks(root))).toEqual([expect.stringContaining("inside the repository")]);
});

it("never throws on a damaged file, and places each complaint inside it", async () => {
  const root = project("");
  const whole = FILE + entry("second");
  const junk = fc.constantFrom(
    "",
    "\n",
    "\t",
    "- ",
    ": ",
    "[",
    "{",
    '"',
    "&a ",
    "*a",
    "!!set ",
    "<<: ",
    "---\n",
    "? ",
    "|",
    "[".repeat(50),
    "null",
    "__proto__: ",
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(whole.length), fc.nat(12), junk), { maxLength: 4 }),
      async (cuts) => {
        const text = cuts.reduce(
          (rest, [at, length, put]) => rest.slice(0, at) + put + rest.slice(at + length),
          whole,
        );
        writeFiles(root, { "firstread.checks.yml": text });
        const { checks, diagnostics } = await loadChecks(root);
        if (checks.length === 0) expect(diagnostics).not.toEqual([]);
        for (const { message } of diagnostics)
          expect(Number(/^firstread.checks.yml:(\d+): /.exec(message)[1])).toBeLessThanOrEqual(
            text.split("\n").length,
          );
      },
    ),
    { seed: 19, numRuns: 300 },
  );
});

it("gives a quote from any other file a rule of its own", async () => {
  const rule = { file: "docs/style.md", quote: "no “café” calls" };
  const { outcomes } = await judgeIn(
    project([{ ...GOOD, rule }], { "docs/style.md": '# A\n\nB.\n\n> No "café"\n> calls.\n' }),
    BREACH,
  );
  expect(outcomes[1]).toMatchObject({
    path: "docs/style.md",
    line: 5,
    outcome: "ignored",
    checker: "forbid",
  });
});

it("verifies checks, and counts their hits in the code as it stands", async () => {
  const failing = { ...GOOD, examples: { breach: ["tea()"], fine: ["tea()"] } };
  const root = project([GOOD, failing, { ...GOOD, files: "lib/" }], {
    "a.ts": "café(1);\ncafé(2);\n",
    "b.ts": "b();\n",
  });
  expect((await verifyChecks(root, await surveyTree(root, {}))).checks).toMatchObject([
    { state: "ok", hits: { total: 2, filesRead: 2, places: [{ path: "a.ts", line: 1 }, { line: 2 }] } },
    { state: "failed", problems: ["breach example 1 is not caught"] },
    { state: "ok", hits: { filesInScope: 0 } },
  ]);
});

it("drafts checks that pass for the plain forms, lists the rest, and proposes nothing twice", async () => {
  const rules = [
    "Never use `console.log` in `src/`.",
    "Never use classes.",
    "Do not import `lodash` outside `src/legacy/`.",
    "Never edit `vendor/`.",
    "Never run `git push --force`.",
    "Never use `eval` unless you must.",
    "Keep functions small.",
  ];
  const root = makeFolder({
    "AGENTS.md": rules.map((rule) => `- ${rule}\n`).join(""),
    "src/a.ts": "a();\n",
    "firstread.checks.yml": "",
  });
  const draft = await draftChecks(root, await surveyTree(root, {}));
  expect(draft).toMatchObject({ hasFile: false, diagnostics: [] });
  expect((await listChecks(root)).diagnostics).toMatchObject([{ code: "check_file_invalid" }]);
  expect(draft.left.map(({ line }) => line)).toEqual([6, 7]);
  writeFiles(root, { "firstread.checks.yml": draft.yaml });
  expect(
    (await listChecks(root)).checks.map(({ kind, state, rule }) => `${rule.line} ${kind} ${state}`),
  ).toEqual(["1 forbid ok", "2 forbid ok", "3 forbidImport ok", "4 protect ok", "5 neverRun ok"]);
  expect(await draftChecks(root, await surveyTree(root, {}))).toMatchObject({ proposed: 0, hasFile: true });
});

it("publishes the schema that it reads by", () => {
  const published = readFileSync(new URL("../../firstread.checks.schema.json", import.meta.url), "utf8");
  expect(JSON.parse(published)).toEqual(z.toJSONSchema(fileSchema, { reused: "ref" }));
});

it.each([
  [`version: 1\nchecks:\nrules:\n${entry("lost")}`, 3],
  [`version: 1\nchecks:\nchecks:\n${entry("lost")}`, 3],
  [`${FILE}more:\n${entry("lost")}`, 9],
  [`${FILE}shared: &files ["src/**"]\n`, undefined],
])("says where a list of checks is not read: %j", async (text, line) => {
  expect(told(await loadChecks(project(text)))).toEqual(
    line ? [expect.stringContaining(`checks.yml:${line}: only the first \`checks\` is read`)] : [],
  );
});
