import { PARSED_LANGUAGES } from "@firstread/contracts";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Parser } from "web-tree-sitter";
import { extractFacts, loadExtractor } from "./index.js";

afterEach(() => vi.restoreAllMocks());

const names = async (text: string, language: string) =>
  (await extractFacts(text, language))?.symbols.map(({ name }) => name);

test("a language without a parser has no facts", async () => {
  expect(await extractFacts("# Title", "markdown")).toBeUndefined();
  expect(await loadExtractor("constructor")).toBeUndefined();
});

test.each(PARSED_LANGUAGES)("an empty %s file has empty facts", async (language) => {
  const empty = { symbols: [], imports: [], references: [], testCases: [], hasSyntaxErrors: false };
  expect(await extractFacts("", language)).toEqual(empty);
});

test("the synchronous extractor picks the same dialect", async () => {
  const header = "namespace a { class B { void c() {} }; }";
  expect((await loadExtractor("c"))?.(header)).toEqual(await extractFacts(header, "cpp"));
});

test("a time-out costs only its file", async () => {
  const slow = extractFacts("def a(): pass\n".repeat(20_000), "python", { timeoutMs: 0 });
  await expect(slow).rejects.toMatchObject({ code: "parse_timeout" });
  expect(await names("def b(): pass", "python")).toEqual(["b"]);
});

test("a time-out also stops the patterns, which would here take minutes", async () => {
  const slow = extractFacts("{".repeat(2 << 20), "svelte", { timeoutMs: 50 });
  await expect(slow).rejects.toMatchObject({ code: "parse_timeout" });
});

test.each([
  ["scala", `val x = f(${"1, ".repeat(30_000)}1)`],
  ["elixir", `x = 1${"\n    ".repeat(30_000)}y = 2`],
])(
  "%s that the grammar would read over and over is refused, whatever time is left",
  async (language, text) => {
    await expect(extractFacts(text, language, { timeoutMs: Infinity })).rejects.toThrow(/long line or gap/);
    expect(await extractFacts("x = 1", language)).toBeDefined();
  },
);

test.each([
  ["in a function", "def a():\n    x = 1\n", "    # x = 2\n", "    return x\n"],
  ["with blank lines and quotes", "def a(): pass\n", '# """\n\n# it\'s\n', "x = 1\n"],
  ["in a string that ends among them", 'def a():\n    """\n#\n# end """\n', "# a note\n", "    pass\n"],
])("20,000 Python comments %s cost no definition", async (_, before, comment, after) => {
  const text = `${before}${comment.repeat(20_000)}${after}def last(): pass`;
  const facts = await extractFacts(text, "python");
  expect(facts.hasSyntaxErrors).toBe(false);
  expect(facts.symbols.filter(({ kind }) => kind === "function")).toMatchObject([
    { name: "a", startLine: 1 },
    { name: "last", endLine: text.split("\n").length },
  ]);
});

test("patterns that are stopped and given more time find each fact once", async () => {
  const text = "<p>{{ total(cart) }}</p>\n".repeat(5000);
  const extendTime = vi.fn(() => 100_000);
  expect(await extractFacts(text, "html", { timeoutMs: 2, extendTime })).toEqual(
    await extractFacts(text, "html"),
  );
  expect(extendTime).toHaveBeenCalled();
});

test("styles that nest beyond measure keep their outer rules", async () => {
  const text = `.a{${"&-b{".repeat(100_000)}${"}".repeat(100_001)}\n.last{}`;
  expect(await names(text, "css")).toHaveLength(33);
});

test.each([
  ["svelte", "", "{#snippet mN()}\n"],
  ["translations", "<resources>\n", '<string name="aN"/>\n'],
])("a megabyte of %s definitions with no closing tag keeps them all", async (language, head, line) => {
  const lines = Array.from({ length: 50_000 }, (_, n) => line.replace("N", n));
  expect(await names(head + lines.join(""), language)).toHaveLength(50_000);
});

test("a grammar that returns to the start of each short line is not refused", async () => {
  const text = "class A(n: Int) {\n  def b(): Int = c(n, 1, 2)\n}\n".repeat(4000);
  expect(await names(text, "scala")).toHaveLength(8000);
});

test("a large file keeps its symbols", async () => {
  const text = Array.from(
    { length: 8000 },
    (_, n) => `export function f${n}(a: number) { return a + 1; }\n`,
  ).join("");
  expect(await names(text, "typescript")).toHaveLength(8000);
});

test.each([
  ["javascript", `x = ${"[".repeat(20_000)}${"]".repeat(20_000)};\nfunction last() {}`],
  ["javascript", `${"function f() {".repeat(5000)}${"}".repeat(5000)}\nfunction last() {}`],
  ["python", `x = a${".b()".repeat(10_000)}\ndef last(): pass`],
  ["rust", `use ${"a::{".repeat(2000)}b${"}".repeat(2000)};\nfn last() {}`],
  ["c", `int ${"*".repeat(10_000)}p;\nvoid last(void) {}`],
])("deep nesting in %s does not overflow the stack", async (language, text) => {
  expect((await names(text, language))?.at(-1)).toBe("last");
});

test.each(PARSED_LANGUAGES)("any %s text gives ordered facts within its lines", async (language) => {
  const words =
    'class def fn func function end import use #if #else <?php <script> A b é ( ) { } [ ] : ; = . " // /*';
  const token = fc.constantFrom(...words.split(" "), "\n", "\n  ");
  const property = fc.asyncProperty(fc.array(token, { maxLength: 40, size: "max" }), async (tokens) => {
    const text = tokens.join(" ");
    const { symbols = [], references = [] } = (await extractFacts(text, language)) ?? {};
    const lineCount = text.split("\n").length;
    for (const lines of [
      symbols.map(({ startLine }) => startLine),
      references.map(({ line }) => line),
      ...symbols.map(({ startLine, endLine }) => [startLine, endLine]),
    ]) {
      const bounded = [1, ...lines, lineCount];
      expect(bounded).toEqual(bounded.toSorted((a, b) => a - b));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

// Last, because it replaces the runtime that the other tests share.
test("after a crash the next file gets a fresh runtime", async () => {
  vi.spyOn(Parser.prototype, "parse").mockImplementation(() => {
    throw new Error("memory access out of bounds");
  });
  await expect(extractFacts("def a(): pass", "python")).rejects.toMatchObject({ code: "parser_crashed" });
  expect(await names("def b(): pass", "python")).toEqual(["b"]);
});
