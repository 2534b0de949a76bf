import { copyFileSync } from "node:fs";
import { build } from "tsup";
import { library, program } from "../../tooling/tsup.js";

/** The thread that matches, and all that it loads, in one folder that a program can copy. */
const matcher = program({
  entry: { worker: "src/typed/matcher/worker.ts" },
  outDir: "dist/matcher",
  outExtension: () => ({ js: ".mjs" }),
  splitting: false,
  config: false,
});

export default library({
  entry: ["src/index.ts", "src/tasks.ts", "src/ruler.ts"],
  async onSuccess() {
    await build(matcher);
    copyFileSync("node_modules/@ast-grep/wasm/wasm_bg.wasm", "dist/matcher/ast-grep.wasm");
    copyFileSync("ast-grep.NOTICE", "dist/matcher/ast-grep.NOTICE");
    copyFileSync("node_modules/tree-sitter-php/LICENSE", "dist/matcher/php.NOTICE");
    // In PHP's usual grammar, a pattern without `<?php` is mere text.
    copyFileSync("node_modules/tree-sitter-php/tree-sitter-php_only.wasm", "dist/matcher/php.wasm");
  },
});
