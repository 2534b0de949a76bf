// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the samples are source code
import { listAt } from "@firstread/contracts";
import { expect, test } from "vitest";
import { link, makeTree } from "../../test/fixture.js";
import { buildFileGraph, findTests, openKeys, summarizeGraph, updateFileGraph } from "../index.js";

/** Each file's text, and the files that it must lead to. */
type Application = Record<string, [text: string, ...edges: string[]]>;

const APPLICATIONS: Record<string, Application> = {
  Rails: {
    "config/routes.rb": [
      `Rails.application.routes.draw do
  post "/money-back/:id", to: "refunds#approve"
  namespace :admin do
    resources :orders, only: [:index]
  end
end`,
      "app/controllers/admin/orders_controller.rb",
      "app/controllers/refunds_controller.rb",
    ],
    "app/controllers/refunds_controller.rb": [
      "class RefundsController\n  def approve\n  end\nend",
      "app/views/refunds/approve.html.erb",
    ],
    "app/controllers/admin/orders_controller.rb": ["class Admin::OrdersController\nend"],
    "app/views/refunds/approve.html.erb": [
      `<h1 class="banner"><%= t(".title") %></h1><%= render "row" %><%= money Refund.total %>
<%= link_to "All", admin_orders_path %><div data-controller="confirm-box">`,
      "app/assets/site.css",
      "app/helpers/money_helper.rb",
      "app/javascript/controllers/confirm_box_controller.js",
      "app/models/refund.rb",
      "app/views/refunds/_row.html.erb",
      "config/locales/en.yml",
      "config/routes.rb",
    ],
    "app/views/refunds/_row.html.erb": [""],
    "app/views/orders/_row.html.erb": [""],
    "app/assets/site.css": [".banner { color: red }"],
    "app/helpers/money_helper.rb": ["module MoneyHelper\n  def money(x)\n  end\nend"],
    "app/javascript/controllers/confirm_box_controller.js": [""],
    "app/models/refund.rb": [
      "class Refund < ApplicationRecord\n  has_many :entries\nend",
      "app/models/entry.rb",
      "db/schema.rb",
    ],
    "app/models/entry.rb": ["class Entry\nend"],
    "db/schema.rb": ['create_table "refunds" do |t|\n  t.string "reason"\nend', "app/models/refund.rb"],
    "db/migrate/1_note.rb": ["add_column :refunds, :note, :text", "app/models/refund.rb", "db/schema.rb"],
    "config/locales/en.yml": ["en:\n  refunds:\n    approve:\n      title: Money back"],
    "config/locales/de.yml": ["de:\n  refunds:\n    approve:\n      title: Geld zurück"],
  },
  Django: {
    "library/views.py": [
      'def overdue(request):\n    return render(request, "library/overdue.html", settings.LOAN_DAYS)',
      "library/templates/library/overdue.html",
      "site/settings.py",
    ],
    "library/urls.py": [
      'from . import views\nurls = [path("late/", views.overdue, name="late")]',
      "library/views.py",
    ],
    "library/templates/library/overdue.html": [
      `{% extends "base.html" %}<a href="{% url 'library:late' %}">{{ day|fine }}</a>`,
      "library/templatetags/fines.py",
      "library/urls.py",
      "templates/base.html",
    ],
    "library/templatetags/fines.py": ["def fine(day): pass"],
    "library/models.py": ["class Loan(models.Model): pass", "library/migrations/0001_initial.py"],
    "library/migrations/0001_initial.py": [
      'ops = [migrations.CreateModel(\n  name="Loan")]',
      "library/models.py",
    ],
    "templates/base.html": [""],
    "site/settings.py": [
      'LOAN_DAYS = os.environ["LOAN_DAYS"]\nROOT = "library.urls"',
      ".env.example",
      "library/urls.py",
    ],
    ".env.example": ["LOAN_DAYS=\n"],
  },
  Laravel: {
    "routes/web.php": [
      `<?php
use App\\Pay;
Route::prefix('shop')->name('shop.')->group(function () {
    Route::get('pay', [Pay::class, 'show'])->name('pay');
});`,
      "app/Pay.php",
    ],
    "app/Pay.php": [
      "<?php namespace App;\nclass Pay { function show() { config('shop.fee'); return view('shop.pay'); } }",
      "config/shop.php",
      "resources/views/shop/pay.blade.php",
    ],
    "resources/views/shop/pay.blade.php": [
      "<x-alert/> {{ __('shop.thanks') }} {{ route('shop.pay') }}",
      "lang/en/shop.php",
      "resources/views/components/alert.blade.php",
      "routes/web.php",
    ],
    "resources/views/components/alert.blade.php": [""],
    "lang/en/shop.php": ["<?php return [\n  'thanks' => 'Thank you',\n];"],
    "config/shop.php": ["<?php return [];"],
  },
  Phoenix: {
    "lib/web/router.ex": [
      'defmodule Web.Router do\n  use Web, :router\n  scope "/shop", Web do\n    get "/pay/:id", PayController, :show\n  end\nend',
      "lib/web/pay_controller.ex",
    ],
    "lib/web/pay_controller.ex": [
      "defmodule Web.PayController do\n  def show(conn, _), do: render(conn, :show)\nend",
      "lib/web/pay_html/show.html.heex",
    ],
    "lib/web/pay_html/show.html.heex": [
      '<.button href={~p"/shop/pay/#{@id}"} />',
      "lib/web/core_components.ex",
      "lib/web/router.ex",
    ],
    "lib/web/cart_html/show.html.heex": [""],
    "lib/web/cart_live.ex": ["defmodule Web.CartLive do\nend", "lib/web/cart_live.html.heex"],
    "lib/web/cart_live.html.heex": [""],
    "lib/web/core_components.ex": ["defmodule Web.CoreComponents do\n  def button(a), do: a\nend"],
  },
  "Next.js, Remix and Express": {
    "web/cart.tsx": [
      'fetch(`/api/orders/${id}`); go("/account/plan"); api.post("/api/refunds", body); t("cart.title");',
      "app/(shop)/api/orders/[id]/route.ts",
      "app/routes/_auth.account.plan.tsx",
      "messages/en.json",
      "server/refunds.js",
    ],
    "app/(shop)/api/orders/[id]/route.ts": ["prisma.order.findMany()", "prisma/schema.prisma"],
    "app/(shop)/api/orders/route.ts": [""],
    "app/routes/_auth.account.plan.tsx": ['// fetch("/api/orders")'],
    "server/refunds.js": [
      'router.post("/refunds", (q, res) => res.render("done"));',
      "server/views/done.ejs",
    ],
    "server/views/done.ejs": [""],
    "prisma/schema.prisma": ["model Order {\n  id Int\n}"],
    "messages/en.json": ['{\n "cart": {\n  "title": "Cart"\n }\n}'],
  },
  Spring: {
    "src/main/java/Pay.java": [
      '@Controller @RequestMapping("/shop")\npublic class Pay {\n @Value("${shop.fee}") int fee;\n @GetMapping("/pay") String pay() { return "pay"; }\n}',
      "src/main/resources/application.yml",
      "src/main/resources/templates/pay.html",
    ],
    "src/main/resources/templates/pay.html": [
      '<a href="/shop/pay" th:text="#{pay.title}">',
      "src/main/java/Pay.java",
      "src/main/resources/messages.properties",
    ],
    "src/main/resources/application.yml": ["shop:\n  fee: 2"],
    "src/main/resources/messages.properties": ["pay.title=Pay"],
  },
  Flutter: {
    "lib/menu.dart": [
      "f() { AppLocalizations.of(context)!.menuTitle; context.go('/recipes/1'); }",
      "lib/l10n/app_en.arb",
      "lib/router.dart",
    ],
    "lib/router.dart": ["final r = GoRoute(path: '/recipes/:id');"],
    "lib/l10n/app_en.arb": ['{\n  "menuTitle": "Menu"\n}'],
  },
  "a framework with no table": {
    "main.go": [
      'package main\nfunc f() { show("pages/home.tmpl", say("home.greeting")) }',
      "i18n/en.toml",
      "ui/pages/home.tmpl",
    ],
    "ui/pages/home.tmpl": [
      '{{template "footer" .}}<price-tag></price-tag>',
      "ui/PriceTag.vue",
      "ui/parts.tmpl",
    ],
    "ui/parts.tmpl": ['{{define "footer"}}{{end}}'],
    "ui/PriceTag.vue": [""],
    "i18n/en.toml": ['home.greeting = "Hello"'],
  },
  "imports of the newer languages": {
    "pubspec.yaml": ["name: pantry"],
    "lib/menu.dart": ["import 'package:pantry/all.dart';\nRecipe? r;", "lib/all.dart", "lib/recipe.dart"],
    "lib/all.dart": ["export 'recipe.dart';\nexport 'unit.dart';", "lib/recipe.dart", "lib/unit.dart"],
    "lib/recipe.dart": ["class Recipe {}"],
    "lib/unit.dart": ["class Unit {}"],
    "orders.ex": [
      "defmodule Depot.Orders do\n alias Depot.Stock\n def a, do: Stock.reserve()\nend",
      "stock.ex",
    ],
    "stock.ex": ["defmodule Depot.Stock do\nend"],
    "Menu.swift": ["func f() { Dish().name.toSlug() }", "Dish.swift", "Slug.swift"],
    "Dish.swift": ["struct Dish {}"],
    "Slug.swift": ["extension String { func toSlug() {} }"],
    "A.scala": ["package a\nimport b._\nclass A extends B", "B.java"],
    "B.java": ["package b; public class B {}"],
    "init.lua": ['local tax = require("shop.tax")', "lua/shop/tax.lua"],
    "lua/shop/tax.lua": [""],
    "main.zig": ['const std = @import("std");\nconst tax = @import("tax.zig");', "tax.zig"],
    "tax.zig": [""],
    "Cart.m": ['#import "Cart.h"', "Cart.h"],
    "Cart.h": ["@interface Cart\n@end", "Cart.m"],
    "bin/run.sh": ['. "$ROOT/tools/log.sh"', "tools/log.sh"],
    "tools/log.sh": [""],
    "main.tf": ['module "db" {\n source = "./db"\n zone = var.zone\n}', "db/main.tf", "vars.tf"],
    "vars.tf": ['variable "zone" {}'],
    "db/main.tf": ['variable "zone" {}'],
    "site.scss": ['@use "parts/colors";', "parts/_colors.scss"],
    "parts/_colors.scss": [""],
    "proto/a.proto": ['import "b.proto";', "proto/b.proto"],
    "proto/b.proto": [""],
    "a.graphql": ["type Query { dish: Dish }", "b.graphql"],
    "b.graphql": ["type Dish { id: ID }"],
  },
  "the options of TypeScript, React Native, pytest and Rust": {
    "tsconfig.json": ['{"compilerOptions": {"rootDirs": ["src", "gen"]}}'],
    "src/a.ts": [
      'import "./foo.js"; import "./m"; import "./Date";',
      "gen/m.ts",
      "src/Date.android.tsx",
      "src/Date.ios.tsx",
      "src/foo.ts",
    ],
    "src/b.js": ['import "./foo.js";', "src/foo.js"],
    ...Object.fromEntries(
      "gen/m.ts src/foo.ts src/foo.js src/Date.ios.tsx src/Date.android.tsx tv/b.ts tv/b.tv.ts tools/shared/money.py c/src/posix.rs c/src/portable.rs"
        .split(" ")
        .map((path) => [path, [""]]),
    ),
    "tv/tsconfig.json": ['{"compilerOptions": {"moduleSuffixes": [".tv", ""]}}'],
    "tv/a.ts": ['import "./b";', "tv/b.tv.ts"],
    "pytest.ini": ["[pytest]\npythonpath = tools/shared\n"],
    "tests/test_a.py": ["import money", "tools/shared/money.py"],
    "c/Cargo.toml": ['[package]\nname = "c"'],
    "c/src/lib.rs": [
      "cfg_if! { if #[cfg(unix)] { mod posix; } else { mod portable; } }",
      "c/src/portable.rs",
      "c/src/posix.rs",
    ],
  },
};

