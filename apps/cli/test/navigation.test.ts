import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { firstread, json } from "./support.js";

const root = makeFolder({
  "base.py":
    "class Base:\n    @cached\n    def total(\n        self,\n        rate: int = 1,\n    ) -> int:\n        def inner(): pass\n        return rate\n",
  "cart.py":
    'from base import Base\nclass Cart(Base):\n    def pay(self):\n        return self.total()\nKEY = os.environ["SHOP_KEY"]\n',
  "notes.md": "The total is rounded.\n",
  "vendor/lib.py": "total = 1\n",
});

describe("references", () => {
  it("gives the total, pages, and marks what matched by name alone", () => {
    const { total, references, diagnostics } = json(root, ["references", "Cart::total", "--snippets"]);
    expect(references).toMatchObject([
      { path: "base.py", line: 3, kind: "definition", resolved: true },
      { path: "cart.py", line: 4, kind: "call", resolved: true, snippet: "return self.total()" },
      { path: "notes.md", line: 1, kind: "text", resolved: false },
    ]);
    expect([total, diagnostics]).toMatchObject([
      3,
      [{ code: "files_not_searched", paths: ["vendor/lib.py"] }],
    ]);
    const page = firstread(root, ["references", "total", "--limit", "1", "--offset", "1"]).stdout;
    expect(page).toContain("These are 2 to 2. For more, use the offset 2.");
    expect(page).toContain("cart.py:4");
  });

  it("finds a name that nothing defines, also through related", () => {
    for (const command of ["references", "related"])
      expect(json(root, [command, "SHOP_KEY"]).references).toMatchObject([
        { path: "cart.py", line: 5, kind: "string" },
      ]);
  });

  it("offers the right spelling, and refuses a bad page", () => {
    expect(firstread(root, ["references", "totla"]).stderr).toContain("Did you mean total?");
    for (const offset of ["x", "9"]) {
      const { status, stderr } = firstread(root, ["references", "total", "--offset", offset]);
      expect([status, stderr]).toEqual([2, expect.stringContaining("offset")]);
    }
  });
});

it.each(["Cart::total", "Cart#total", "Cart.total"])(
  "search resolves %s to the inherited method",
  (query) => {
    expect(json(root, ["search", query, "--snippets"]).symbols[0]).toMatchObject({
      name: "Base.total",
      score: 1,
      snippet: "def total(",
    });
  },
);

it("search shows the line that matched, not the start of its definition", () => {
  expect(firstread(root, ["search", "return rate"]).stdout).toMatch(/base\.py:8.*\n +return rate/);
  expect(json(root, ["search", "return rate", "--snippets"]).files[0]).toMatchObject({
    path: "base.py",
    line: 8,
    snippet: "return rate",
  });
});

it("outline gives signatures, also through related, and refuses a folder", () => {
  const { symbols } = json(root, ["outline", "base.py"]);
  expect(symbols).toMatchObject([
    { name: "Base", signature: "class Base" },
    { name: "Base.total", startLine: 2, endLine: 8, signature: "def total(self, rate: int = 1) -> int" },
  ]);
  expect(json(root, ["related", "base.py"]).outline).toEqual(symbols);
  expect(firstread(root, ["outline", "."]).status).toBe(2);
});

it("overview stays short however many routes there are, and counts the rest", () => {
  const pages = Array.from({ length: 200 }, (_, n) => [
    `app/area${n}/${"section/".repeat(12)}page.tsx`,
    `// ${n}`,
  ]);
  const summary = json(makeFolder(Object.fromEntries(pages)), ["overview"]);
  expect(summary.routes.length + summary.omitted.routes).toBe(200);
  expect(JSON.stringify(summary, null, 2).length).toBeLessThanOrEqual(4600);
});
