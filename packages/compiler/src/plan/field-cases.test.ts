// Faults that users have reported against similar tools, each checked in the plan that a user gets.
import { makeFolder, makeRepo } from "@firstread/testing";
import { expect, it, onTestFinished } from "vitest";
import { openRepo } from "../open-repo.js";

function open(root) {
  const repo = openRepo(root);
  onTestFinished(() => repo.close());
  return repo;
}
const pathsOf = (list) => list.map(({ path }) => path);

it.each([
  [
    "saved as UTF-16",
    "a.cs",
    Buffer.from("\ufeffclass A {\r\n  void ComputeTax() {}\r\n}\r\n", "utf16le"),
    2,
  ],
  [
    "of 400 KB",
    "a.ts",
    `${Array.from({ length: 4000 }, (_, n) => `export const label${n} = "${"text ".repeat(16)}";\n`).join("")}export function ComputeTax() {}\n`,
    4001,
  ],
])("finds a definition in a file %s", async (_, path, content, startLine) => {
  const { targetFiles } = await open(makeFolder({ [path]: content })).plan("ComputeTax is wrong");
  expect(targetFiles[0].path).toBe(path);
  expect(targetFiles[0].symbols[0]).toMatchObject({ name: expect.stringMatching(/ComputeTax$/), startLine });
});

it("asks for English names when a task shares no word with the code", async () => {
  const { targetFiles, risks } = await open(makeFolder({ "order.ts": "export const total = 1;\n" })).plan(
    "修复订单错误",
  );
  expect(targetFiles).toEqual([]);
  expect(risks).toMatchObject([{ code: "no_match", message: expect.stringContaining("English") }]);
});

it("puts a target's own import before a file that everything imports", async () => {
  const users = Array.from({ length: 50 }, (_, n) => [
    `u${n}.ts`,
    `import { log } from "./log.js";\nlog(${n});\n`,
  ]);
  const root = makeFolder({
    ...Object.fromEntries(users),
    "log.ts": "export function log() {}\n",
    "order.ts": "export function order() {}\n",
    "pay.ts":
      'import { log } from "./log.js";\nimport { order } from "./order.js";\nexport const settleInvoice = () => log(order());\n',
  });
  const { targetFiles, neighbors } = await open(root).plan("settleInvoice is wrong");
  expect(pathsOf([...targetFiles, ...neighbors]).slice(0, 2)).toEqual(["pay.ts", "order.ts"]);
});

it("offers a test that reaches the target through other files, and does not call it untested", async () => {
  const root = makeFolder({
    "tax.ts": "export function computeTax() {}\n",
    "cart.ts": 'import { computeTax } from "./tax.js";\nexport const sum = () => computeTax();\n',
    "api.ts": 'import { sum } from "./cart.js";\nexport const handle = () => sum();\n',
    "api.test.ts": 'import { handle } from "./api.js";\nit("answers", handle);\n',
  });
  const { relatedTests, risks } = await open(root).plan("computeTax is wrong");
  expect(pathsOf(relatedTests)).toEqual(["api.test.ts"]);
  expect(risks.map(({ code }) => code)).not.toContain("no_test_found");
});

it("finds every importer of a workspace package that has not been built", async () => {
  const apps = Array.from({ length: 43 }, (_, n) => [
    `apps/web/p${n}.ts`,
    'import { core } from "@x/core";\ncore();\n',
  ]);
  const root = makeRepo({
    ...Object.fromEntries(apps),
    "package.json": '{"workspaces":["packages/*","apps/*"]}',
    "apps/web/package.json": '{"name":"web","dependencies":{"@x/core":"*"}}',
    "packages/core/package.json": '{"name":"@x/core","exports":{".":{"import":"./dist/index.js"}}}',
    "packages/core/src/index.ts": "export function core() {}\n",
  });
  expect(
    (await open(root).related({ path: "packages/core/src/index.ts", limit: 50 })).importedBy,
  ).toHaveLength(43);
});

it("names a passed path that is not there, and the one that may be meant", async () => {
  const { diagnostics } = await open(makeFolder({ "src/tax.js": "" })).plan("tax", { paths: ["tax.js"] });
  expect(diagnostics[0].message).toMatch(/^tax\.js does not exist.*Did you mean src\/tax\.js\?$/);
});

it("lists a definition's users before the tests in its own file", async () => {
  const repo = open(
    makeRepo({
      "Cargo.toml": '[package]\nname = "shop"\n',
      "src/lib.rs": "mod tax;\nuse crate::tax::rate;\npub fn total() { rate(); }\n",
      "src/tax.rs": "pub fn rate() {}\n#[test]\nfn has_a_rate() { rate(); }\n",
    }),
  );
  expect((await repo.related({ symbol: "rate" })).callers.map(({ name }) => name)).toEqual([
    "total",
    "has_a_rate",
  ]);
});

it.each([
  ["what is the capital of France", true],
  ["what's the weather like in Berlin", true],
  ["fix the capital letters in headings", false],
  ["headings are wrong", false],
  ["slugs look ugly", false],
  ["`weather` is undefined", false],
])("says whether only a stray word ties %j to the code", async (task, isUnrelated) => {
  const root = makeFolder({
    "headings.js": "// Begins with a capital letter, whatever the weather.\nexport function titleCase() {}\n",
    "links.js": "export function makeSlug() {}\n",
  });
  const { targetFiles, risks } = await open(root).plan(task);
  expect(targetFiles).not.toEqual([]);
  expect(risks.some(({ code }) => code === "unrelated_task")).toBe(isUnrelated);
});
