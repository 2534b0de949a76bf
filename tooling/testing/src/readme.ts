/** The project that the READMEs' examples run in. */
export const EXAMPLE_PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": '{ "private": true, "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/tax.js": "export function computeTax(amount) {\n  return amount * 0.2;\n}\n",
  "src/cart.js":
    'import { computeTax } from "./tax.js";\n\nexport function total(sum) {\n  return sum + computeTax(sum);\n}\n',
  "src/cart.test.js":
    'import { test } from "node:test";\nimport { total } from "./cart.js";\n\ntest("adds the tax", () => total(10));\n',
};

/** A README's first `js` block, and a pattern for the `text` block after it, in which `...` stands for anything. */
export function readmeExample(readme: string): { code: string; output: RegExp | undefined } {
  const [, code = "", printed] = /^```js\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?/ms.exec(readme) ?? [];
  const pieces = printed
    ?.trim()
    .split("...")
    .map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return { code, output: pieces && new RegExp(`^\\s*${pieces.join("[^]*")}\\s*$`) };
}
