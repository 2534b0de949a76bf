// Where a name comes from, through any modules that pass it on.
import { posix } from "node:path";
import { type CodeSymbol, type Import, languageFamily, type Reference } from "@firstread/contracts";
import type { Change } from "../change.js";
import type { Codebase } from "./codebase.js";
import { exportsName, isOpenEnded, isScript, modulesImported } from "./modules.js";
import { exactly, isCompound } from "./names.js";
import { isHiddenInGo, mayBind } from "./scopes.js";
import type { Source } from "./source.js";

/** A name in a module that a search for another reached. `*` is the module itself. */
interface Stop {
  path: string;
  name: string;
  /** Whether the module may have it as its own. */
  mayHave: boolean;
}

const MAX_USERS = 2000;
const SELF = /^(?:self|this|\$this|cls|Self|static)$/;
const DEFAULT_EXPORT = /^export default (?:(?:async )?function |class )?(\w+)(?![\w.])/m;
const TYPES = /\.d\.[cm]?ts$|\.pyi$/;
const UNKNOWN: Stop[] = [{ path: "", name: "", mayHave: true }];

/** Hundreds of files may take one name from a barrel of hundreds. */
const known = new WeakMap<Codebase, Map<string, Stop[]>>();

/** The imports that a module makes in order to pass names on. */
export const passedOn = ({ path, facts }: Source): Import[] =>
  facts?.imports.filter(({ kind }) => kind === "reexport" || path.endsWith("__init__.py")) ?? [];

/** Whether an import brings in a name without spelling it out. */
export function isWildcard(from: Source, { names, alias, line }: Import, name: string): boolean {
  if (from.language !== "dart") return names.some((each) => each.name === "*" && !each.alias);
  const [, verb, list = ""] =
    /^[^;]*?\b(show|hide)\s([^;]*)/.exec(from.bare.slice(from.offsetOf(line))) ?? [];
  return !alias && (verb === "show") === exactly(name).test(list);
}

/** The import of a module inside another, as Python and Rust write it. */
const inside = ({ language }: Source, entry: Import, name: string): Import => ({
  ...entry,
  specifier:
    language === "rust" ? `${entry.specifier}::${name}` : entry.specifier.replace(/[^.]$/, "$&.") + name,
});

function follow(code: Codebase, from: Source, entry: Import, name: string, seen: Set<string>): Stop[] {
  const paths = modulesImported(code, from, entry);
  const stops = paths.flatMap((path) =>
    name === "*" ? { path, name, mayHave: true } : stopsFrom(code, path, name, seen),
  );
  const isSubmodule =
    name !== "*" &&
    /^(?:python|rust)$/.test(from.language) &&
    !stops.some((each) => each.mayHave && each.path && !paths.includes(each.path));
  const inner = isSubmodule ? modulesImported(code, from, inside(from, entry, name)) : [];
  if (inner.length > 0) return inner.map((path) => ({ path, name: "*", mayHave: true }));
  return paths.length > 0 ? stops : UNKNOWN;
}

/** Where the imports that spell out a local name lead. Undefined if none does. */
function followNamed(
  code: Codebase,
  from: Source,
  entries: Import[],
  local: string,
  seen: Set<string>,
): Stop[] | undefined {
  const bound = entries.flatMap((entry) => {
    const isWhole = entry.names.length === 0 && from.language === "python";
    const name =
      (entry.alias ?? (isWhole && entry.specifier)) === local
        ? "*"
        : entry.names.find(({ name, alias }) => (alias ?? name) === local)?.name;
    return name ? { entry, name } : [];
  });
  return bound.length > 0
    ? bound.flatMap(({ entry, name }) => follow(code, from, entry, name, seen))
    : undefined;
}

function followWildcards(
  code: Codebase,
  from: Source,
  entries: Import[],
  name: string,
  seen: Set<string>,
): Stop[] {
  return entries.flatMap((entry) =>
    isWildcard(from, entry, name) ? follow(code, from, entry, name, seen) : [],
  );
}

