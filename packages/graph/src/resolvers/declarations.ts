// Languages that declare and do not compute.
import { createGlobalResolver } from "../linking/global-names.js";
import type { Layout } from "../linking/layout.js";
import type { Resolver } from "../linking/resolver.js";
import { folderOf, joinPath } from "../paths.js";

/** GraphQL and Prisma, whose schemas may be spread over many files. */
export function createSchemaResolver(layout: Layout): Resolver {
  const extensionOf = (path: string): string => (path.endsWith(".prisma") ? "prisma" : "graphql");
  return createGlobalResolver(layout, {
    languages: ["graphql", "prisma"],
    declared: ({ symbols }, path) =>
      symbols.flatMap(({ name, container }) => (container ? [] : `${extensionOf(path)} ${name}`)),
    used: ({ references }, path) => references.map(({ name }) => `${extensionOf(path)} ${name}`),
  });
}

/** HCL. A folder is a module, whose files see each other's addresses. */
export function createHclResolver(layout: Layout): Resolver {
  return {
    ...createGlobalResolver(layout, {
      languages: ["terraform", "hcl"],
      declared: ({ symbols }, path) =>
        symbols.map(({ name, container }) => `${folderOf(path)} ${container}.${name}`),
      used: ({ references }, path) =>
        references.map(({ name, qualifier }) => `${folderOf(path)} ${qualifier}.${name}`),
    }),
    linkImport(file, { specifier }, link) {
      const folder = joinPath(folderOf(layout.pathOf(file)), specifier);
      for (const other of layout.filesIn("terraform"))
        if (folderOf(layout.pathOf(other)) === folder) link(other);
    },
  };
}
