import { chmodSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** One CommonJS file to build. */
export interface SingleFile {
  entry: string;
  name: string;
  /**
   * Whether a dynamic import of our own code goes into the file, by its module's name and its importer's path.
   * One that is another file's entry leads to that file.
   */
  holds(module: string, importer: string): boolean;
}

const COMMONJS = { bundle: true, logLevel: "error", format: "cjs", platform: "node" } as const;

/** A library's chunk has a hash after its module's name. */
const moduleName = (path: string): string => basename(path).replace(/(?:-[A-Z0-9]{8})?\.[jt]s$/, "");

/**
 * Also builds modules of a split program as single CommonJS files, which Node loads much faster than dozens
 * of ES modules. The dynamic imports that a file does not hold lead to the program's chunks, which have
 * their own copies of shared code: no state may be shared with those, and no class tested by `instanceof`.
 * The files are run by node:vm, where `import()` does not work, so their loader gives them `__importChunk`.
 */
export function singleFiles(files: readonly SingleFile[]): Plugin {
  return {
    name: "single-files",
    setup({ onEnd, esbuild, initialOptions: { outdir = "dist", conditions, target, minify } }) {
      onEnd(async ({ metafile }) => {
        if (!metafile) return;
        const chunks = new Map(
          Object.entries(metafile.outputs).map(([output, { entryPoint = "" }]) => [
            resolve(entryPoint),
            `./${relative(outdir, output).split(sep).join("/")}`,
          ]),
        );
        for (const { entry, name, holds } of files) {
          const useChunks: Plugin = {
            name: "use-chunks",
            setup(build) {
              build.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, importer }) => {
                if (kind !== "dynamic-import" || path.startsWith("node:")) return undefined;
                const found = await build.resolve(path, { kind: "import-statement", resolveDir });
                const module = moduleName(found.path);
                if (!found.path.includes("node_modules") && holds(module, importer.split(sep).join("/"))) {
                  const other = files.find((file) => moduleName(file.entry) === module);
                  return other && { path: `./${other.name}`, namespace: "required" };
                }
                const chunk = chunks.get(found.path);
                return chunk === undefined ? undefined : { path: chunk, namespace: "chunk" };
              });
              // A module with a `then` stands for what that gives.
              build.onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({
                contents: `export const then = (use, fail) => __importChunk(${JSON.stringify(path)}).then(use, fail);`,
              }));
              build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
                contents: `module.exports = require(${JSON.stringify(path)});`,
              }));
            },
          };
          await esbuild.build({
            ...COMMONJS,
            entryPoints: [entry],
            outfile: join(outdir, name),
            minify,
            conditions,
            target,
            supported: { "dynamic-import": false },
            plugins: [useChunks],
            external: ["*.cjs"],
            define: { "import.meta.url": "__fileUrl" },
            banner: {
              js: '"use strict";const __fileUrl=require("node:url").pathToFileURL(__filename).href;',
            },
          });
        }
      });
    },
  };
}

/**
 * Builds a program's entry as a CommonJS `.js` file, and marks the folder to say so. The program's ES modules
 * must end in `.mjs`. Each of `forwarded`, which are started by a `.js` name, gets a file that leads to its module.
 */
export function commonJsEntry(entry: string, forwarded: readonly string[]): Plugin {
  return {
    name: "commonjs-entry",
    setup({ onEnd, esbuild, initialOptions: { outdir = "dist", conditions, target, minify } }) {
      onEnd(async ({ metafile }) => {
        if (!metafile) return;
        const outfile = join(outdir, `${moduleName(entry)}.js`);
        await esbuild.build({ ...COMMONJS, entryPoints: [entry], outfile, conditions, target, minify });
        chmodSync(outfile, 0o755);
        writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
        for (const name of forwarded) writeFileSync(join(outdir, `${name}.js`), `import("./${name}.mjs");\n`);
      });
    },
  };
}
