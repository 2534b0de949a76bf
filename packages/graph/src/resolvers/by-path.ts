// Languages whose imports are paths, looked up along a search path that only the build knows.
import type { FileId } from "@firstread/contracts";
import { firstOf } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import type { Resolver, ResolverFactory } from "../linking/resolver.js";
import { below, folderOf, joinPath, nameOf } from "../paths.js";

/** Looks beside the importer, then at the nearest file whose path ends as written. */
function byPath(spellings: (specifier: string) => string[]): ResolverFactory {
  return (layout: Layout): Resolver => ({
    linkImport(file, { specifier }, link) {
      const paths = spellings(specifier);
      const folder = folderOf(layout.pathOf(file));
      const elsewhere = (path: string): FileId | undefined => {
        const ending = `/${joinPath("", path).replace(/^(?:\.\.\/)+/, "")}`;
        const found = layout
          .filesNamed(nameOf(ending))
          .filter((other) => other !== file && `/${layout.pathOf(other)}`.endsWith(ending));
        return layout.nearest(file, found);
      };
      const beside = firstOf(paths, (path) => layout.tree.fileId(joinPath(folder, path)));
      link(beside !== undefined && beside !== file ? beside : firstOf(paths, elsewhere));
    },
    affectedBy: () => [],
  });
}

/** Lua's `require "a.b"`. */
export const createLuaResolver = byPath((module) =>
  [".lua", "/init.lua"].map((ending) => module.replaceAll(".", "/") + ending),
);

/** Zig's `@import` of a file. */
export const createZigResolver = byPath((path) => (path.endsWith(".zig") ? [path] : []));

/** A script that is sourced or run, and Bats's `load`. */
export const createShellResolver = byPath((path) => (path.startsWith("/") ? [] : [path, `${path}.bash`]));

/** The imports of Protocol Buffers. */
export const createProtobufResolver = byPath((path) => [path]);

/** `@import` and `@use`, with Sass's partials and index files. */
export const createStyleResolver = byPath((written) => {
  if (/^\w+:|^\/\//.test(written)) return [];
  const path = written.replace(/^[~@]\//, "");
  const names = [path, below(folderOf(path), `_${nameOf(path)}`), `${path}/_index`, `${path}/index`];
  return names.flatMap((name) =>
    /\.(?:s?css|sass|less)$/.test(name)
      ? name
      : ["scss", "sass", "css", "less"].map((ending) => `${name}.${ending}`),
  );
});
