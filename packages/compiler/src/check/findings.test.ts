import { commit, git, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { openRepo } from "../index.js";

async function checked(root, options) {
  const repo = openRepo(root);
  const { findings, diagnostics } = await repo.check(options).finally(() => repo.close());
  expect(diagnostics).toEqual([]);
  return findings.map(({ certainty, kind, path, line, otherLines = [], subject, expectedIn }) =>
    `${certainty} ${kind} ${path}:${[line, ...otherLines]} ${kind === "rule" ? "" : subject}${expectedIn ? ` > ${expectedIn}` : ""}`.trim(),
  );
}

/** An edit is a file's new text, null to delete it, or a pair of a piece and what replaces it. */
function after(files, edits) {
  const root = makeRepo(files);
  const texts = Object.entries(edits).map(([path, edit]) => [
    path,
    Array.isArray(edit) ? files[path].replace(...edit) : edit,
  ]);
  writeFiles(root, Object.fromEntries(texts));
  return root;
}

function table(files, rows) {
  it.each(rows)("%s", async (_, edits, expected) => {
    expect(await checked(after(files, edits))).toEqual(expected);
  });
}

const SHOP = {
  "src/tax.ts": "export function addTax(net: number) {\n  return net * 1.2;\n}\n",
  "src/cart.ts": 'import { addTax } from "./tax.js";\n\nexport const cartTotal = () => addTax(1);\n',
  "src/main.ts": 'import { cartTotal } from "./cart.js";\n// Uses addTax in the end.\ncartTotal();\n',
};

describe("TypeScript", () => {
  table(SHOP, [
    [
      "a renamed function",
      { "src/tax.ts": ["addTax", "withTax"] },
      ["certain reference src/cart.ts:3 addTax"],
    ],
    ["a whole rename", { "src/tax.ts": ["addTax", "withTax"], "src/cart.ts": [/addTax/g, "withTax"] }, []],
    [
      "a function that moved behind a re-export",
      { "src/tax.ts": 'export * from "./vat.js";\n', "src/vat.ts": SHOP["src/tax.ts"] },
      [],
    ],
    [
      "a moved file",
      { "src/tax.ts": null, "lib/tax.ts": SHOP["src/tax.ts"] },
      ["certain reference src/cart.ts:1 src/tax.ts"],
    ],
    ["a file that became a folder", { "src/tax.ts": null, "src/tax/index.ts": SHOP["src/tax.ts"] }, []],
    [
      "a new required parameter",
      { "src/tax.ts": ["number", "number, rates: Map<string, number>"] },
      ["certain reference src/cart.ts:3 addTax()"],
    ],
    ["a new optional parameter", { "src/tax.ts": ["number", "number, rate = 1"] }, []],
    [
      "an import of a missing name",
      { "src/main.ts": ["{ cartTotal }", "{ cartTotal, cartSize }"] },
      ["certain reference src/main.ts:1 cartSize > src/cart.ts"],
    ],
    [
      "an import of a missing file",
      { "src/main.ts": ["\n", '\nimport "./banner.js";\n'] },
      ["likely reference src/main.ts:2 ./banner.js > src/banner.ts"],
    ],
  ]);
  table({ ...SHOP, "src/old.ts": 'import { gone } from "./tax.js";\n' }, [
    [
      "an import from a file with quotes in an expression",
      {
        "src/mark.ts": "const mark = /`/;\nexport const markIn = (a) => mark.test(`a`);\n",
        "src/old.ts": [/$/, 'import { markIn } from "./mark.js";\n'],
      },
      [],
    ],
    ["what was broken before", { "src/old.ts": [";\n", ";\ngone();\n"] }, []],
  ]);
  table(
    {
      "ui/Badge.tsx":
        "interface BadgeProps {\n  label: string;\n}\nexport function Badge({ label }: BadgeProps) {\n  return <b>{label}</b>;\n}\n",
      "ui/Page.tsx": 'import { Badge } from "./Badge";\nexport const Page = () => <Badge label="a" />;\n',
    },
    [
      [
        "a prop that a component lacks",
        { "ui/Page.tsx": [" />", " isUrgent />"] },
        ["likely reference ui/Page.tsx:2 isUrgent > ui/Badge.tsx"],
      ],
      [
        "a prop that nothing passes",
        {
          "ui/Badge.tsx": [
            /string;([\s\S]*){ label }/,
            "string;\n  isUrgent?: boolean;$1{ label, isUrgent }",
          ],
        },
        ["likely unused ui/Badge.tsx:3 isUrgent > ui/Page.tsx"],
      ],
    ],
  );
});

describe("Django", () => {
  const fields = ["title", "due_date", "owner_name"];
  table(
    {
      "shop/__init__.py": "",
      "shop/models.py": `from django.db import models\n\nclass Order(models.Model):\n${fields.map((name) => `    ${name} = models.TextField()\n`).join("")}\n    def grand_total(self):\n        return 1\n`,
      "shop/migrations/0001_initial.py": "operations = []\n",
      "shop/serializers.py": `class OrderSerializer(Base):\n    class Meta:\n        fields = ${JSON.stringify(fields)}\n`,
      "shop/urls.py":
        'from django.urls import path\nfrom . import views\n\nurlpatterns = [path("orders/", views.order_list, name="order-list")]\n',
      "shop/views.py": 'def order_list(request):\n    return render(request, "shop/orders.html")\n',
      "shop/templates/shop/orders.html": "<a href=\"{% url 'order-list' %}\">\n{{ order.grand_total }}</a>\n",
    },
    [
      [
        "a method that a template calls",
        { "shop/models.py": [/\n {4}def grand[\s\S]*/, ""] },
        ["likely reference shop/templates/shop/orders.html:2 grand_total"],
      ],
      [
        "a renamed route",
        { "shop/urls.py": ["order-list", "orders"] },
        ["certain reference shop/templates/shop/orders.html:1 order-list"],
      ],
      [
        "a deleted template",
        { "shop/templates/shop/orders.html": null },
        ["certain reference shop/views.py:2 shop/orders.html"],
      ],
      [
        "a new field",
        { "shop/models.py": ["    owner_name", "    paid_at = models.DateField()\n    owner_name"] },
        [
          "likely companion shop/models.py:6 shop/migrations/ > shop/migrations/",
          "likely sibling shop/serializers.py:3 paid_at",
          "likely unused shop/models.py:6 paid_at > shop/serializers.py",
        ],
      ],
    ],
  );
});

describe("other languages", () => {
  table(
    {
      "go.mod": "module example.com/shop\n",
      "tax/tax.go": "package tax\n\nfunc AddTax(net int) int { return net }\n",
      "main.go": 'package main\n\nimport "example.com/shop/tax"\n\nfunc main() { tax.AddTax(1) }\n',
    },
    [
      [
        "a Go function that is gone",
        { "tax/tax.go": "package tax\n" },
        ["certain reference main.go:5 AddTax"],
      ],
      [
        "one that moved within its package",
        {
          "tax/tax.go": "package tax\n",
          "tax/add.go": "package tax\n\nfunc AddTax(net int) int { return net }\n",
        },
        [],
      ],
    ],
  );
  table(
    {
      "config/locales/en.yml": "en:\n  orders:\n    index:\n      title: Orders\n      empty: None\n",
      "app/views/orders/index.html.erb": '<%= t(".title") %>\n<%= t(".empty") %>\n',
    },
    [
      [
        "a translation that is gone",
        { "config/locales/en.yml": [/ +empty.*\n/, ""] },
        ["certain reference app/views/orders/index.html.erb:2 orders.index.empty"],
      ],
      [
        "one that is missing",
        { "app/views/orders/index.html.erb": [/$/, '<%= t(".footer") %>\n'] },
        ["likely reference app/views/orders/index.html.erb:3 orders.index.footer > config/locales/en.yml"],
      ],
    ],
  );
  table(
    { "package.json": '{ "version": "1", "dependencies": { "a": "1" } }\n', "pnpm-lock.yaml": "a: 1\n" },
    [
      [
        "a dependency without its lock file",
        { "package.json": ['"a": "1"', '"a": "2"'] },
        ["likely companion package.json:1 pnpm-lock.yaml > pnpm-lock.yaml"],
      ],
      ["one with it", { "package.json": ['"a": "1"', '"a": "2"'], "pnpm-lock.yaml": "a: 2\n" }, []],
      ["a manifest's other fields", { "package.json": ['"1"', '"2"'] }, []],
    ],
  );
});

describe("which change", () => {
  const RULED = {
    ...SHOP,
    "AGENTS.md": "- Never use `eval`.\n- Never edit `config/local.json`.\n",
    "config/local.json": "{}\n",
  };

  it("is what is staged, as it is staged", async () => {
    const root = after(SHOP, {
      "src/tax.ts": ["number", "number, rate: number"],
      "src/cart.ts": ["(1)", "(1, 2)"],
    });
    git(root, "add", "src/tax.ts");
    expect(await checked(root)).toEqual([]);
    expect(await checked(root, { staged: true })).toEqual(["certain reference src/cart.ts:3 addTax()"]);
  });

  it("is a branch against its base", async () => {
    const root = makeRepo(RULED);
    git(root, "checkout", "--quiet", "-b", "feature");
    commit(root, "Evaluate", { "src/run.js": "eval(a);\n" });
    expect(await checked(root)).toEqual([]);
    expect(await checked(root, { base: "main" })).toEqual(["certain rule src/run.js:1"]);
  });

  it("leaves out what an unfinished merge brings in", async () => {
    const root = makeRepo({ ...RULED, "a.js": "a();\n" });
    git(root, "checkout", "--quiet", "-b", "theirs");
    commit(root, "Theirs", { "other.js": "eval('1');\n", "a.js": "eval(b);\n" });
    git(root, "checkout", "--quiet", "main");
    commit(root, "Ours", { "a.js": "c();\n" });
    expect(() => git(root, "merge", "theirs")).toThrow();
    writeFiles(root, { "a.js": "c();\neval(b);\n" });
    expect(await checked(root)).toEqual([]);
    writeFiles(root, { "a.js": "c();\neval(b);\neval(d);\n" });
    expect(await checked(root)).toEqual(["certain rule a.js:3"]);
  });

  it.each(["--assume-unchanged", "--skip-worktree"])("leaves out a file marked %s", async (mark) => {
    const root = after(RULED, { "config/local.json": "[]\n" });
    expect(await checked(root)).toEqual(["certain rule config/local.json:1"]);
    git(root, "update-index", mark, "config/local.json");
    expect(await checked(root)).toEqual([]);
  });
});

it("shows a changed generated file in the diff, in a review's plan and to a rule", async () => {
  const files = {
    ...SHOP,
    "api/a.pb.go": "package a\n",
    "api/b.pb.go": "package a\n",
    "AGENTS.md": "- Never edit `*.pb.go`.\n",
  };
  const root = after(files, { "api/a.pb.go": "package b\n" });
  const repo = openRepo(root);
  expect((await repo.currentDiff()).changes).toMatchObject([
    { path: "api/a.pb.go", status: "modified", role: "generated" },
  ]);
  expect((await repo.plan("Review my changes")).risks).toContainEqual({
    code: "generated_changed",
    message: expect.stringContaining("api/a.pb.go"),
  });
  await repo.close();
  expect(await checked(root)).toEqual(["certain rule api/a.pb.go:1"]);
});

describe("names that exist nowhere, and values that nothing reads", () => {
  table(
    {
      "src/auth.ts":
        "export function useAuth() {\n  return { userName: 1 };\n}\nexport function signOut() {}\nfunction readToken() {}\n",
      "src/labels.ts": 'export const labels = {\n  saveDraft: "a",\n  sendMail: "b",\n};\n',
      "src/page.ts":
        'import { useAuth, signOut } from "./auth";\nimport { labels } from "./labels";\nconst { userName } = useAuth();\nshow(labels.saveDraft, labels.sendMail, signOut);\n',
    },
    [
      [
        "a result that a hook lacks",
        { "src/page.ts": ["userName", "userName, userRole"] },
        ["likely reference src/page.ts:3 userRole > src/auth.ts"],
      ],
      [
        "a member that an object lacks",
        { "src/page.ts": [/$/, "show(labels.play);\n"] },
        ["likely reference src/page.ts:5 play > src/labels.ts"],
      ],
      ["a library's member", { "src/page.ts": [/$/, "window.requestIdleCallback(show);\n"] }, []],
      [
        "a key that nothing reads",
        { "src/labels.ts": ["};", '  dropDraft: "c",\n};'] },
        ["likely unused src/labels.ts:4 dropDraft > src/page.ts"],
      ],
      [
        "an import of what is not exported",
        { "src/page.ts": ["signOut }", "signOut, readToken }"] },
        ["certain reference src/page.ts:1 readToken > src/auth.ts"],
      ],
      [
        "an export that is taken back",
        { "src/auth.ts": ["export function signOut", "function signOut"] },
        ["certain reference src/page.ts:1 signOut"],
      ],
      [
        "a last use that is gone",
        { "src/page.ts": [/, signOut/g, ""] },
        ["likely unused src/auth.ts:4 signOut"],
      ],
    ],
  );
  table(
    {
      "a.go": 'package a\n\nconst path = "assets/{name}"\n',
      "b.go": 'package a\n\nvar other = "assets/{name}"\n',
    },
    [["a string that another file repeats", { "a.go": ["{name}", "{id}"] }, ["likely sibling b.go:3 a.go"]]],
  );
});

describe("Angular", () => {
  table(
    {
      "app/list.component.ts": "export class ListComponent {\n  reload() {}\n}\n",
      "app/list.component.html": '<b (click)="reload()"></b>\n',
    },
    [
      [
        "a handler that a component lacks",
        { "app/list.component.html": ["reload", "clearAll"] },
        ["likely reference app/list.component.html:1 clearAll > app/list.component.ts"],
      ],
      ["an input of a library's element", { "app/list.component.html": ["<b", '<b [ngbTooltip]="1"'] }, []],
    ],
  );
});

describe("names that are only spelled out", () => {
  const options = ["bulk_tag", "bulk_hide"].map((name) => `<option value="${name}">A</option>\n`).join("");
  const adding = ["</select>", '<option value="bulk_archive">A</option>\n</select>'];
  table(
    {
      "app/bar.html": `<select>\n${options}</select>\n`,
      "app/views.py": 'def act(name):\n    return name in ("bulk_tag", "bulk_hide")\n',
    },
    [
      [
        "an action that nothing handles",
        { "app/bar.html": adding },
        ["likely sibling app/bar.html:4 bulk_archive > app/views.py"],
      ],
      [
        "one that is handled",
        { "app/bar.html": adding, "app/views.py": ['"bulk_hide"', '"bulk_hide", "bulk_archive"'] },
        [],
      ],
    ],
  );
  table(
    {
      "app/models.py": "class Asset:\n    file_size = 0\n",
      "app/views.py": 'def show(asset):\n    return f"{asset.file_size}"\n',
    },
    [
      [
        "a member in an interpolation",
        { "app/views.py": ["}", "} {asset.download_name}"] },
        ["likely reference app/views.py:2 download_name > app/models.py"],
      ],
      ["the same words in a plain string", { "app/views.py": ["}", "} asset.download_name"] }, []],
    ],
  );
});

describe("a call that was swapped", () => {
  const call = (name) => `import lib\n\n${name} = lib.old_colors(1)\n`;
  const swap = ["old_colors", "new_colors"];
  table({ "a.py": call("bar"), "b.py": call("page") }, [
    ["in one of two files", { "a.py": swap }, ["likely sibling b.py:3 old_colors"]],
    ["in both", { "a.py": swap, "b.py": swap }, []],
  ]);
});

describe("a prop without a named type", () => {
  const adding = ["{ title }) {\n  return <p>", "{ title, isWide = true }) {\n  return <p hidden={isWide}>"];
  table(
    {
      "src/Card.tsx": "export function Card({ title }) {\n  return <p>{title}</p>;\n}\n",
      "src/Page.tsx": 'import { Card } from "./Card";\n\nexport const Page = () => <Card title="a" />;\n',
    },
    [
      [
        "that nothing passes",
        { "src/Card.tsx": adding },
        ["likely unused src/Card.tsx:1 isWide > src/Page.tsx"],
      ],
      ["that is passed", { "src/Card.tsx": adding, "src/Page.tsx": [" />", " isWide />"] }, []],
    ],
  );
});

describe("callers in templates", () => {
  const filters = "shop/templatetags/extras.py";
  const head = "from django import template\n\nregister = template.Library()\n\n";
  const page = "shop/templates/page.html";
  const mail = "shop/templates/mail.html";
  const renaming = [/hide_digits/g, "mask_digits"];
  table(
    {
      [filters]: `${head}@register.filter\ndef hide_digits(text, kept=2):\n    return text\n\n@register.simple_tag\ndef shop_title():\n    return "a"\n`,
      [page]: "{{ card|hide_digits }}\n",
      [mail]:
        "Known as {{ card|hide_digits }}\n{% shop_title %}\n{{ iban | hide_digits:4 }}\na|hide_digits\n",
    },
    [
      [
        "a renamed filter",
        { [filters]: renaming, [page]: renaming },
        [`likely reference ${mail}:1,3 hide_digits`],
      ],
      ["one renamed everywhere", { [filters]: renaming, [page]: renaming, [mail]: renaming }, []],
      [
        "one that keeps its name for templates",
        { [filters]: ["filter\ndef hide_digits", 'filter("hide_digits")\ndef mask_digits'] },
        [],
      ],
      ["one that a library may now supply", { [filters]: [/@register.filter[^@]*/, ""] }, []],
      [
        "one that is deleted with some of its uses",
        { [filters]: [/@register.filter[^@]*/, ""], [page]: "{{ card }}\n" },
        [`likely reference ${mail}:1,3 hide_digits`],
      ],
      [
        "a renamed tag",
        { [filters]: ["shop_title", "site_title"] },
        [`likely reference ${mail}:2 shop_title`],
      ],
    ],
  );

  const model = "app/models/book.rb";
  const helper = "app/helpers/books_helper.rb";
  const view = "app/views/books/show.html.erb";
  const method = [/(def |\.)short_title/g, "$1brief_title"];
  table(
    {
      [model]: "class Book\n  def short_title\n    1\n  end\nend\n",
      [helper]:
        "module BooksHelper\n  def heading(book)\n    short_title = book.short_title\n    short_title\n  end\n\n  def price_tag(price, unit = nil)\n    price\n  end\n\n  def cover_of(book, size: 1)\n    book\n  end\nend\n",
      [view]: [
        "<%= @book.short_title %>",
        '<b title="<%= price_tag(1) %>"><%= price_tag(2) %></b>',
        '<%= link_to price_tag("1, 2"), root_path %> price_tag(1, 2)',
        "<%# price_tag(1) %>",
        "<%= cover_of(@book, size: 2) %>",
        "<%= cover_of(@book, :size => 2) %>\n",
      ].join("\n"),
    },
    [
      [
        "a method whose name a local variable has too",
        { [model]: method, [helper]: method },
        [`likely reference ${view}:1 short_title`],
      ],
      ["that method renamed everywhere", { [model]: method, [helper]: method, [view]: method }, []],
      [
        "a new required argument",
        { [helper]: ["unit = nil", "unit"] },
        [`likely reference ${view}:2,3 price_tag()`],
      ],
      ["a parameter that no call passed", { [helper]: [", unit = nil", ""] }, []],
      ["keywords that became a hash", { [helper]: ["size: 1", "_options = {}"] }, []],
    ],
  );
  table(
    {
      "lib/shop/money.ex": "defmodule Shop.Money do\n  def price_tag(price) do\n    price\n  end\nend\n",
      "lib/shop/show.html.heex": "<b><%= Shop.Money.price_tag(@price) %></b>\n",
    },
    [
      [
        "a new argument in Elixir",
        { "lib/shop/money.ex": ["(price) do\n    price", "(price, unit) do\n    price * unit"] },
        ["likely reference lib/shop/show.html.heex:1 price_tag()"],
      ],
    ],
  );
});

describe("several broken uses in a file", () => {
  table({ ...SHOP, "src/cart.ts": `${SHOP["src/cart.ts"]}addTax(2);\naddTax(3) + addTax(4);\n` }, [
    [
      "of a function that is gone",
      { "src/tax.ts": "export {};\n" },
      ["certain reference src/cart.ts:3,4,5 addTax"],
    ],
    [
      "of one with a new parameter",
      { "src/tax.ts": ["number", "number, rate: number"] },
      ["certain reference src/cart.ts:3,4,5 addTax()"],
    ],
  ]);
});

describe("a template that is gone", () => {
  const [old, moved] = ["templates/shop/row_text.html", "templates/shop/line_text.html"];
  const files = {
    [old]: "<tr>\n<td>{{ name }}</td>\n<td>{{ price }}</td>\n</tr>\n",
    "templates/shop/list.html": '{% include "shop/row_text.html" %}\n',
    "shop/views.py": 'def row(request):\n    return render(request, "shop/row_text.html")\n',
  };
  const include = { "templates/shop/list.html": ["row_text", "line_text"] };

  it.each([
    ["renamed", { [moved]: files[old], ...include }, `moved to ${moved}. Use the new name.`],
    [
      "renamed and edited",
      { [moved]: files[old].replace("price", "cost"), ...include },
      `moved to ${moved}. Use the new name.`,
    ],
    [
      "deleted beside a new one",
      { [moved]: "<p>\n", ...include },
      "was deleted. Update this use, or restore it.",
    ],
  ])("is told once when it is %s", async (_, edits, fate) => {
    const repo = openRepo(after(files, { [old]: null, ...edits }));
    const { findings } = await repo.check().finally(() => repo.close());
    expect(findings.map(({ path, message }) => `${path} ${message}`)).toEqual([
      `shop/views.py Uses the template \`shop/row_text.html\`, which ${fate}`,
    ]);
  });
});

describe("names that modules pass on", () => {
  const tax = "export function addTax(net: number) {\n  return net;\n}\n";
  const user = (names, call, from = "./lib") => `import ${names} from "${from}";\n${call}(1);\n`;
  const renaming = { "lib/money/tax.ts": ["addTax", "withTax"] };
  const widening = ["number", "number, rate: number"];
  const barrels = {
    "lib/money/tax.ts": tax,
    "lib/money/fee.ts": 'export * from "..";\nexport const fee = 1;\n',
    "lib/money/index.ts": 'export * from "./fee";\nexport * from "./tax";\n',
    "lib/index.ts": 'export * from "./money";\n',
    "named.ts": user("{ addTax }", "addTax"),
    "renamed.ts": user("{ addTax as taxed }", "taxed"),
    "whole.ts": user("* as lib", "lib.addTax"),
    "foreign.ts": user("{ addTax }", "addTax", "taxes"),
  };
  const broken = ["named.ts:2", "renamed.ts:1", "whole.ts:2"].map((at) => `certain reference ${at} addTax`);
  table(barrels, [
    ["a rename behind two barrels", renaming, broken],
    [
      "a new parameter behind them",
      { "lib/money/tax.ts": widening },
      ["named.ts", "renamed.ts", "whole.ts"].map((path) => `certain reference ${path}:2 addTax()`),
    ],
    ["a move within a barrel", { "lib/money/tax.ts": "export {};\n", "lib/money/fee.ts": [/$/, tax] }, []],
    [
      "a move to a library that a barrel passes on",
      { "lib/money/tax.ts": "export {};\n", "lib/index.ts": [/$/, 'export * from "taxes";\n'] },
      [],
    ],
    [
      "an old name that a barrel keeps",
      { ...renaming, "lib/index.ts": [/$/, 'export { withTax as addTax } from "./money";\n'] },
      [],
    ],
    ["a barrel's lost line", { "lib/money/index.ts": [/.*tax.*\n/, ""] }, broken],
    [
      "a file deleted with its line",
      { "lib/money/tax.ts": null, "lib/money/index.ts": [/.*tax.*\n/, ""] },
      broken,
    ],
    [
      "a wildcard that is spelled out",
      { "lib/money/index.ts": ['* from "./tax', '{ addTax } from "./tax'] },
      [],
    ],
  ]);
  table(
    {
      "lib/tax.ts": `${tax}export default addTax;\n`,
      "lib/index.ts": 'export { addTax as taxed } from "./tax";\nexport * as taxes from "./tax";\n',
      "a.ts": user("{ taxed }", "taxed"),
      "b.ts": user("{ taxes }", "taxes.addTax"),
      "c.ts": user("addTax", "addTax", "./lib/tax"),
    },
    [
      [
        "a new parameter under other names",
        { "lib/tax.ts": widening },
        ["b.ts", "c.ts", "a.ts"].map((path) => `certain reference ${path}:2 addTax()`),
      ],
      [
        "a rename, which users of other names need not follow",
        { "lib/tax.ts": [/addTax/g, "withTax"] },
        ["certain reference b.ts:2 addTax", "certain reference lib/index.ts:1 addTax"],
      ],
      [
        "another name in the barrel",
        { "lib/index.ts": ["taxed", "gross"] },
        ["certain reference a.ts:2 taxed"],
      ],
    ],
  );

  it("has a finding for each of hundreds of users", async () => {
    const users = Array.from({ length: 230 }, (_, at) => [`page${at}.ts`, barrels["named.ts"]]);
    const root = after({ ...barrels, ...Object.fromEntries(users) }, renaming);
    expect(await checked(root)).toHaveLength(230 + broken.length);
  });

  const python = ["a.py:2", "b.py:2", "c.py:2"];
  table(
    {
      "shop/__init__.py": "from .tax import *\nfrom .fee import *\n",
      "shop/tax.py": "def add_tax(net):\n    return net\n",
      "shop/fee.py": "FEE = 1\n",
      "a.py": "from shop import add_tax\nadd_tax(1)\n",
      "b.py": "import shop\nshop.add_tax(1)\n",
      "c.py": "from shop import *\nadd_tax(1)\n",
      "d.py": "from shop import *\ndef run(add_tax):\n    add_tax(1)\n",
    },
    [
      [
        "a Python rename",
        { "shop/tax.py": ["add_", "with_"] },
        python.map((at) => `certain reference ${at} add_tax`),
      ],
      [
        "a Python parameter",
        { "shop/tax.py": ["(net", "(net, rate"] },
        [...python.map((at) => `certain reference ${at} add_tax()`), "likely reference d.py:3 add_tax()"],
      ],
      [
        "a Python move",
        { "shop/tax.py": "", "shop/fee.py": [/$/, "def add_tax(net):\n    return net\n"] },
        [],
      ],
    ],
  );

  const rust = ["shop/src/cart.rs:2", "shop/src/bill.rs:1", "shop/tests/all.rs:2"].sort();
  table(
    {
      "shop/Cargo.toml": '[package]\nname = "my-shop"\n',
      "shop/src/lib.rs": "mod bill;\nmod cart;\nmod money;\npub use money::*;\n",
      "shop/src/money/mod.rs": "mod tax;\npub use self::tax::*;\n",
      "shop/src/money/tax.rs": "pub fn add_tax(net: u8) -> u8 { net }\n",
      "shop/src/cart.rs": "use crate::add_tax;\nfn a() { add_tax(1); }\n",
      "shop/src/bill.rs": "fn a() { super::money::add_tax(1); }\n",
      "shop/tests/all.rs": "use my_shop::*;\nfn a() { add_tax(1); }\n",
    },
    [
      [
        "a Rust rename",
        { "shop/src/money/tax.rs": ["add_", "with_"] },
        rust.map((at) => `certain reference ${at} add_tax`),
      ],
      [
        "a Rust parameter",
        { "shop/src/money/tax.rs": ["u8", "u8, rate: u8"] },
        rust.map((at) => `certain reference ${at} add_tax()`),
      ],
      ["a Rust crate that takes over", { "shop/src/money/tax.rs": "pub use taxes::*;\n" }, []],
    ],
  );
  table(
    {
      "pubspec.yaml": "name: shop\n",
      "lib/shop.dart": "export 'src/tax.dart';\n",
      "lib/src/tax.dart": "int addTax(int net) => net;\n",
      "lib/cart.dart": "import 'package:shop/shop.dart';\nint a() => addTax(1);\n",
      "lib/page.dart": "import 'shop.dart' hide addTax;\nint a() => addTax(1);\n",
    },
    [
      [
        "a Dart rename",
        { "lib/src/tax.dart": ["addTax", "withTax"] },
        ["certain reference lib/cart.dart:2 addTax"],
      ],
      [
        "a Dart parameter",
        { "lib/src/tax.dart": ["int net", "int net, int rate"] },
        ["certain reference lib/cart.dart:2 addTax()", "likely reference lib/page.dart:2 addTax()"],
      ],
    ],
  );
});

describe("a name that another file has too", () => {
  const tax = "int addTax(int net) => net;\n";
  const shop = `import 'base.dart';\npart 'cart.dart';\n${tax}`;
  table(
    {
      "lib/shop.dart": shop,
      "lib/base.dart": "class Base {\n}\n",
      "lib/cart.dart": "part of 'shop.dart';\nint a() => addTax(1);\n",
      "lib/page.dart":
        "import 'shop.dart';\nimport 'base.dart';\nclass Page extends Base {\n  int a() => addTax(1);\n}\n",
      "tax.js": "export function addVat() {}\n",
      "tax.d.ts": "export function addVat(): void;\n",
      "cart.js": 'import { addVat } from "./tax.js";\n',
    },
    [
      ["a Dart library's import", { "lib/shop.dart": [tax, ""], "lib/base.dart": [/$/, tax] }, []],
      [
        "a Dart base class",
        {
          "lib/shop.dart": [tax, ""],
          "lib/base.dart": ["}", `  ${tax}}`],
          "lib/cart.dart": ["addTax(1)", "1"],
        },
        [],
      ],
      ["a script's declaration file", { "tax.js": "export {};\n" }, ["certain reference cart.js:1 addVat"]],
    ],
  );
});

describe("a Go call whose only argument is a call", () => {
  const widening = { "tax.go": ["net int", "net, rate int"] };
  table(
    {
      "tax.go": "package a\n\nfunc Add(net int) {}\n",
      "price.go": "package a\n\nfunc price() int { return 1 }\n",
      "cart.go": "package a\n\nfunc total() { Add(price()) }\n",
    },
    [
      ["with one result", widening, ["certain reference cart.go:3 Add()"]],
      ["that now has two", { ...widening, "price.go": ["int { return 1", "(int, int) { return 1, 2"] }, []],
      ["that gave way to another", { ...widening, "cart.go": ["price()", "bits.Mul(1, 2)"] }, []],
    ],
  );
});

describe("a name that means something else nearby", () => {
  it.each([
    ["in another function", "}\nfunc b(tax T) {\n}\nfunc c() {\nCALL", true],
    ["after the call", "CALL\ntax := 1", true],
    ["by the call's own statement", "tax, err := CALL", true],
    ["in a loop that has ended", "for _, tax := range all {\nif a {\n} else {\n}\n}\nCALL", true],
    ["in a closure that has ended", "each(func(tax T) {\n})\nCALL", true],
    ["before the call", "tax := T{}\nif a {\nCALL\n}", false],
    ["in a loop around it", "for _, tax := range all {\nif a {\n}\nCALL\n}", false],
    ["by an `if` whose `else` has it", "if tax := b(); a {\n} else {\nCALL\n}", false],
    ["by the head of its statement", "if tax := b(); CALL {\n}", false],
    ["as a parameter", "}\nfunc b(tax, other *T) {\nCALL", false],
  ])("a Go variable declared %s", async (_, body, isBroken) => {
    const files = {
      "tax/tax.go": "package tax\n\nfunc Add(net int) int { return net }\n",
      "main.go": `package main\n\nimport "example.com/shop/tax"\n\nfunc a() {\n${body.replace("CALL", "tax.Add(1)")}\n}\n`,
    };
    expect(await checked(after(files, { "tax/tax.go": ["net int", "net, rate int"] }))).toEqual(
      isBroken ? [expect.stringMatching(/^certain reference main.go:\d+ Add\(\)/)] : [],
    );
  });
  table(
    {
      "a.go": "package a\n\ntype Store struct{}\n\ntype Shop struct {\n\tStore *Store\n}\n",
      "b.go": "package a\n\nvar shop = Shop{Store: nil}\n",
      "c.go": "package a\n\nfunc open(all *Store) {}\n",
    },
    [
      [
        "a Go field named like its type",
        { "a.go": [/(type |\*)Store/g, "$1Depot"] },
        ["certain reference c.go:3 Store"],
      ],
    ],
  );
  table(
    {
      "nodes.py":
        "class AndNode:\n    class Side:\n        pass\n\n    class EvalOrder:\n        pass\n\ndef is_and(node):\n    return isinstance(node, AndNode)\n",
      "a.py": "from nodes import AndNode\nAndNode.EvalOrder()\n",
      "rows.ts": "export const RowSchema = object();\nexport type Row = Infer<typeof RowSchema>;\n",
      "b.ts": 'import { RowSchema } from "./rows";\n',
      "Views.php":
        "<?php\nnamespace App;\n\nuse Lib\\Str;\nclass Views\n{\n    public static function pageData() {}\n}\n",
      "c.php": "<?php\nuse App\\Views;\n$pageData = Views::pageData();\n",
      "page.js": "show({ pageData: 1 });\n",
    },
    [
      [
        "a Python class that its own file still uses",
        { "nodes.py": ["AndNode", "AllNode"] },
        ["certain reference a.py:2 AndNode"],
      ],
      [
        "one that keeps its old name too",
        { "nodes.py": [/AndNode([\s\S]*)/, "AllNode$1\nAndNode = AllNode\n"] },
        [],
      ],
      [
        "a class in a class",
        { "nodes.py": ["EvalOrder", "RunOrder"] },
        ["likely reference a.py:2 EvalOrder"],
      ],
      [
        "a constant that its own file still uses",
        { "rows.ts": ["RowSchema", "LineSchema"] },
        ["certain reference b.ts:1 RowSchema"],
      ],
      [
        "a PHP method named like a variable and a key",
        { "Views.php": ["pageData", "viewData"] },
        ["certain reference c.php:3 pageData"],
      ],
    ],
  );
});

describe("a new name that nothing uses yet", () => {
  table(SHOP, [
    [
      "beside a rename with uses left",
      { "src/tax.ts": [/addTax([\s\S]*)/, "withTax$1export function dropTax() {}\n"] },
      ["certain reference src/cart.ts:3 addTax", "likely unused src/tax.ts:4 dropTax > src/cart.ts"],
    ],
  ]);
  table(
    {
      "config/locales/en.yml": "en:\n  orders:\n    page_title: Orders\n    none_yet: None\n",
      "app/views/orders/index.html.erb": '<%= t("orders.page_title") %>\n<%= t("orders.none_yet") %>\n',
    },
    [
      [
        "of a key with uses left",
        { "config/locales/en.yml": ["none_yet", "is_empty"] },
        ["certain reference app/views/orders/index.html.erb:2 orders.none_yet"],
      ],
    ],
  );
});

describe("uses by a project's conventions", () => {
  const files = {
    "ui/src/app/tax.ts": SHOP["src/tax.ts"],
    "ui/src/app/cart.ts": 'import { addTax } from "app/tax";\naddTax(1);\n',
  };
  const renaming = { "ui/src/app/tax.ts": ["addTax", "withTax"] };
  table({ ...files, "ui/tsconfig.json": '{ "compilerOptions": { "baseUrl": "./src" } }\n' }, [
    ["an import from a base folder", renaming, ["certain reference ui/src/app/cart.ts:2 addTax"]],
  ]);
  table({ ...files, "ui/tsconfig.json": '{\n  // "baseUrl": "./src"\n}\n' }, [
    ["the same import of a package", renaming, ["likely unused ui/src/app/tax.ts:1 withTax"]],
  ]);
  table(
    {
      "app/base.rb": "class Base\n  def require_login\n  end\n\n  def loan_rate\n  end\nend\n",
      "app/chats.rb": "class Chats < Base\n  before_action :load, :require_login\nend\n",
      "app/views/show.html.erb": "<%= @base.loan_rate %>\n",
      "config/locales/en.yml": "en:\n  loan_rate: Rate\n",
    },
    [
      [
        "a callback",
        { "app/base.rb": ["require_", "demand_"] },
        ["likely reference app/chats.rb:2 require_login"],
      ],
      [
        "a method that a translation is named after",
        { "app/base.rb": ["loan_", "debt_"] },
        ["likely reference app/views/show.html.erb:1 loan_rate"],
      ],
    ],
  );
});

describe("words that only look like another construct", () => {
  table(
    {
      "run.py": "def run_all(args, kwargs):\n    pass\n\nrun_all(1, 2)\n",
      "form.rb": "class StyledForm < Form\n  def label\n    super\n  end\nend\n",
      "page.rb": "show(StyledForm)\n",
      "Shop.php": "<?php\nclass Shop extends Model\n{\n    public function openOrders() {}\n}\n",
      "list.php": "<?php\n$openOrders = 1;\nshow(['openOrders' => $shop->openOrders()]);\n",
    },
    [
      ["dots in a parameter's type", { "run.py": ["(args", "(args: tuple[int, ...]"] }, []],
      ["`super` in a class", { "form.rb": ["Styled", "Plain"] }, ["likely reference page.rb:1 StyledForm"]],
      [
        "a PHP variable and key",
        { "Shop.php": ["open", "live"] },
        ["likely reference list.php:3 openOrders"],
      ],
    ],
  );
});
