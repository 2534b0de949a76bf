import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { stateFolders } from "@firstread/store";
import type { Check } from "./check.js";

const OLDEST_NODE = 20;

/** Whether this Node is new enough. */
export const nodeCheck: Check = {
  name: "node",
  async run() {
    const version = process.versions.node;
    return Number.parseInt(version, 10) >= OLDEST_NODE
      ? { status: "ok", message: `Node ${version}` }
      : { status: "failed", message: `Node ${version} is too old. Install Node ${OLDEST_NODE} or newer.` };
  },
};

/** Whether the grammars beside the bundle are there and whole. */
export const parsersCheck: Check = {
  name: "parsers",
  async run(_root, program) {
    if (program === undefined) return undefined;
    const folder = join(dirname(program), "grammars");
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".wasm")) : [];
    const { WebAssembly } = globalThis as unknown as { WebAssembly: { validate(bytes: Buffer): boolean } };
    const broken = names.filter((name) => !WebAssembly.validate(readFileSync(join(folder, name))));
    if (names.length > 0 && broken.length === 0) {
      return { status: "ok", message: `${names.length} WebAssembly modules are intact` };
    }
    const problem = names.length === 0 ? "The grammars are missing" : `Damaged: ${broken.join(", ")}`;
    return { status: "failed", message: `${problem}. Install Firstread again.` };
  },
};

/** Whether the folder can be written, or made. */
export function isWritableFolder(folder: string): boolean {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK | constants.X_OK);
    return statSync(nearest).isDirectory();
  } catch {
    return false;
  }
}

/** Whether the cache can be written. */
export const cacheCheck: Check = {
  name: "cache",
  async run() {
    const { cache } = stateFolders();
    return isWritableFolder(cache)
      ? { status: "ok", message: cache }
      : { status: "failed", message: `${cache} cannot be written. Set FIRSTREAD_HOME to a folder that can.` };
  },
};
