import { describe } from "vitest";
import { add, CODE, EDIT, edit, py, TEST, table, ts } from "../../test/check-table.js";

const go = (text) => add("a.go", `package a\n${text}`);

describe("other wordings", () => {
  for (const rule of [
    "Instead of `fetchRaw`, use `fetchJson`",
    "Stick to `fetchJson` rather than `fetchRaw`",
    "Use the shared `fetchJson` helper instead of `fetchRaw`",
    "Contributors should use `fetchJson`, not `fetchRaw`",
  ])
    table(rule, [
      ["followed", ts("fetchJson(a);")],
      ["ignored", ts("fetchRaw(a);")],
    ]);
  for (const rule of [
    "Favour `fetchJson` over `fetchRaw`",
    "Replace `fetchRaw` with `fetchJson`",
    "Load data with `fetchJson`",
  ])
    table(rule, [
      ["followed", ts("fetchJson(a);")],
      ["unknown", ts("fetchRaw(a);")],
    ]);
  table("Tests must not call `sleep()`", [
    ["ignored", add("src/a.test.ts", "sleep(1);")],
    ["unknown", ts("sleep(1);")],
  ]);
  table("Reducers must not call `fetch()`", [["unknown", ts("fetch(a);")]]);
  table("Try to avoid `eval`", [["unknown", ts("eval(a);")]]);
  for (const rule of [
    "Cover new code with tests",
    "New code must be tested",
    "Make sure you add relevant tests",
  ])
    table(rule, [
      ["followed", CODE, TEST],
      ["ignored", CODE],
    ]);
  table("Try to add tests", [["unknown", CODE]]);
  table("Keep the changelog up to date", [["followed", CODE, add("CHANGELOG.md", "a")]]);
  table("Leave `vendor/` alone", [["ignored", edit("vendor/a.go", "a", "b")]]);
  table("Fixtures live in `data/`", [["followed", add("data/a.json", "1")]]);
  table("Lint: `pnpm run lint`", [
    ["followed", CODE, EDIT, "pnpm lint"],
    ["unknown", CODE, EDIT, "git commit -m a"],
  ]);
});

describe("names", () => {
  table("Use snake_case for functions and variables", [
    ["followed", py("def add_tax(): pass")],
    ["ignored", py("def addTax(): pass")],
    ["ignored", py("taxRate = 1")],
    ["unknown", py("def add(): pass")],
    ["unknown", py("MAX_RATE = 1")],
    ["unknown", ts("const taxRate = 1;")],
    ["unknown", py("class A(B):\n    def setUp(self): pass")],
    ["unknown", edit("app/a.py", "def addTax(): pass", "def addTax(rate): pass")],
  ]);
  table("Classes: `PascalCase`", [
    ["followed", ts("class TaxRate {}")],
    ["ignored", ts("class tax_rate {}")],
  ]);
  table("File names are kebab-case", [
    ["followed", add("src/tax-rate.ts", "f();")],
    ["ignored", add("src/taxRate.ts", "f();")],
    ["unknown", edit("src/taxRate.ts", "f();", "g();")],
  ]);
  table("Use kebab-case for CSS classes", [["unmeasurable", ts("class taxRate {}")]]);
  table("Name test files `*_test.py`", [
    ["followed", add("tests/tax_test.py", "a = 1")],
    ["ignored", add("tests/test_tax.py", "a = 1")],
    ["unknown", add("tests/conftest.py", "a = 1"), TEST],
  ]);
});

describe("layout", () => {
  table("Use single quotes", [
    ["followed", ts("f('a');")],
    ["ignored", ts('f("a");')],
    ["unknown", ts('f("it\'s"); // "a"')],
    ["unknown", py('def f():\n    """A."""')],
    ["unknown", edit("src/a.ts", 'f("a");', 'g("a");')],
  ]);
  table("Use double quotes", [
    ["unknown", py("a = f\"{b['c']}\"")],
    ["unknown", add("tests/samples/odd.py", "a = 'b'")],
    ["unknown", edit("src/a.ts", "f('a');", "f('a');\nf('b');")],
  ]);
  table("No semicolons", [
    ["followed", ts("f()")],
    ["ignored", ts("f();")],
  ]);
  table("Use tabs, not spaces", [
    ["followed", ts("if (a) {\n\tf();\n}")],
    ["ignored", ts("if (a) {\n  f();\n}")],
    ["unknown", ts("f(`\n  g();\n`);")],
  ]);
  table("Indent with 2 spaces", [
    ["followed", ts("if (a) {\n  f();\n}")],
    ["ignored", ts("if (a) {\n\tf();\n}")],
    ["unknown", ts("if (a) {\n    f();\n}")],
  ]);
  table("Comments must start with a capital letter and end with a period", [
    ["followed", go("// Reset drops\n// all series.\nfunc Reset() {}")],
    ["followed", go("// reset drops all.\nfunc reset() {}")],
    ["ignored", go("// Drops all\nfunc reset() {}")],
    ["unknown", go("//go:embed a.txt\nvar a string")],
  ]);
  table("Keep functions under 3 lines", [
    ["followed", ts("function f() {}")],
    ["ignored", ts("function f() {\n  a();\n  b();\n}")],
  ]);
});

describe("dependencies", () => {
  const manifest = (dependencies) => JSON.stringify({ dependencies }, null, 2);
  const added = edit("package.json", manifest({ a: "1" }), manifest({ a: "1", b: "1" }));
  table("Do not add new dependencies", [
    ["ignored", added],
    ["ignored", edit("go.mod", "module a", "module a\nrequire b.example/b v1.0.0")],
    ["ignored", edit("Cargo.toml", "[dependencies]", '[dependencies]\nb = "1"')],
    ["ignored", edit("Cargo.toml", "[package]", '[package]\n[dependencies.b]\nversion = "1"')],
    ["unknown", edit("Cargo.toml", '[dependencies.b]\nversion = "1"', '[dependencies.b]\nversion = "2"')],
    ["ignored", edit("requirements.txt", "a==1", "a==1\nb>=2")],
    ["unknown", edit("package.json", manifest({ a: "1" }), manifest({ a: "2", b: "workspace:*" }))],
  ]);
  table("Do not add dependencies without asking", [["unknown", added]]);
});
