// Faults that similar tools have on applications, each checked in the answer that a user gets.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { commit, git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { openRepo } from "../open-repo.js";

function open(root) {
  const repo = openRepo(root);
  onTestFinished(() => repo.close());
  return repo;
}
const pathsOf = (list) => list.map(({ path }) => path);
const firstFor = async (files, task) => (await open(makeFolder(files)).plan(task)).targetFiles[0]?.path;
const withSignal = (list, signal) =>
  pathsOf(list.filter(({ reasons }) => reasons.some((each) => each.signal === signal)));

describe("the task", () => {
  it("puts a named path before a file that shares its words", async () => {
    const files = {
      "src/billing/settings.ts": "export const currency = 'EUR';",
      "src/http/retry.ts":
        "export function retryRequest(timeout, retryLimit) { return request(timeout, retryLimit); }",
    };
    const task = "Add a retry limit and a request timeout to src/billing/settings.ts";
    expect(await firstFor(files, task)).toBe("src/billing/settings.ts");
  });

  it("reads a frame whose path has parentheses", async () => {
    const page = "export default function Page() {\n  return 1;\n}";
    const files = {
      "app/(shop)/cart/page.tsx": page,
      "app/(admin)/cart/page.tsx": `${page}\n`,
      "lib/render.ts": "export function render() {}",
    };
    const task =
      "TypeError: x is undefined\n    at Page (/srv/site/app/(shop)/cart/page.tsx:2:22)\n    at render (/srv/site/lib/render.ts:1:1)";
    const { targetFiles } = await open(makeFolder(files)).plan(task);
    expect(withSignal(targetFiles, "stack").sort()).toEqual(["app/(shop)/cart/page.tsx", "lib/render.ts"]);
  });

  it.each([
    [
      "lib/price.ts",
      "app/page.tsx",
      "    at price (/srv/lib/price.ts:1:1)\n    at Page (/srv/app/page.tsx:2:1)",
      "export function price() {}",
      'import { price } from "../lib/price";\nexport function Page() { return price(); }',
    ],
    [
      "lib/price.dart",
      "lib/page.dart",
      "#0      price (package:shop/price.dart:1:1)\n#1      page (package:shop/page.dart:2:1)",
      "void price() {}",
      "import 'price.dart';\nvoid page() { price(); }",
    ],
    [
      "lib/price.ex",
      "lib/page.ex",
      "    (shop 0.1.0) lib/price.ex:2: Price.of/0\n    (shop 0.1.0) lib/page.ex:2: Page.show/0",
      "defmodule Price do\n def of, do: 1\nend",
      "defmodule Page do\n def show, do: Price.of()\nend",
    ],
  ])("prefers the innermost frame, %s", async (inner, outer, trace, innerText, outerText) => {
    const { targetFiles } = await open(makeFolder({ [inner]: innerText, [outer]: outerText })).plan(
      `TypeError: x is undefined\n${trace}`,
    );
    expect(withSignal(targetFiles, "stack")).toEqual([inner, outer]);
  });

  it("reads a misspelt name as the one that is defined", async () => {
    const files = {
      "a.ts": "export function formatLongNumber() {}",
      "long.ts": "// format a long list\nexport const format = 1;",
    };
    expect(await firstFor(files, "fix fromatLongNumber")).toBe("a.ts");
    expect((await open(makeFolder(files)).search("formatLnogNumber")).didYouMean).toBe("formatLongNumber");
  });

  it("is not led by filler words, or by one commit that shares them", async () => {
    const root = makeRepo({
      "invoice.ts": "export function printInvoice() {}",
      "notes.ts": "// kind of a weird bit, basically\n",
    });
    commit(root, "Basically tidy a kind of weird bit", {
      "notes.ts": "// kind of a weird bit, basically okay\n",
    });
    const plan = await open(root).plan("hey, basically the invoice is kind of a bit weird, okay?");
    expect(plan.targetFiles[0].path).toBe("invoice.ts");
  });

  it("reviews a change without a test that only shares the request's words", async () => {
    const root = makeRepo({
      "tax.js": "export const tax = 1;",
      "review.test.js": 'it("reviews my changes", () => {});',
    });
    writeFiles(root, { "tax.js": "export const tax = 2;" });
    expect((await open(root).plan("Review my changes")).relatedTests).toEqual([]);
  });
});

