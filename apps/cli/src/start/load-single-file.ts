import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import { stateFolders } from "@firstread/state";
import { compileCached } from "./code-cache.js";

const loaded = new Map<string, unknown>();

/** Beside the indexes, so that git ignores it and `clean --all` removes it. */
function bytecodeFolder(): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined;
  try {
    return join(stateFolders().cache, "index", "bytecode");
  } catch {
    // A user without a home folder is told so by the command.
    return undefined;
  }
}

/** In a single file, this also stands in for `import()`, which code that is run by node:vm cannot use. */
function requireFromFile(name: string): unknown {
  if (isBuiltin(name)) return require(name);
  if (name.endsWith(".cjs")) return loadSingleFile(name);
  const loading = import(name);
  // biome-ignore lint/suspicious/noThenProperty: the importer copies this object and awaits the copy.
  return { then: loading.then.bind(loading) };
}

/** Like `require` for a file that `tooling/single-file.ts` built, but with its bytecode cached. */
export function loadSingleFile<Exports>(name: string): Exports {
  if (!loaded.has(name)) {
    const filename = join(__dirname, name);
    const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`;
    const folder = bytecodeFolder();
    const script = folder ? compileCached(source, filename, folder) : new Script(source, { filename });
    const module = { exports: {} };
    script.runInThisContext()(module, module.exports, requireFromFile, filename, __dirname);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as Exports;
}
