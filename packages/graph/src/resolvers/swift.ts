import { createGlobalResolver } from "../linking/global-names.js";
import type { Layout } from "../linking/layout.js";
import type { Resolver } from "../linking/resolver.js";

/** Swift, whose files see each other without imports. What an extension adds is known as `.name`. */
export function createSwiftResolver(layout: Layout): Resolver {
  return createGlobalResolver(layout, {
    languages: ["swift"],
    declared({ symbols }) {
      const own = new Set(symbols.flatMap(({ name, container }) => (container ? [] : name)));
      return symbols.flatMap(({ name, container, kind, exported }) => {
        if (!exported) return [];
        if (!container) return name;
        // A name of one word, such as `append`, is more likely the standard library's.
        const isTelling = kind !== "constant" && /[a-z][A-Z]/.test(name);
        return isTelling && !own.has(container.split(".")[0] ?? "") ? `.${name}` : [];
      });
    },
    used: ({ references }) =>
      references.flatMap(({ name, qualifier }) => (qualifier ? `.${name}` : [name, `.${name}`])),
  });
}