describe("scanning", () => {
  const rolesOf = async (root) =>
    Object.fromEntries((await open(root).files()).files.map(({ path, role }) => [path, role]));

  it("keeps the project's own code about vendors, and leaves copied code out", async () => {
    const files = {
      "market/vendor/payouts.py": "import market.orders\ndef schedule_payout(): pass",
      "market/vendor/terms.py": "DAYS = 30",
      "market/orders.py": "",
      "market/jobs.py": "from market.vendor.payouts import schedule_payout",
      "static/vendor/chart.js": 'import "../site.js";',
      "tool/vendor/six.py": "from tool.vendor import other",
    };
    expect(await firstFor(files, "fix schedule_payout")).toBe("market/vendor/payouts.py");
    expect((await open(makeFolder(files)).files()).skipped).toEqual([
      { path: "static/vendor/chart.js", reason: "vendored" },
      { path: "tool/vendor/six.py", reason: "vendored" },
    ]);
  });

  it("calls a file a test only while it holds one", async () => {
    const root = makeFolder({
      "shop/ab_test.py": "def variant(user): return 1",
      "shop/views_test.py": "def test_home(): pass",
      "app/lab/tests/page.tsx": "export default function Page() {}",
      "src/SpeedTest.cs": "class SpeedTest { void Measure() {} }",
    });
    expect(await rolesOf(root)).toEqual({
      "app/lab/tests/page.tsx": "source",
      "shop/ab_test.py": "source",
      "shop/views_test.py": "test",
      "src/SpeedTest.cs": "source",
    });
    const repo = open(root);
    await repo.index();
    writeFiles(root, { "shop/ab_test.py": "def test_variant(): pass" });
    expect((await repo.search("variant")).files[0].role).toBe("test");
  });

  it("names a clone that it did not search", async () => {
    const root = makeRepo({ "README.md": "Notes" });
    mkdirSync(join(root, "ledger-api"));
    git(join(root, "ledger-api"), "init", "--quiet");
    commit(join(root, "ledger-api"), "Start", { "post.py": "def post_entry(): pass" });
    const { diagnostics } = await open(root).plan("fix post_entry");
    expect(diagnostics).toMatchObject([{ code: "nested_repositories", paths: ["ledger-api"] }]);
  });

  it("reads a large notebook's cells at their lines, and not its outputs", async () => {
    const outputs = [{ data: { "image/png": `pixels ${"A".repeat(3_000_000)}` } }];
    const source = ["%matplotlib inline\n", "def churn_by_cohort():\n", "    return 1"];
    const notebook = JSON.stringify({ cells: [{ cell_type: "code", outputs, source }] }, null, 1);
    const repo = open(makeFolder({ "churn.ipynb": notebook, "other.py": "def cohort(): pass" }));
    const [first] = (await repo.plan("fix churn_by_cohort")).targetFiles;
    const startLine = notebook.split("\n").findIndex((line) => line.includes("def churn")) + 1;
    expect(first).toMatchObject({ path: "churn.ipynb", symbols: [{ name: "churn_by_cohort", startLine }] });
    expect((await repo.search("pixels")).files).toEqual([]);
    expect(JSON.stringify(await repo.pack("fix churn_by_cohort"))).not.toContain("AAAA");
  });

  it.each([
    ["bin/prune-backups", "#!/usr/bin/env python3\ndef prune_old(): pass", "prune_old"],
    ["tools/release", "#!/bin/bash\nprune_old() { :; }", "prune_old"],
    ["loyalty.module", "<?php\nfunction loyalty_points() {}", "loyalty_points"],
    ["schema.prisma", "model Shipment {\n  id Int\n}", "Shipment"],
    [
      "db/schema.rb",
      '# This file is auto-generated. Do not edit it.\ncreate_table "users" do |t|\n  t.string "nickname"\nend',
      "users.nickname",
    ],
  ])("lists what %s defines", async (path, text, name) => {
    const root = makeFolder({ [path]: text, ".gitattributes": "db/schema.rb linguist-generated\n" });
    expect((await open(root).search(name)).symbols[0]).toMatchObject({ path, name });
  });
});

