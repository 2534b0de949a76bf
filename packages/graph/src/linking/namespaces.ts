import type { FileFacts, FileId, Import } from "@firstread/contracts";
import { append, firstOf, memoize, once } from "../collections.js";
import { segmentsOf } from "../paths.js";
import type { Layout } from "./layout.js";
import { differs, type Resolver } from "./resolver.js";

/** A language in which names belong to declared namespaces, whatever file they are in. */
interface NamespaceSystem {
  languages: readonly string[];
  /** Whether the names of enclosing namespaces are in scope. */
  seesOuterNamespaces?: boolean;
  /** Whether one type may be spread over several files. */
  hasPartialTypes?: boolean;
  /** Whether `value.name()` may call a function that is declared outside the value's type. */
  hasExtensions?(file: FileId): boolean;
  /** Imports that apply to a file without being written in it. */
  sharedImports?(file: FileId): readonly Import[];
}

/** Links imports and references by fully qualified name. */
export function createNamespaceResolver(layout: Layout, system: NamespaceSystem): Resolver {
  const { tree } = layout;
  const everyFile = (): FileId[] => system.languages.flatMap((language) => layout.filesIn(language));
  const declarations = once(() => {
    const files = new Map<string, FileId[]>();
    for (const file of everyFile())
      for (const name of declaredNames(tree.facts(file))) append(files, name, file);
    return files;
  });

  /** The files of the longest declared prefix, so that a member leads to its type. */
  function declaring(prefix: string, path: readonly string[]): FileId[] | undefined {
    for (let length = path.length; length > 0; length--) {
      const files = declarations().get(qualify(prefix, path.slice(0, length).join(".")));
      if (files) return files;
    }
    return undefined;
  }
  const choose = (from: FileId, files: readonly FileId[] = []): readonly (FileId | undefined)[] => {
    if (system.hasPartialTypes) return files;
    return files.includes(from) ? [] : [layout.nearest(from, files)];
  };

  return {
    linkImport(file, entry, link) {
      for (const { path } of bindingsOf(entry)) choose(file, declaring("", path)).forEach(link);
    },

    linkUses(file, facts, link) {
      const own = segmentsOf(facts.namespace ?? "");
      const scopes = system.seesOuterNamespaces
        ? own.map((_, outer) => own.slice(0, own.length - outer).join("."))
        : [own.join(".")];
      const bound = new Map<string, string[]>();
      for (const entry of [...facts.imports, ...(system.sharedImports?.(file) ?? [])]) {
        for (const { path, local } of bindingsOf(entry)) {
          if (local === "*") scopes.push(path.join("."));
          else bound.set(local, path);
        }
      }
      const linkName = memoize((written: string): void => {
        const path = segmentsOf(written);
        const imported = bound.get(path[0] ?? "");
        const files = imported
          ? declaring("", [...imported, ...path.slice(1)])
          : firstOf([...scopes, ""], (scope) => declaring(scope, path));
        choose(file, files).forEach(link);
      });
      const hasExtensions = system.hasExtensions?.(file);
      for (const { name, qualifier, kind } of facts.references) {
        if (qualifier !== "?") linkName(qualifier === undefined ? name : `${qualifier}.${name}`);
        if (qualifier !== undefined && hasExtensions && (kind === "call" || !system.hasPartialTypes))
          linkName(name);
      }
    },

    affectedBy: (edit) => (differs(edit, (facts) => [...declaredNames(facts)].sort()) ? everyFile() : []),
  };
}

function qualify(prefix: string, name: string): string {
  return prefix ? `${prefix}.${name}` : name;
}

/** The qualified names of a file's types, and of its functions and constants outside any type. */
function declaredNames(facts: FileFacts | undefined): Set<string> {
  const namespace = segmentsOf(facts?.namespace ?? "").join(".");
  const names = new Set<string>();
  for (const { name, kind, container = "", exported } of facts?.symbols ?? []) {
    if (kind === "class" || kind === "type") names.add(qualify(namespace, qualify(container, name)));
    // An extension function's container is its receiver, which is no part of its name.
    else if (!container || (kind === "function" && exported)) names.add(qualify(namespace, name));
  }
  return names;
}

/** Each qualified name in an import, with its local name; `*` for a wildcard. */
function bindingsOf({ specifier, names, alias }: Import): { path: string[]; local: string }[] {
  const prefix = segmentsOf(specifier);
  if (names.length === 0) return [{ path: prefix, local: alias ?? prefix.at(-1) ?? "" }];
  return names.map(({ name, alias: local }) => {
    const path = name === "*" ? prefix : [...prefix, ...segmentsOf(name)];
    return { path, local: local ?? (name === "*" ? name : (path.at(-1) ?? "")) };
  });
}