/** Whether a module has a name to give, itself or from another. True where that cannot be told. */
export const mayOffer = (code: Codebase, path: string, name: string): boolean =>
  stopsFrom(code, path, name).some(({ mayHave }) => mayHave);

/** Every stop on the way from a module to whatever it offers by a name. */
function stopsFrom(code: Codebase, path: string, name: string, seen = new Set<string>()): Stop[] {
  const key = `${path}\0${name}`;
  const cache = known.get(code) ?? new Map<string, Stop[]>();
  known.set(code, cache);
  const isFirst = seen.size === 0;
  if (seen.size === seen.add(key).size) return [];
  const stops = cache.get(key) ?? search(code, path, name, seen);
  // A later search leaves out what an earlier one has seen.
  if (isFirst) cache.set(key, stops);
  return stops;
}

function search(code: Codebase, path: string, name: string, seen: Set<string>): Stop[] {
  const module = code.source(path);
  const here = (mayHave: boolean): Stop => ({ path, name, mayHave });
  if (!module?.facts) return [here(module ? module.text.trim() !== "" : code.has(path))];
  const isSpelled = module.text.includes(name) && (!isScript(module) || exportsName(module, name));
  const isDeclared = (local: string): boolean =>
    module.declarations.some((each) => each.name === local && !each.owner);
  const meant = name === "default" ? DEFAULT_EXPORT.exec(module.code)?.[1] : isSpelled ? name : undefined;
  if (meant && isDeclared(meant)) return [{ path, name: meant, mayHave: true }];
  const { imports } = module.facts;
  const passed = /^(?:python|rust)$/.test(module.language) ? imports : passedOn(module);
  const named = isSpelled
    ? followNamed(code, module, isScript(module) ? imports : passed, name, seen)
    : undefined;
  if (named) return [here(false), ...named];
  if ((isSpelled && mayBind(module, name)) || isOpenEnded(module, true)) return [here(true)];
  return [here(false), ...followWildcards(code, module, passed, name, seen)];
}

/** The stops from a name as it stands on a line of a file that does not define it. */
function stopsOfLocal(code: Codebase, user: Source, local: string, line: number): Stop[] {
  const { imports = [] } = user.facts ?? {};
  const entries = isScript(user) ? imports.filter(({ kind }) => kind !== "reexport") : imports;
  // A plain word may be a built-in that no wildcard hides.
  const isOwn = (): boolean =>
    !isCompound(local) ||
    mayBind(user, local, line) ||
    (user.language === "dart" && user.declarations.some(({ name }) => name === local));
  const stops = followNamed(code, user, entries, local, new Set());
  const hasWildcard = entries.some((entry) => isWildcard(user, entry, local));
  return stops ?? (!hasWildcard || isOwn() ? [] : followWildcards(code, user, entries, local, new Set()));
}

/** Whether a search reached a name in a file, and nothing else that may answer it. */
function endsAt(stops: Stop[], path: string, name: string): boolean {
  const isMeant = (each: Stop): boolean => each.path === path && each.name === name;
  const isItsTypes = (each: Stop): boolean => each.path.replace(TYPES, "") === path.replace(/\.\w+$/, "");
  return stops.some(isMeant) && stops.every((each) => !each.mayHave || isMeant(each) || isItsTypes(each));
}

/** The import by which a file takes a name from a module, directly or through others. */
export function importOfName(
  code: Codebase,
  user: Source,
  definer: Source,
  name: string,
): Import | undefined {
  return user.facts?.imports.find((entry) => {
    if (!entry.names.some((each) => each.name === name)) return false;
    if (definer.facts?.namespace && /^(?:java|kotlin|php)$/.test(user.language))
      return entry.specifier === definer.facts.namespace;
    return endsAt(follow(code, user, entry, name, new Set()), definer.path, name);
  });
}