describe("conventions", () => {
  const SHOP = {
    "README.md": "# Shop\n\n[![ci](a.svg)](b)\n\nA small shop that sells tea to people by post.\n",
    Gemfile: 'gem "rails"\n',
    "bin/rails": "#!/usr/bin/env ruby\n",
    "config/routes.rb":
      'Rails.application.routes.draw do\n  post "/money-back/:id", to: "refunds#approve"\n  resources :users\nend',
    "config/locales/en.yml": "en:\n  nav:\n    bye: See you again soon\n    nick_name: Alias",
    "config/locales/de.yml": "de:\n  nav:\n    bye: Bis zum nächsten Mal\n    nick_name: Spitzname",
    "app/controllers/refunds_controller.rb": "class RefundsController\n  def approve\n  end\nend",
    "app/controllers/users_controller.rb":
      "class UsersController\n  def index\n  end\n  def edit\n    permit(:nick_name)\n  end\nend",
    "app/models/user.rb": "class User < ApplicationRecord\n  validates :nick_name\nend",
    "app/models/money.rb": "class Money\n  def back\n  end\nend",
    "app/views/refunds/approve.html.erb": "<p>Done</p>",
    "app/views/users/edit.html.erb": "<%= f.text_field :nick_name %>",
    "app/views/users/index.html.erb": "<ul></ul>",
    "app/views/shared/_footer.html.erb": '<%= t("nav.bye") %>',
    "app/javascript/card.js": "export const setNickName = () => {};",
    "db/migrate/1_add.rb": "add_column :users, :nick_name, :string",
  };

  it.each([
    ['"See you again soon" should be bold'],
    ["make see you again soon bold"],
    ['"Bis zum nächsten Mal" soll fett sein'],
  ])("goes from the text on screen to the code that shows it: %s", async (task) => {
    expect(await firstFor(SHOP, task)).toBe("app/views/shared/_footer.html.erb");
  });

  it.each([
    [
      "/money-back/7 gives a 500",
      "app/controllers/refunds_controller.rb",
      "app/views/refunds/approve.html.erb",
    ],
    ["/users/7/edit gives a 500", "app/controllers/users_controller.rb", "app/views/users/edit.html.erb"],
  ])("goes from a URL to its handler and template: %s", async (task, ...paths) => {
    const { targetFiles } = await open(makeFolder(SHOP)).plan(task);
    expect(withSignal(targetFiles, "route").sort()).toEqual([...paths, "config/routes.rb"]);
  });

  it.each(["Add a pronouns field like nick_name", "add pronouns, similar to the existing nick name field"])(
    "lists every place that knows the model: %s",
    async (task) => {
      const { companions } = await open(makeFolder(SHOP)).plan(task);
      expect(withSignal(companions, "like").sort()).toEqual([
        "app/controllers/users_controller.rb",
        "app/javascript/card.js",
        "app/models/user.rb",
        "app/views/users/edit.html.erb",
        "config/locales/en.yml",
        "db/migrate/1_add.rb",
      ]);
    },
  );

  it.each(["Danke schön", "谢谢惠顾"])(
    "tells keys that end alike apart by their groups: %s",
    async (text) => {
      const catalog = (locale, thanks) =>
        `${locale}:\n  orders:\n    create:\n      done: ${thanks}\n  users:\n    create:\n      done: Hi\n`;
      const controller = (name) => `class ${name}Controller\n  def create\n    t(".done")\n  end\nend`;
      const root = makeFolder({
        "config/locales/en.yml": catalog("en", "Thank you"),
        "config/locales/xx.yml": catalog("xx", text),
        "app/controllers/orders_controller.rb": controller("Orders"),
        "app/controllers/users_controller.rb": controller("Users"),
      });
      const { targetFiles } = await open(root).plan(`"${text}" is shown twice`);
      expect(withSignal(targetFiles, "screen_text")).toEqual(["app/controllers/orders_controller.rb"]);
    },
  );

  it("takes no model from a manner of speaking", async () => {
    const { companions } = await open(makeFolder(SHOP)).plan("I would like users to add a note");
    expect(withSignal(companions, "like")).toEqual([]);
  });

  it("answers a question about the whole repository with the overview", async () => {
    const repo = open(makeFolder(SHOP));
    const { overview, targetFiles } = await repo.plan("How is this repository organised?");
    expect(overview).toEqual(await repo.summary());
    expect(overview).toMatchObject({
      description: "A small shop that sells tea to people by post.",
      stack: ["Rails"],
      models: [{ name: "User", path: "app/models/user.rb" }],
      commands: [{ command: "bin/rails server" }, { command: "bin/rails test" }],
    });
    expect(overview.routes).toContainEqual({
      route: "POST /money-back/:id",
      path: "config/routes.rb",
      line: 2,
    });
    expect(pathsOf(targetFiles)).toEqual(["README.md", "config/routes.rb"]);
    expect((await repo.plan("How is the refund approved in this app?")).overview).toBeUndefined();
  });

  it("follows an edit that moves a key", async () => {
    const root = makeFolder(SHOP);
    const repo = open(root);
    const importsOfFooter = async () =>
      pathsOf((await repo.related({ path: "app/views/shared/_footer.html.erb" })).imports);
    expect(await importsOfFooter()).toEqual(["config/locales/en.yml"]);
    writeFiles(root, { "config/locales/en.yml": "en:\n  other:\n    bye: Bye" });
    expect(await importsOfFooter()).toEqual([]);
    writeFiles(root, { "config/locales/en.yml": SHOP["config/locales/en.yml"] });
    expect(await importsOfFooter()).toEqual(["config/locales/en.yml"]);
  });

  it.each([
    ["approve", SHOP, "config/routes.rb", 2],
    [
      "loadPosts",
      {
        "posts.ts": "export function loadPosts() {}",
        "blog.astro": '---\nimport { loadPosts } from "./posts";\nconst all = loadPosts();\n---\n<p/>',
      },
      "blog.astro",
      3,
    ],
    [
      "listOrders",
      {
        "a.js": "export function listOrders() {}",
        "r.js": 'import { listOrders } from "./a.js";\nrouter.get("/orders", auth, listOrders);',
      },
      "r.js",
      2,
    ],
    [
      "formatPrice",
      {
        "a.js": "export function formatPrice() {}",
        "Tag.vue":
          '<template>\n<b>{{ formatPrice(cents) }}</b>\n</template>\n<script setup>\nimport { formatPrice } from "./a.js";\n</script>',
      },
      "Tag.vue",
      2,
    ],
    [
      "ToSlug",
      {
        "T.cs":
          "namespace Blog.Text; public static class T { public static string ToSlug(this string text) => text; }",
        "P.cs": "using Blog.Text;\nclass P { void A() { title.ToSlug(); } }",
      },
      "P.cs",
      2,
    ],
  ])("finds the caller of %s", async (symbol, files, path, line) => {
    const { callers, importedBy } = await open(makeFolder(files)).related({ symbol });
    expect(callers).toMatchObject([{ path, line }]);
    expect(pathsOf(importedBy)).toContain(path);
  });

  it("finds a caller through an interface, and none for a namesake", async () => {
    const repo = open(
      makeFolder({
        "Battery.java": "class Battery { void charge() {} }",
        "CardGateway.java": "class CardGateway implements Gateway {\n public void charge() {}\n}",
        "Checkout.java": "class Checkout {\n  Gateway gateway;\n  void pay() { gateway.charge(); }\n}",
        "Gateway.java": "interface Gateway {\n void charge();\n}",
      }),
    );
    expect((await repo.related({ symbol: "CardGateway.charge" })).callers).toMatchObject([
      { path: "Checkout.java", line: 3 },
    ]);
    expect((await repo.related({ symbol: "Battery.charge" })).callers).toEqual([]);
    const { total, diagnostics } = await repo.references("Battery#charge");
    expect([total, diagnostics[0].message]).toEqual([1, expect.stringContaining("Left out: 3 lines")]);
  });

  it("says when a language that matters is not parsed", async () => {
    const repo = open(makeFolder({ "Tax.hs": "computeTax x = x", "a.py": "def other(): pass" }));
    for (const { diagnostics } of [
      await repo.plan("fix computeTax"),
      await repo.references("computeTax"),
      await repo.outline("Tax.hs"),
    ])
      expect(diagnostics).toMatchObject([{ code: "language_not_parsed", paths: ["Tax.hs"] }]);
    expect((await repo.plan("fix other in a.py")).diagnostics).toEqual([]);
  });
});
