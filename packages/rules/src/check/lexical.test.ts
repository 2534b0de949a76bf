import fc from "fast-check";
import { expect, it } from "vitest";
import { layersOf } from "./lexical.js";

it.each([
  ["a.ts", "f(/[`'\"]/); code(); // note", "f(/     /); code();"],
  ["a.ts", "f(`a\\\\`, a / b / c); /* note */", "f(`   `, a / b / c);"],
  ["a.py", "f('#') # note", "f(' ')"],
  ["a.html.erb", "<p>it's</p><%# note %>", "<p>it's</p>"],
])("tells code from strings and comments in %s: %s", (path, text, bare) => {
  const layers = layersOf(text, path);
  expect(layers.bare.trimEnd()).toBe(bare);
  expect(layers.comments).toContain("note");
});

it("keeps every character in its place", () => {
  const marks = fc.constantFrom(..."\"'`/*#\\\n[(a ", "<!--", "-->", '"""');
  const paths = fc.constantFrom("a.ts", "a.go", "a.py", "a.rb", "a.php", "a.vue", "a.sql");
  const shape = (text) => text.replace(/[^\n]/g, ".");
  fc.assert(
    fc.property(fc.array(marks, { maxLength: 40 }), paths, (parts, path) => {
      const text = parts.join("");
      expect(Object.values(layersOf(text, path)).map(shape)).toEqual(Array(3).fill(shape(text)));
    }),
    { seed: 19, numRuns: 300 },
  );
});