const textsOf = (application: Application) =>
  Object.fromEntries(Object.entries(application).map(([path, [text]]) => [path, text]));

test.each(Object.keys(APPLICATIONS))("links %s", async (name) => {
  const { importsOf } = await link(textsOf(APPLICATIONS[name]));
  const files = Object.entries(APPLICATIONS[name]);
  expect(Object.fromEntries(files.map(([path]) => [path, importsOf(path)]))).toEqual(
    Object.fromEntries(files.map(([path, [, ...edges]]) => [path, edges])),
  );
});

test.each(Object.keys(APPLICATIONS))(
  "emptying or filling any file of %s relinks as a fresh build does",
  async (name) => {
    const texts = textsOf(APPLICATIONS[name]);
    const { tree, graph } = await link(texts);
    for (const path of Object.keys(texts)) {
      const emptied = await makeTree({ ...texts, [path]: "" });
      const fresh = await buildFileGraph(emptied);
      expect(await updateFileGraph(graph, tree, emptied), path).toEqual(fresh);
      expect(await updateFileGraph(fresh, emptied, tree), path).toEqual(graph);
    }
  },
);

test("a key leads to its uses, and a route to its declaration", async () => {
  const { tree, id, path } = await link(textsOf(APPLICATIONS.Rails));
  const keys = openKeys(tree);
  const file = id("config/locales/en.yml");
  expect(keys.usesOf({ file, key: keys.keysOf(file)[0] }).map((use) => path(use.file))).toEqual([
    "app/views/refunds/approve.html.erb",
  ]);
  expect(
    keys.declarationsOf(undefined, { space: "route", name: "/money-back/7", line: 1, declares: false }),
  ).toEqual([
    {
      file: id("config/routes.rb"),
      key: { space: "route", name: "POST /money-back/:id", line: 2, declares: true },
    },
  ]);
});

test("a page that links back to its route is no cycle of imports", async () => {
  const { tree, graph, id } = await link(textsOf(APPLICATIONS.Django));
  expect([...listAt(graph.importedBy, id("library/urls.py"))]).toContain(
    id("library/templates/library/overdue.html"),
  );
  expect((await summarizeGraph(tree, graph)).cycles).toEqual([]);
});

test("a test that takes a fixture comes before one that takes another", async () => {
  const { tree, graph, id, path, history } = await link({
    "ledger.py": "class Ledger: pass",
    "tests/conftest.py":
      "from ledger import Ledger\n@pytest.fixture\ndef empty():\n    return Ledger()\n@pytest.fixture\ndef books(empty):\n    return empty\n@pytest.fixture\ndef clock():\n    return 1",
    "tests/test_clock.py": "def test_ticks(clock): pass",
    "tests/test_none.py": "def test_nothing(): pass",
    "tests/test_opening.py": "def test_opens(books): pass",
  });
  expect(findTests(tree, graph, history(), [id("ledger.py")], 5).map(({ file }) => path(file))).toEqual([
    "tests/test_opening.py",
    "tests/test_clock.py",
  ]);
});
