import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { library } from "../../tooling/tsup.js";

const WASM_FILES = [
  "web-tree-sitter/web-tree-sitter.wasm",
  ...["hcl", "kotlin", "lua", "zig"].map(
    (name) => `@tree-sitter-grammars/tree-sitter-${name}/tree-sitter-${name}.wasm`,
  ),
  // Their own packages have no wasm that loads.
  ...["dart", "swift"].map((name) => `@cursorless/tree-sitter-wasms/out/tree-sitter-${name}.wasm`),
  ...["bash", "elixir", "objc", "scala"].map((name) => `tree-sitter-${name}/tree-sitter-${name}.wasm`),
  "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm",
  "tree-sitter-typescript/tree-sitter-tsx.wasm",
  ...["c", "cpp", "go", "java", "javascript", "php", "python", "ruby", "rust", "typescript"].map(
    (name) => `tree-sitter-${name}/tree-sitter-${name}.wasm`,
  ),
];

function copy(from: string, name = basename(from)): void {
  copyFileSync(`node_modules/${from}`, `dist/grammars/${name}`);
}

export default library({
  entry: ["src/index.ts", "src/internal.ts"],
  async onSuccess() {
    mkdirSync("dist/grammars", { recursive: true });
    for (const file of WASM_FILES) {
      copy(file);
      // pnpm leaves our own licence out of a tarball that has any file named LICENSE.
      const folder = dirname(file).replace(/\/out$/, "");
      const licence = readdirSync(`node_modules/${folder}`).find((name) => name.startsWith("LICENSE"));
      copy(`${folder}/${licence}`, `${basename(folder)}.NOTICE`);
    }
    copyFileSync("dart-and-swift.NOTICE", "dist/grammars/dart-and-swift.NOTICE");
    // A bundled module cannot be loaded a second time, which restarting after a crash needs.
    const runtime = readFileSync("node_modules/web-tree-sitter/web-tree-sitter.js", "utf8");
    writeFileSync("dist/grammars/web-tree-sitter.mjs", runtime.replace(/^\/\/# sourceMappingURL.*/m, ""));
  },
});
