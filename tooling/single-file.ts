import { chmodSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join, relative, resolve, sep } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** One CommonJS file to build. */
interface SingleFile {
  entry: string;
  name: string;
  /**
   * Whether a dynamic import of our own code goes into the file, by its module's name and its importer's path.
   * One that is another file's entry always leads to that file.
   */
  holds(module: string, importer: string): boolean;
}

const COMMONJS = { bundle: true, logLevel: "error", format: "cjs", platform: "node" } as const;

/** A library's chunk has a hash after its module's name. */
const moduleName = (path: string): string => basename(path).replace(/(?:-[A-Z0-9]{8})?\.c?[jt]s$/, "");

/**
 * Also builds modules of a split program as single CommonJS files, which Node loads much faster than dozens
 * of ES modules. The dynamic imports that a file does not hold lead to the program's chunks, which have
 * their own copies of shared code: no state may be shared with those, and no class tested by `instanceof`.
 * The files are run by node:vm, where `import()` does not work, so each becomes a `require` that their loader answers.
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
                if (kind !== "dynamic-import" || isBuiltin(path)) return undefined;
                const found = await build.resolve(path, { kind: "import-statement", resolveDir });
                const module = moduleName(found.path);
                const other = files.find((file) => moduleName(file.entry) === module);
                if (other) return { path: `./${other.name}`, external: true };
                if (!found.path.includes("node_modules") && holds(module, importer.split(sep).join("/")))
                  return undefined;
                const chunk = chunks.get(found.path);
                return chunk === undefined ? undefined : { path: chunk, external: true };
              });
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
            mainFields: ["module", "main"],
            plugins: [useChunks],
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
