import type { Layout } from "../linking/layout.js";
import { createNamespaceResolver } from "../linking/namespaces.js";
import type { Resolver } from "../linking/resolver.js";

/** Java, Kotlin and Scala, which see each other's packages. */
export function createJvmResolver(layout: Layout): Resolver {
  return createNamespaceResolver(layout, {
    languages: ["java", "kotlin", "scala"],
    hasExtensions: (file) => layout.tree.files[file]?.language === "kotlin",
  });
}
