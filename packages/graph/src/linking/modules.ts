import type { CodeSymbol, FileFacts, FileId, Import, SourceTree } from "@firstread/contracts";
import { firstOf, memoize } from "../collections.js";
import type { Edit, Link, Resolver } from "./resolver.js";

/** A language in which a file is a module and may pass on another's names. A module is known by a path. */
interface ModuleSystem {
  moduleOf(file: FileId, specifier: string): string | undefined;
  /** Undefined for a module that is only a folder. */
  fileOf(module: string): FileId | undefined;
  submodule?(module: string, name: string): string | undefined;
  /** The local name by which an import refers to the module itself. */
  localName(entry: Import): string | undefined;
  /** Whether other modules can import a top-level symbol. */
  isVisible(symbol: CodeSymbol): boolean;
  /** Whether `module.name` may lead to another file, which is worth reading references for. */
  isBarrel(module: string): boolean;
}

/** Where a name leads: to a module itself, or to something in it. */
interface Origin {
  module: string;
  isModule: boolean;
}

/** The names that a module offers. */
interface Surface {
  /** `null` marks a name that is defined here; an import without `name` binds the module. */
  names: Map<string, { specifier: string; name?: string } | null>;
  /** Modules whose every name is passed on. */
  stars: string[];
}

/** Longer chains are cut, so that generated code cannot exhaust the stack. */
const MAX_HOPS = 32;

/** Links imports, and follows each imported name through re-exports to the file that defines it. */
export function createModuleResolver(tree: SourceTree, system: ModuleSystem): Resolver {
  const surfaceAt = memoize((file: FileId) => surfaceOf(tree.facts(file), system));

  function trace(module: string, name: string, seen: Set<string>, hops: number): Origin | undefined {
    const submodule = system.submodule?.(module, name);
    if (submodule !== undefined) return { module: submodule, isModule: true };
    const file = system.fileOf(module);
    const key = `${file} ${name}`;
    if (file === undefined || seen.has(key) || hops > MAX_HOPS) return undefined;
    seen.add(key);
    const { names, stars } = surfaceAt(file);
    const binding = names.get(name);
    if (binding === undefined) {
      return firstOf(stars, (specifier) => {
        const source = system.moduleOf(file, specifier);
        return source === undefined ? undefined : trace(source, name, seen, hops + 1);
      });
    }
    const source = binding ? system.moduleOf(file, binding.specifier) : undefined;
    if (source === undefined) return { module, isModule: false };
    if (binding?.name === undefined) return { module: source, isModule: true };
    return trace(source, binding.name, seen, hops + 1) ?? { module: source, isModule: false };
  }
  const originsIn = memoize((module: string) => memoize((name: string) => trace(module, name, new Set(), 0)));

  function linkMember(module: string, path: readonly string[], link: Link): void {
    let current = module;
    for (const name of path) {
      const origin = originsIn(current)(name);
      if (!origin) return;
      link(system.fileOf(origin.module));
      if (!origin.isModule) return;
      current = origin.module;
    }
  }

  function boundBarrels(file: FileId, facts: FileFacts): Map<string, string> {
    const barrels = new Map<string, string>();
    for (const entry of facts.imports) {
      const module = system.moduleOf(file, entry.specifier);
      if (module === undefined) continue;
      const local = system.localName(entry);
      if (local !== undefined && system.isBarrel(module)) barrels.set(local, module);
      for (const { name, alias } of entry.names) {
        const origin = name === "*" ? undefined : originsIn(module)(name);
        if (origin?.isModule && system.isBarrel(origin.module)) barrels.set(alias ?? name, origin.module);
      }
    }
    return barrels;
  }

  return {
    linkImport(file, entry, link) {
      const module = system.moduleOf(file, entry.specifier);
      if (module === undefined) return;
      let onlySubmodules = entry.names.length > 0;
      for (const { name } of entry.names) {
        if (name !== "*") linkMember(module, [name], link);
        onlySubmodules &&= system.submodule?.(module, name) !== undefined;
      }
      if (!onlySubmodules) link(system.fileOf(module));
    },

    linkUses(file, facts, link) {
      const barrels = boundBarrels(file, facts);
      if (barrels.size === 0) return;
      const ownerOf = memoize((qualifier: string) => {
        const path = qualifier.split(".");
        for (let length = path.length; length > 0; length--) {
          const module = barrels.get(path.slice(0, length).join("."));
          if (module !== undefined) return { module, rest: path.slice(length) };
        }
        return undefined;
      });
      for (const { qualifier, name } of facts.references) {
        const owner = qualifier === undefined ? undefined : ownerOf(qualifier);
        if (owner) linkMember(owner.module, [...owner.rest, name], link);
      }
    },

    affectedBy: (edit) => findAffected(edit, system, surfaceAt),
  };
}

