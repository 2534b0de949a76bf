import { readFile } from "node:fs/promises";
import * as TreeSitter from "web-tree-sitter";
import { type Deadline, timeoutError } from "./deadline.js";
import { ExtractionError } from "./extraction-error.js";
import { MeteredText } from "./metered-text.js";

/** Parses `text` and lends its tree to `read`. The tree is freed afterwards, so no node may be kept. */
export type Parse = <T>(text: string, deadline: Deadline, read: (root: TreeSitter.Node) => T) => T;

interface Runtime {
  started: Promise<typeof TreeSitter>;
  grammars: Map<string, Promise<Parse>>;
}

let current: Runtime | undefined;
let starts = 0;

export function assetUrl(name: string): URL {
  return new URL(name, new URL("../dist/grammars/", import.meta.url));
}

async function startLibrary(): Runtime["started"] {
  // The library keeps one wasm instance per module, so a restart after a crash needs a module of its own.
  const library: typeof TreeSitter =
    starts++ === 0 ? TreeSitter : await import(`${assetUrl("web-tree-sitter.mjs").href}?start=${starts}`);
  await library.Parser.init({ wasmBinary: await readFile(assetUrl("web-tree-sitter.wasm")), printErr() {} });
  return library;
}

/** The parser reports its progress every few microseconds, which is more often than the clock is worth reading. */
const REPORTS_PER_DEADLINE_CHECK = 16;

async function createParse(runtime: Runtime, grammar: string): Promise<Parse> {
  const { Language, Parser } = await runtime.started;
  const language = await Language.load(await readFile(assetUrl(`tree-sitter-${grammar}.wasm`)));
  let parser: TreeSitter.Parser | undefined;
  return (text, deadline, read) => {
    try {
      parser ??= new Parser().setLanguage(language);
      let reports = 0;
      const progressCallback = () => reports++ % REPORTS_PER_DEADLINE_CHECK === 0 && deadline.hasPassed();
      const source = new MeteredText(text, deadline);
      const tree = parser.parse(source.from, null, { progressCallback });
      source.stopMetering();
      if (!tree) {
        // Otherwise the next call would resume this parse.
        parser.reset();
        throw source.failure ?? timeoutError();
      }
      try {
        if (source.failure) throw source.failure;
        return read(tree.rootNode);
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
  const runtime = current;
  const parse =
    runtime.grammars.get(grammar) ??
    createParse(runtime, grammar).catch(async (error: unknown) => {
      // The files may come back, as after an upgrade.
      runtime.grammars.delete(grammar);
      await runtime.started.catch(() => {
        if (current === runtime) current = undefined;
      });
      throw error;
    });
  runtime.grammars.set(grammar, parse);
  return parse;
}
