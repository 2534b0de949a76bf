import { posix } from "node:path";
import { type CodeSymbol, type Import, languageFamily, type Reference } from "@firstread/contracts";
import { type Codebase, stemOf } from "./codebase.js";
import { escaped } from "./names.js";
import type { Source } from "./source.js";

const SCRIPT = /(?:\.d)?\.(?:[cm]?[jt]sx?|vue|svelte|astro|json)$/;
const SELF = /^(?:self|this|\$this|cls|Self|static)$/;

const isScript = ({ language }: Source): boolean => languageFamily(language) === "javascript";
const sharedLength = (first: string, second: string): number =>
  [...first].findIndex((mark, at) => mark !== second[at]) >>> 0;

/** The path, without its extension, that a relative import names. */
export function relativeTarget(from: Source, { specifier, kind }: Import): string | undefined {
  const folder = posix.dirname(from.path);
  if (from.language === "python") {
    const [, dots, rest = ""] = /^(\.+)(.*)/.exec(specifier) ?? [];
    return (
      dots && posix.join(folder, "../".repeat(dots.length - 1), rest.replaceAll(".", "/")).replace(/\/$/, "")
    );
  }
  const isRelative = isScript(from)
    ? /^\.\.?(?:\/|$)/.test(specifier)
    : from.language === "ruby" && kind === "relative";
  return isRelative
    ? posix
        .join(folder, specifier.replace(/\?.*/, ""))
        .replace(SCRIPT, "")
        .replace(/\.rb$|\/$/, "")
    : undefined;
}