function surfaceOf(facts: FileFacts | undefined, system: ModuleSystem): Surface {
  const surface: Surface = { names: new Map(), stars: [] };
  for (const symbol of facts?.symbols ?? [])
    if (!symbol.container && system.isVisible(symbol)) surface.names.set(symbol.name, null);
  for (const entry of facts?.imports ?? []) {
    const { specifier } = entry;
    const bind = (local: string, name?: string): void => {
      if (entry.kind === "reexport" || !surface.names.has(local))
        surface.names.set(local, { specifier, name });
    };
    const local = system.localName(entry);
    if (local !== undefined) bind(local);
    for (const { name, alias } of entry.names) {
      if (name !== "*") bind(alias ?? name, name);
      else if (local === undefined) surface.stars.push(specifier);
    }
  }
  return surface;
}

/**
 * A name is looked up in a file only by its importers, or for theirs when they pass it on. So a change
 * spreads upwards exactly as far as the changed names do. `*` stands for every name.
 */
function findAffected(edit: Edit, system: ModuleSystem, surfaceAt: (file: FileId) => Surface): Set<FileId> {
  const [before, after] = [surfaceOf(edit.before, system), surfaceOf(edit.after, system)];
  // These two can be imported without being written.
  const writersOf = (name: string) => (name === "*" || name === "default" ? undefined : edit.filesWith(name));
  const imported = new Set(Array.from(after.names.values(), (binding) => binding?.name));
  const mayBeLookedUp = (name: string): boolean =>
    [...(writersOf(name) ?? [undefined])].some((file) => file !== edit.file) || imported.has(name);
  const changed = [...new Set([...before.names.keys(), ...after.names.keys()])]
    .filter((name) => JSON.stringify(before.names.get(name)) !== JSON.stringify(after.names.get(name)))
    .filter(mayBeLookedUp);
  const reexports = (facts: FileFacts): boolean => facts.imports.some(({ kind }) => kind === "reexport");
  if (before.stars.join("\n") !== after.stars.join("\n") || reexports(edit.before) !== reexports(edit.after))
    changed.push("*");

  const affected = new Set<FileId>();
  const spread = new Map<FileId, Set<string>>([[edit.file, new Set(changed)]]);
  const pending = changed.length > 0 ? [edit.file] : [];
  for (const file of pending) {
    const names = spread.get(file) ?? new Set();
    for (const importer of edit.importersOf(file)) {
      if ([...names].some((name) => writersOf(name)?.has(importer) ?? true)) affected.add(importer);
      const surface = surfaceAt(importer);
      const passed = spread.get(importer) ?? new Set();
      const known = passed.size;
      if (surface.stars.length > 0) for (const name of names) passed.add(name);
      for (const [local, binding] of surface.names)
        if (binding?.name !== undefined && (names.has("*") || names.has(binding.name))) passed.add(local);
      spread.set(importer, passed);
      if (passed.size > known) pending.push(importer);
    }
  }
  return affected;
}
