import type { FileId } from "@firstread/contracts";
import { once } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { createNamespaceResolver } from "../linking/namespaces.js";
import type { Resolver } from "../linking/resolver.js";
import { ancestorsOf, folderOf } from "../paths.js";

/** C#. The directives of a file named like `GlobalUsings.cs` apply to its project's folder. */
export function createCSharpResolver(layout: Layout): Resolver {
  const holdsGlobalUsings = (file: FileId): boolean => /Usings\.cs$/.test(layout.pathOf(file));
  const globalUsings = once(() =>
    layout
      .filesIn("csharp")
      .filter(holdsGlobalUsings)
      .map((file) => ({
        folder: folderOf(layout.pathOf(file)).replace(/(?:^|\/)Properties$/, ""),
        imports: layout.tree.facts(file)?.imports ?? [],
      })),
  );
  return {
    ...createNamespaceResolver(layout, {
      languages: ["csharp"],
      seesOuterNamespaces: true,
      hasPartialTypes: true,
      hasExtensions: () => true,
      sharedImports(file) {
        const above = ancestorsOf(folderOf(layout.pathOf(file)));
        return globalUsings().flatMap(({ folder, imports }) => (above.includes(folder) ? imports : []));
      },
    }),
    isManifest: holdsGlobalUsings,
  };
}