/** The files, present or just deleted, that an import of a script, Python or Ruby file surely means. */
export function filesImported(code: Codebase, from: Source, entry: Import): string[] {
  const extension = isScript(from) ? SCRIPT : from.language === "python" ? /\.pyi?$/ : /\.rb$/;
  /** Each file of that name, with what stands before the module's path in its own. */
  const endingIn = (module: string): { path: string; prefix: string }[] =>
    [...new Set([posix.basename(module), stemOf(`${module}.x`), stemOf(module)])]
      .flatMap((stem) => code.withStem(stem))
      .flatMap((path) => {
        const bare = `/${path.replace(extension, "")}`;
        const names = extension.test(path) ? [bare, bare.replace(/\/(?:index|__init__)$/, "")] : [bare];
        const name = names.find((each) => each.endsWith(`/${module}`));
        return name ? [{ path, prefix: name.slice(1, -module.length) }] : [];
      });
  const paths = (found: { path: string }[]): string[] => [...new Set(found.map(({ path }) => path))];
  const target = relativeTarget(from, entry);
  if (target !== undefined) return paths(endingIn(target).filter(({ prefix }) => prefix === ""));
  if (from.language === "python") {
    const isRoot = (prefix: string): boolean =>
      !code.has(`${prefix}__init__.py`) && (prefix === "src/" || from.path.startsWith(prefix));
    return paths(endingIn(entry.specifier.replaceAll(".", "/")).filter(({ prefix }) => isRoot(prefix)));
  }
  const [, scoped, tail] =
    (isScript(from) && /^(?:[@~#]|\$lib|@[\w-]+\/([\w-]+))\/(.+)/.exec(entry.specifier)) || [];
  if (!tail) return [];
  // An alias stands for a folder near the top of the importing package; a package's name for its own folder.
  const found = endingIn(tail.replace(SCRIPT, "")).filter(({ prefix }) => {
    const top = prefix.replace(/(?:src\/lib|src|app|lib|js|resources\/js)\/$/, "");
    return scoped
      ? [prefix, top].some((each) => `/${each}`.endsWith(`/${scoped}/`))
      : from.path.startsWith(top) &&
          (top !== prefix ||
            /^(?:|.*\/?(?:src|app|js)\/)$/.test(prefix) ||
            code.has(`${prefix}package.json`));
  });
  const nearest = Math.max(...found.map(({ prefix }) => sharedLength(prefix, from.path)));
  return paths(found.filter(({ prefix }) => sharedLength(prefix, from.path) === nearest));
}

/** Whether a script has a name in any of its `export` statements. */
export function exportsName({ text }: Source, name: string): boolean {
  const word = `(?<![\\w$])${escaped(name)}(?![\\w$])`;
  // A certain finding rests on this, so it does not trust the rough telling of strings from code.
  const code = text.replace(/^[ \t]*\/\/.*/gm, "");
  // The later names of `export const a = 1,\n  b = 2` stand at the start of a line.
  return new RegExp(`\\bexport\\b(?:[^\\n{]*|[^\\n{=(]*[{[][^}]*)${word}|,\\n\\s*${word}\\s*=[^=>]`).test(
    code,
  );
}

/** Whether a module may offer a name that it does not spell out; perhaps apart from its `export *`. */
export function isOpenEnded({ bare, facts, path }: Source, ignoresStars = false): boolean {
  return (
    !facts ||
    facts.hasSyntaxErrors ||
    /\.(?:vue|svelte|astro|json)$/.test(path) ||
    (!ignoresStars && /\bexport\s+(?:type\s+)?\*(?!\s*as)/.test(bare)) ||
    /\bexport\s*=|\bdeclare module\b|\bimport\s+\*\s*$|\bmodule\.exports\b|\bexports[.[,]|^def __getattr__|\b(?:globals|locals|vars)\(\)|\bsys\.modules\b|\.global_enum\b/m.test(
      bare,
    )
  );
}

/** Whether a file may give a name a meaning of its own: it has it anywhere but in a call or after a dot. */
export function mayBind(source: Source, name: string): boolean {
  return (
    source.declarations.some(
      (each) => each.name === name && each.what !== "method" && each.what !== "field",
    ) ||
    new RegExp(
      `(?<![\\w.<$/]|new )${escaped(name)}(?![\\w(])|\\b(?:function\\*?|def|class|func) +${escaped(name)}\\b`,
    ).test(source.bare)
  );
}

/** The import by which a file takes a name from a module. */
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
    return filesImported(code, user, entry).includes(definer.path);
  });
}

/** Whether a name that qualifies another stands for a module. */
function isModuleAlias(code: Codebase, user: Source, qualifier: string, definer: Source): boolean {
  return (user.facts?.imports ?? []).some((entry) => {
    if (user.language === "go") {
      const folder = posix.dirname(definer.path);
      return (
        (entry.alias ?? definer.facts?.namespace) === qualifier &&
        entry.specifier.endsWith(`/${folder}`) &&
        !new RegExp(`\\b${escaped(qualifier)}(?:, \\w+)* (?::=|[*\\w[])`).test(
          user.bare.replace(/^package .*/m, ""),
        )
      );
    }
    const named = entry.names.find(({ name, alias }) => (alias ?? name) === qualifier);
    if (named && named.name !== "*") {
      const specifier = `${entry.specifier.replace(/[^.]$/, "$&.")}${named.name}`;
      return (
        user.language === "python" &&
        filesImported(code, user, { ...entry, specifier }).includes(definer.path)
      );
    }
    const isBound =
      named !== undefined || (entry.alias ?? (user.language === "python" && entry.specifier)) === qualifier;
    return isBound && filesImported(code, user, entry).includes(definer.path);
  });
}

/** Whether a reference surely means a definition: by an import, by its package, or within its own file or class. */
export function resolvesTo(
  code: Codebase,
  user: Source,
  { name, qualifier, line }: Reference,
  definer: Source,
  symbol: CodeSymbol,
): boolean {
  const owner = symbol.container?.split(".").at(-1);
  const isSameFile = user.path === definer.path;
  if (owner && user.language !== "go") {
    if (symbol.kind !== "method") return false;
    if (qualifier === owner) return isSameFile || importOfName(code, user, definer, owner) !== undefined;
    return isSameFile && SELF.test(qualifier ?? "") && user.symbolAt(line)?.container === symbol.container;
  }
  if (owner || languageFamily(user.language) !== languageFamily(definer.language)) return false;
  if (qualifier !== undefined) return isModuleAlias(code, user, qualifier, definer);
  if (user.language === "go")
    return (
      posix.dirname(user.path) === posix.dirname(definer.path) &&
      user.facts?.namespace === definer.facts?.namespace &&
      !new RegExp(`\\b${escaped(name)}(?:, \\w+)* (?::?=|func\\b)`).test(user.bare)
    );
  if (isSameFile) return isScript(user) || user.language === "python";
  return (
    importOfName(code, user, definer, name)?.names.some((each) => each.name === name && !each.alias) ?? false
  );
}
