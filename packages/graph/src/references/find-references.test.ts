import fc from "fast-check";
import { expect, test } from "vitest";
import { link } from "../../test/fixture.js";
import { findReferences } from "../index.js";

/** The uses of the name as `file` defines it, or of every definition. */
async function usesOf(texts: Record<string, string>, name: string, file?: string) {
  const { tree, graph, id, path } = await link(texts);
  const definitions =
    file === undefined
      ? undefined
      : [
          {
            file: id(file),
            symbol: tree.facts(id(file)).symbols.findIndex((symbol) => symbol.name === name),
          },
        ];
  return findReferences(tree, graph, name, { definitions }).map(
    (use) => `${path(use.file)}:${use.line} ${use.kind} ${use.match}`,
  );
}

test("tells the kinds of use apart, and follows aliases and re-exports", async () => {
  const texts = {
    "README.md": "Call listOrders.",
    "a.js": "export function listOrders() {}",
    "index.js": 'export { listOrders as list } from "./a.js";',
    "routes.js": `import {
  listOrders,
} from "./a.js";
router.get("/orders", listOrders);
// listOrders is slow
log("listOrders");
function other(listOrders) { return listOrders(); }
const table = { listOrders: 1 };`,
    "use.js": 'import { list } from "./index.js";\nlist();',
    "Tag.vue": '<script setup>\nimport { listOrders } from "./a.js";\n</script>\n<p>{{ listOrders(1) }}</p>',
  };
  expect(await usesOf(texts, "listOrders", "a.js")).toEqual([
    "README.md:1 text name",
    "Tag.vue:2 import resolved",
    "Tag.vue:4 call resolved",
    "a.js:1 definition resolved",
    "index.js:1 import resolved",
    "routes.js:2 import resolved",
    "routes.js:4 type resolved",
    "routes.js:5 comment name",
    "routes.js:6 string name",
    "routes.js:7 call name",
    "routes.js:8 value name",
    "use.js:1 import resolved",
    "use.js:2 call resolved",
  ]);
});

test("a call through an interface reaches its implementation, and no namesake", async () => {
  const texts = {
    "Battery.java": "class Battery { void charge() {} }",
    "CardGateway.java": "class CardGateway implements Gateway { public void charge() {} }",
    "Checkout.java": "class Checkout {\n  private Gateway payments;\n  void pay() { payments.charge(); }\n}",
    "Gateway.java": "interface Gateway { void charge(); }",
  };
  expect(await usesOf(texts, "charge", "CardGateway.java")).toContain("Checkout.java:3 call resolved");
  expect(await usesOf(texts, "charge", "Battery.java")).toContain("Checkout.java:3 call other");
});

