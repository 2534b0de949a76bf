import { mutated, seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SAMPLES } from "../test/samples.js";
import { extractFacts } from "./index.js";

/** What the readers of catalogues and of frameworks' conventions look for. */
const CONVENTIONAL = {
  translations: "en:\n  cart:\n    note: |\n      Hint\n    'title': \"Your cart\"\n",
  settings: "export PORT=80\nserver.port: 80\n",
  ruby: 'routes.draw do\n  namespace :admin do\n    resources :carts, only: [:show] do\n      get "pay", to: "carts#pay"\n    end\n  end\nend\ncreate_table :carts do |t|\n  t.string :name\nend',
  php: "<?php\nRoute::prefix('a')->group(function () {\n  Route::get('/b', [B::class, 'c'])->name('b');\n});",
  python: '@pytest.fixture\ndef cart(db): pass\nurls = [path("a/", views.b, name="c")]',
  java: '@RequestMapping("/a")\npublic class A {\n  @GetMapping("/b") String b() { return "b"; }\n}',
  svelte: '<script>let a = t("a.b");</script>\n{#snippet row(x)}<Cell class="a b">{x.y()}</Cell>{/snippet}',
};
const PIECES = [
  ..."{}()[]<>\"'`\\#@&$:;,.=\n\t é",
  "\n  ",
  "/*",
  "{{",
  "{%",
  "<%",
  "<!--",
  "<script>",
  '"""',
  "end",
];

test("any damaged source gives facts within its lines, and the same as Windows saves it", async () => {
  const files = Object.entries({ ...SAMPLES, ...CONVENTIONAL }).map(([language, text]) =>
    fc.tuple(fc.constant(language), mutated([text], PIECES)),
  );
  const property = fc.asyncProperty(fc.oneof(...files), async ([language, text]) => {
    fc.pre(!/[\r\uFEFF]/.test(text));
    const facts = await extractFacts(text, language);
    const { symbols, references, imports, keys = [] } = facts;
    const lineCount = text.split("\n").length;
    const spans = [
      ...symbols.map(({ startLine, endLine }) => [startLine, endLine]),
      ...[...references, ...imports, ...keys].map(({ line }) => [line, line]),
    ];
    expect(spans.filter(([first, last]) => !(first >= 1 && first <= last && last <= lineCount))).toEqual([]);
    expect(await extractFacts(`\uFEFF${text.replaceAll("\n", "\r\n")}`, language)).toEqual(facts);
  });
  await fc.assert(property, seeded(500));
});
