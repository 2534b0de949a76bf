import type { Options } from "tsup";
import { notices } from "./notices.js";

const shared: Options = {
  format: "esm",
  target: "node20",
  platform: "node",
  splitting: true,
  removeNodeProtocol: false,
  silent: true,
  // Declarations come from a separate, slower task that `npm start` and `npm test` skip.
  clean: ["!**/*.d.ts"],
};

/** A library: its dependencies stay external. */
export function library(options: Options = {}): Options {
  return { ...shared, entry: ["src/index.ts"], ...options };
}

/** A program: one dependency-free bundle, split so that a command loads only what it uses. */
export function program(options: Options): Options {
  return {
    ...shared,
    noExternal: [/.*/],
    minify: true,
    // write-file-atomic reads `__filename`.
    shims: true,
    // Bundled CommonJS dependencies call require() for Node's own modules.
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    ...options,
    esbuildPlugins: [notices, ...(options.esbuildPlugins ?? [])],
  };
}