test.each([
  [
    "C#'s extension method",
    "ToSlug",
    "likely",
    "T.cs",
    "namespace Blog.Text; public static class T { public static string ToSlug(this string text) => text; }",
    "P.cs",
    "using Blog.Text;\nclass P { void A() { title.ToSlug(); } }",
  ],
  [
    "a Go function of the package",
    "list",
    "resolved",
    "a.go",
    "package a\nfunc list() {}",
    "b.go",
    "package a\nvar h = wrap(list)",
  ],
  [
    "a Rails action",
    "approve",
    "resolved",
    "app/controllers/refunds_controller.rb",
    "class RefundsController\n def approve\n end\nend",
    "config/routes.rb",
    'routes.draw do\n post "/x", to: "refunds#approve"\nend',
  ],
  [
    "an action that a resource implies",
    "index",
    "resolved",
    "app/controllers/refunds_controller.rb",
    "class RefundsController\n def index\n end\nend",
    "config/routes.rb",
    "routes.draw do\n resources :refunds\nend",
  ],
  [
    "an Elixir function",
    "reserve",
    "resolved",
    "s.ex",
    "defmodule Depot.Stock do\n def reserve(n), do: n\nend",
    "o.ex",
    "alias Depot.Stock\nStock.reserve(1)",
  ],
  [
    "a Dart function",
    "cook",
    "resolved",
    "a.dart",
    "void cook() {}",
    "b.dart",
    "import 'a.dart';\nvoid f() { cook(); }",
  ],
  ["a Swift function", "cook", "resolved", "a.swift", "func cook() {}", "b.swift", "\nfunc f() { cook() }"],
  [
    "a Lua function",
    "cook",
    "resolved",
    "a.lua",
    "local M = {}\nfunction M.cook() end\nreturn M",
    "b.lua",
    'local a = require("a")\na.cook()',
  ],
  [
    "a Zig function",
    "cook",
    "resolved",
    "a.zig",
    "pub fn cook() void {}",
    "b.zig",
    'const a = @import("a.zig");\nfn f() void { a.cook(); }',
  ],
  ["a shell function", "cook", "resolved", "a.sh", "cook() { :; }", "b.sh", "source a.sh\ncook now"],
  [
    "a Terraform variable",
    "zone",
    "resolved",
    "a.tf",
    'variable "zone" {}',
    "b.tf",
    "locals {\n z = var.zone\n}",
  ],
  [
    "a class of a stylesheet",
    "btn-wide",
    "resolved",
    "a.css",
    ".btn-wide { top: 0 }",
    "b.html",
    '\n<a class="btn btn-wide">',
  ],
])("finds the use of %s", async (_, name, match, home, definition, user, use) => {
  const uses = await usesOf({ [home]: definition, [user]: use }, name, home);
  expect(uses.filter((each) => each.startsWith(`${user}:2 `) && each.endsWith(match))).toHaveLength(1);
});

test("never finds fewer lines than a whole-word search", async () => {
  const token = fc.constantFrom(
    "cart",
    "carts",
    "_cart",
    "$cart",
    ".",
    '"',
    "`",
    "//",
    "#",
    "/*",
    "(",
    "def ",
    " ",
    "\n",
  );
  const path = fc.constantFrom("a.py", "a.ts", "a.go", "a.html", "a.css", "a.md");
  const property = fc.asyncProperty(
    path,
    fc.array(token, { maxLength: 30, size: "max" }),
    async (file, tokens) => {
      const text = tokens.join("");
      const lines = (await usesOf({ [file]: text }, "cart")).map((use) => Number(/:(\d+)/.exec(use)[1]));
      const grepped = text.split("\n").flatMap((line, at) => (/\bcart\b/.test(line) ? at + 1 : []));
      expect(lines).toEqual(expect.arrayContaining(grepped));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a field, another package's function and a local variable are not the definition of their name", async () => {
  const go = {
    "errors.go": "package a\nfunc New() {}",
    "b.go":
      'package a\nimport "errors"\ntype T struct {\n  New bool\n}\nvar e = errors.New("x")\nvar f = New()',
  };
  expect((await usesOf(go, "New", "errors.go")).filter((use) => use.startsWith("b.go"))).toEqual([
    "b.go:4 value name",
    "b.go:6 call name",
    "b.go:7 call resolved",
  ]);
  const script = { "a.js": "export function stream() {\n  const stream = open();\n  return stream;\n}" };
  expect((await usesOf(script, "stream", "a.js")).at(-1)).toBe("a.js:3 value name");
});

test("a constructor is used where its class is constructed", async () => {
  const texts = { "a.js": "class Cart {\n  constructor() {}\n}\nnew Cart();\nlet type = Cart;" };
  expect(await usesOf(texts, "constructor", "a.js")).toEqual([
    "a.js:2 definition resolved",
    "a.js:4 call resolved",
  ]);
});

test("follows a name that is exported under another", async () => {
  const texts = {
    "a.ts": "class App {}\nexport { App as Base };",
    "b.ts": 'import { Base } from "./a";\nlet app: Base;',
  };
  expect(await usesOf(texts, "App", "a.ts")).toContain("b.ts:2 type resolved");
});
