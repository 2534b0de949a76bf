import type { Import } from "@firstread/contracts";
import { createGlobalResolver } from "../linking/global-names.js";
import type { Layout } from "../linking/layout.js";
import type { Resolver } from "../linking/resolver.js";

const dotted = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(".");

/** A module's full name, given the aliases of the file that writes it. */
export function expandAlias(imports: readonly Import[], written: string): string {
  const [first, ...rest] = written.split(".");
  for (const { specifier, names } of imports) {
    const aliased = names.find(({ name, alias }) => (alias ?? name.split(".").at(-1)) === first);
    if (aliased) return dotted(specifier, aliased.name, ...rest);
  }
  return written;
}

/** Elixir: modules by their full names, through `alias`, `import`, `use` and `require`. */
export function createElixirResolver(layout: Layout): Resolver {
  return createGlobalResolver(layout, {
    languages: ["elixir"],
    declared: ({ symbols }) =>
      symbols.flatMap(({ kind, container, name }) => (kind === "module" ? dotted(container, name) : [])),
    used: ({ imports, references }) => [
      ...imports.flatMap(({ specifier, names }) =>
        names.map(({ name }) => (name === "*" ? expandAlias(imports, specifier) : dotted(specifier, name))),
      ),
      ...references.map(({ name, qualifier }) =>
        expandAlias(imports, dotted(qualifier, /^[A-Z]/.test(name) ? name : "")),
      ),
    ],
  });
}
