// Patterns come from a repository and may never finish, so they run in a thread that can be ended.
/// <reference path="./ast-grep.d.ts" />
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import * as astGrep from "@ast-grep/wasm/wasm_bg.js";
import { Parser } from "web-tree-sitter";
import { lineFinder } from "../../check/lexical.js";
import type { Match, Reply, Search } from "./protocol.js";

declare const WebAssembly: {
  instantiate(
    bytes: Uint8Array,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
  RuntimeError: ErrorConstructor;
};

const MAX_MATCHES = 5000;
const KEPT_TREES = 8;
/** In other grammars `$A` is no name, and ast-grep needs a letter to stand for the `$`. */
const TAKES_DOLLARS = /^(?:javascript|typescript|tsx|java|dart)$/;

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const say = (reply: Reply): void => parentPort?.postMessage(reply);
const grammars = new Set<string>();
const trees = new Map<string, astGrep.SgRoot>();

/** The package's own entry imports its `.wasm` file as a module, which Node 20 refuses. */
async function start(grammarFolder: string): Promise<void> {
  const { instance } = await WebAssembly.instantiate(readFileSync(beside("ast-grep.wasm")), {
    "./wasm_bg.js": astGrep,
  });
  astGrep.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  await Parser.init({ wasmBinary: readFileSync(join(grammarFolder, "web-tree-sitter.wasm")), printErr() {} });
  await astGrep.initializeTreeSitter();
}

async function treeOf(text: string, grammar: string, grammarFile: string): Promise<astGrep.SgRoot> {
  if (grammars.size === 0) await start(dirname(grammarFile));
  if (!grammars.has(grammar)) {
    const libraryPath = grammar === "php" ? beside("php.wasm") : grammarFile;
    const expandoChar = TAKES_DOLLARS.test(grammar) ? "$" : "µ";
    await astGrep.registerDynamicLanguage({ [grammar]: { libraryPath, expandoChar } });
    grammars.add(grammar);
  }
  const key = `${grammar} ${text}`;
  const tree = trees.get(key) ?? astGrep.parse(grammar, text);
  trees.set(key, tree);
  for (const [oldest, stale] of trees) {
    if (trees.size <= KEPT_TREES) break;
    trees.delete(oldest);
    stale.free();
  }
  return tree;
}

function linesOf(node: astGrep.SgNode): Match {
  const range = node.range();
  const { start, end } = range;
  const match = { line: start.line + 1, endLine: end.line + 1 };
  for (const held of [start, end, range, node]) held.free();
  return match;
}

async function find(search: Search): Promise<Match[]> {
  if ("config" in search) {
    const root = (await treeOf(search.text, search.grammar, search.grammarFile)).root();
    say({ isReady: true });
    const matches = root.findAll(search.config).map(linesOf);
    root.free();
    return matches.slice(0, MAX_MATCHES);
  }
  say({ isReady: true });
  const lineAt = lineFinder(search.text);
  const matches: Match[] = [];
  // Without the flag, `\p{…}` and emoji ranges mean something else; with it, `\-` and `\"` are errors.
  const flags = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(search.regex) ? "gmu" : "gm";
  for (const { 0: found, index } of search.text.matchAll(new RegExp(search.regex, flags))) {
    const from = index + Math.max(0, found.search(/\S/));
    if (
      matches.push({ line: lineAt(from), endLine: lineAt(Math.max(from, index + found.length - 1)) }) >=
      MAX_MATCHES
    )
      break;
  }
  return matches;
}

parentPort?.on("message", (search: Search) => {
  find(search).then(
    (matches) => say({ matches }),
    (error: unknown) =>
      say({
        error: error instanceof Error ? error.message : String(error),
        isFatal: error instanceof WebAssembly.RuntimeError || error instanceof RangeError,
      }),
  );
});
