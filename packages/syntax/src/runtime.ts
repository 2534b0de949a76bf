import { readFile } from "node:fs/promises";
import type * as TreeSitter from "web-tree-sitter";
import { type Deadline, timeoutError } from "./deadline.js";
import { ExtractionError } from "./extraction-error.js";
import { type Node, NodeSource, type WasmModule } from "./node.js";

/** Parses `text` and lends its tree to `read`. The tree is freed afterwards, so no node may be kept. */
export type Parse = <T>(
  text: string,
  deadline: Deadline,
  read: (root: Node, tree: TreeSitter.Tree) => T,
) => T;

interface Runtime {
  started: Promise<{ library: typeof TreeSitter; wasm: WasmModule }>;
  grammars: Map<string, Promise<Parse>>;
}

let current: Runtime | undefined;
let starts = 0;

function assetUrl(name: string): URL {
  return new URL(name, new URL("../dist/grammars/", import.meta.url));
}

async function startLibrary(): Runtime["started"] {
  // The library keeps one wasm instance per module, so a restart needs a module of its own.
  const library: typeof TreeSitter =
    starts++ === 0
      ? await import("web-tree-sitter")
      : await import(`${assetUrl("web-tree-sitter.mjs").href}?start=${starts}`);
  const wasmBinary = await readFile(assetUrl("web-tree-sitter.wasm"));
  const options = { wasmBinary, printErr() {} };
  await library.Parser.init(options);
  // A host that started this copy of the library before us has kept its module to itself.
  return "_ts_init" in options ? { library, wasm: options as unknown as WasmModule } : startLibrary();
}

/** The parser reports its progress every few microseconds, which is more often than the clock is worth reading. */
const REPORTS_PER_DEADLINE_CHECK = 16;

async function createParse(runtime: Runtime, grammar: string): Promise<Parse> {
  const { library, wasm } = await runtime.started;
  const { Language, Parser } = library;
  const language = await Language.load(await readFile(assetUrl(`tree-sitter-${grammar}.wasm`)));
  const nodes = new NodeSource(wasm, language);
  let parser: TreeSitter.Parser | undefined;
  return (text, deadline, read) => {
    try {
      parser ??= new Parser().setLanguage(language);
      let reports = 0;
      const progressCallback = () => reports++ % REPORTS_PER_DEADLINE_CHECK === 0 && deadline.hasPassed();
      const tree = parser.parse(text, null, { progressCallback });
      if (!tree) {
        // Otherwise the next call would resume this parse.
        parser.reset();
        throw timeoutError();
      }
      try {
        return read(nodes.rootOf(tree), tree);
      } finally {
        tree.delete();
      }
    } catch (cause) {
      if (cause instanceof ExtractionError) throw cause;
      // A trap can leave wasm memory in any state, so later loads start afresh.
      parser = undefined;
      if (current === runtime) current = undefined;
      const message = `The ${grammar} parser crashed (${String(cause)}); exclude the file.`;
      throw new ExtractionError("parser_crashed", message, { cause });
    }
  };
}

/** Loads the runtime and one grammar, each at most once. */
export function loadGrammar(grammar: string): Promise<Parse> {
  current ??= { started: startLibrary(), grammars: new Map() };
  const parse = current.grammars.get(grammar) ?? createParse(current, grammar);
  current.grammars.set(grammar, parse);
  return parse;
}