/** The stops from a member of the module that a qualifier stands for. */
function stopsOfMember(code: Codebase, user: Source, { name, qualifier = "", line }: Reference): Stop[] {
  if (user.language === "rust") {
    const [head = "", ...rest] = qualifier.split(/\.|::/);
    const [imported = head] = (user.facts?.imports ?? []).flatMap(({ specifier, names }) =>
      names.flatMap((each) => ((each.alias ?? each.name) === head ? `${specifier}::${each.name}` : [])),
    );
    const specifier = [imported, ...rest].join("::");
    // The facts write `a.b()` and `a::b()` alike.
    return user.lines[line - 1]?.includes(`::${name}`)
      ? follow(code, user, { specifier, names: [], kind: "import", line }, name, new Set())
      : [];
  }
  return (followNamed(code, user, user.facts?.imports ?? [], qualifier, new Set()) ?? []).flatMap((each) =>
    each.name === "*" ? stopsFrom(code, each.path, name) : each.mayHave ? UNKNOWN : [],
  );
}

function resolvesInGo(user: Source, reference: Reference, { path, facts }: Source): boolean {
  const folder = posix.dirname(path);
  const isInReach = reference.qualifier
    ? user.facts?.imports.some(
        ({ alias, specifier }) =>
          (alias ?? facts?.namespace) === reference.qualifier && specifier.endsWith(`/${folder}`),
      )
    : posix.dirname(user.path) === folder && user.facts?.namespace === facts?.namespace;
  // A struct's field may be named like a type or function of the package.
  const isKey =
    !reference.qualifier &&
    new RegExp(`(?:^|[{,])\\s*${reference.name}:(?!=)`).test(user.lines[reference.line - 1] ?? "");
  return isInReach === true && !isKey && !isHiddenInGo(user, reference);
}

/** Whether a reference surely means a definition: by an import, by its package, or within its own file or class. */
export function resolvesTo(
  code: Codebase,
  user: Source,
  reference: Reference,
  definer: Source,
  symbol: CodeSymbol,
): boolean {
  const { name, qualifier, line } = reference;
  const owner = symbol.container?.split(".").at(-1);
  const isSameFile = user.path === definer.path;
  const isSameName = name === symbol.name;
  if (owner && user.language !== "go") {
    if (symbol.kind !== "method" || !isSameName) return false;
    if (qualifier === owner) return isSameFile || importOfName(code, user, definer, owner) !== undefined;
    return isSameFile && SELF.test(qualifier ?? "") && user.symbolAt(line)?.container === symbol.container;
  }
  if (owner || languageFamily(user.language) !== languageFamily(definer.language)) return false;
  if (user.language === "go") return isSameName && resolvesInGo(user, reference, definer);
  if (qualifier !== undefined) return endsAt(stopsOfMember(code, user, reference), definer.path, symbol.name);
  if (isSameFile) return isSameName && (isScript(user) || user.language === "python");
  if (/^(?:java|kotlin|php)$/.test(user.language))
    return (
      isSameName &&
      (importOfName(code, user, definer, name)?.names.some((each) => each.name === name && !each.alias) ??
        false)
    );
  return endsAt(stopsOfLocal(code, user, name, line), definer.path, symbol.name);
}

/** The files that may use a definition, by its name or by one that a re-export gives it. Importers come first. */
export function usersOf({ code, hasTime }: Change, definer: string, name: string): Set<Source> {
  const importers = new Set(code.linked(definer, "importedBy"));
  const users = new Set<Source>();
  const names = new Set([name]);
  for (const each of names) {
    const paths = code
      .filesWith(each)
      .toSorted((first, second) => Number(importers.has(second)) - Number(importers.has(first)));
    for (const path of paths) {
      const user = users.size < MAX_USERS && hasTime() ? code.source(path) : undefined;
      if (!user) continue;
      users.add(user);
      for (const one of passedOn(user).flatMap((entry) => entry.names))
        if (one.name === each && one.alias) names.add(one.alias);
    }
  }
  return users;
}
