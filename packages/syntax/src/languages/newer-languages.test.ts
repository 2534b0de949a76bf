import { expect, test } from "vitest";
import { outline } from "../../test/outline.js";
import { SAMPLES } from "../../test/samples.js";

test.each(Object.keys(SAMPLES))("reads %s, however it was saved", async (language) => {
  const text = SAMPLES[language];
  const facts = await outline(language, text);
  expect(facts).toMatchSnapshot();
  expect(await outline(language, `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(facts);
});

test("a header is Objective-C if it looks so, and a MATLAB file is not", async () => {
  expect((await outline("c", "@interface Cart : NSObject\n@end")).symbols).toEqual(["+class Cart 1-2"]);
  expect((await outline("objective-c", "function y = twice(x)\ny = 2 * x;\nend")).symbols).toEqual([]);
});

test.each([
  [
    "YAML",
    "en:\n  cart:\n    note: |\n      Hint: none\n    title: Your cart\n",
    ["cart>note 3-4", "cart>title 5-5"],
  ],
  [
    "JSON",
    '{\n  "cart": {\n    "title": "Your cart"\n  },\n  "Sign in": "Sign in"\n}',
    ["cart>title 3-3", "Sign in 5-5"],
  ],
  ["PHP", "<?php\nreturn [\n  'cart' => [\n    'title' => 'Your cart',\n  ],\n];", ["cart>title 4-4"]],
  ["gettext", 'msgid ""\nmsgstr ""\n\nmsgid ""\n"Your "\n"cart"\nmsgstr ""\n', ["Your cart 4-7"]],
  ["Android", '<resources>\n<string name="cart_title">Your cart</string>\n</resources>', ["cart_title 2-2"]],
  ["Android, empty", '<resources>\n<string name="a"/>\n<string name="b">B</string>', ["a 2-2", "b 3-3"]],
  ["Apple", '"cart.title" = "Your cart";', ["cart.title 1-1"]],
  ["ARB", '{\n "title": "Cart",\n "@title": {\n  "description": "x"\n }\n}', ["title 2-2"]],
])("reads the keys of a catalogue in %s", async (_, text, keys) => {
  expect((await outline("translations", text)).symbols).toEqual(keys.map((key) => `+constant ${key}`));
});
