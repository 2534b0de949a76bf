import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { stateFolders } from "@firstread/store/internal/folders";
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

/** Loads one of the program's ES modules, which code that is run by node:vm cannot do itself. */
export const importChunk = <Exports>(name: string): Promise<Exports> => import(name);

const requireFromFile = (name: string): unknown =>
  name.startsWith("./") ? loadSingleFile(name) : require(name);

/** Like `require` for a file that `tooling/single-file.ts` built, but with its bytecode cached. */
export function loadSingleFile<Exports>(name: string): Exports {
  if (!loaded.has(name)) {
    const filename = join(__dirname, name);
    const source = `(function(module,require,__filename,__importChunk){${readFileSync(filename, "utf8")}\n})`;
    const folder = bytecodeFolder();
    const script = folder ? compileCached(source, filename, folder) : new Script(source, { filename });
    const module = { exports: {} };
    script.runInThisContext()(module, requireFromFile, filename, importChunk);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as Exports;
}
