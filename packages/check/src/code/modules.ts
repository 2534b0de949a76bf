import { posix } from "node:path";
import { type Import, languageFamily } from "@firstread/contracts";
import { above, type Codebase, stemOf } from "./codebase.js";
import { escaped } from "./names.js";
import type { Source } from "./source.js";

const SCRIPT = /(?:\.d)?\.(?:[cm]?[jt]sx?|vue|svelte|astro|json)$/;

/** Whether a file is JavaScript or one of its kin. */
export const isScript = ({ language }: Source): boolean => languageFamily(language) === "javascript";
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

/** What stands before a script's bare imports, if its nearest tsconfig.json has a `baseUrl`. */
function baseFolder(code: Codebase, from: Source): string | undefined {
  const config = above(from.path)
    .flatMap((folder) => ["tsconfig.json", "jsconfig.json"].map((name) => posix.join(folder, name)))
    .find((path) => code.has(path));
  const url = config && /^[^/\n]*"baseUrl"\s*:\s*"(.*?)"/m.exec(code.source(config)?.text ?? "")?.[1];
  return url ? posix.join(posix.dirname(config), url, "/").replace(/^\.\/$/, "") : undefined;
}

/** The folder of the package that a Cargo or pub manifest gives a name. */
function packageFolder(code: Codebase, manifest: string, name: string): string | undefined {
  const [only, other] = code.withStem(stemOf(manifest)).filter((path) => {
    const text = posix.basename(path) === manifest ? code.source(path)?.text : undefined;
    return /^name *[:=] *["']?([\w-]+)/m.exec(text ?? "")?.[1]?.replaceAll("-", "_") === name;
  });
  return only && !other ? posix.dirname(only) : undefined;
}

function rustFiles(code: Codebase, from: Source, { specifier, line }: Import): string[] {
  const filesOf = (module: string): string[] =>
    [`${module}.rs`, ...["mod", "lib", "main"].map((stem) => `${module}/${stem}.rs`)].filter((path) =>
      code.has(path),
    );
  const [head = "", ...rest] = specifier.replace(/\bsuper\b/g, "..").split("::");
  const own = from.path.replace(/(?:\/(?:mod|lib|main))?\.rs$/, "");
  const inline = (from.facts?.symbols ?? [])
    .filter(({ kind, startLine, endLine }) => kind === "module" && startLine < line && line <= endLine)
    .map(({ name }) => name);
  if (head === "crate") {
    const root = above(from.path).find((folder) => /(?:^|\/)(?:src|bin)$/.test(folder));
    return root?.endsWith("src") ? filesOf(posix.join(root, ...rest)) : [];
  }
  const near = posix.join(own, ...inline, head === "self" ? "." : head);
  if (head === ".." || filesOf(near).length > 0) return filesOf(posix.join(near, ...rest));
  const folder = packageFolder(code, "Cargo.toml", head);
  return folder
    ? filesOf(posix.join(folder, "src", ...rest)).filter((path) => !path.endsWith("/main.rs"))
    : [];
}

function dartFiles(code: Codebase, from: Source, { specifier, line }: Import): string[] {
  // A part also sees what its library imports.
  if (from.lines[line - 1]?.startsWith("part of")) return [];
  const [, name, inner] = /^package:(\w+)\/(.*)/.exec(specifier) ?? [];
  const folder = name ? packageFolder(code, "pubspec.yaml", name) : posix.dirname(from.path);
  return folder
    ? [posix.join(folder, name ? `lib/${inner}` : specifier)].filter((path) => code.has(path))
    : [];
}

/** As {@link filesImported}, and in Rust and Dart too, where only the files that are present count. */
export function modulesImported(code: Codebase, from: Source, entry: Import): string[] {
  if (from.language === "rust") return rustFiles(code, from, entry);
  return from.language === "dart" ? dartFiles(code, from, entry) : filesImported(code, from, entry);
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
  if (!tail) {
    const base = isScript(from) && entry.specifier.includes("/") ? baseFolder(code, from) : undefined;
    return base === undefined
      ? []
      : paths(endingIn(entry.specifier.replace(SCRIPT, "")).filter(({ prefix }) => prefix === base));
  }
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

/** Whether a module may offer a name that it does not spell out; perhaps apart from those that a `*` passes on. */
export function isOpenEnded({ bare, facts, path }: Source, ignoresStars = false): boolean {
  return (
    !facts ||
    facts.hasSyntaxErrors ||
    /\.(?:vue|svelte|astro|json)$/.test(path) ||
    (!ignoresStars && /\bexport\s+(?:type\s+)?\*(?!\s*as)|\bimport\s+\*\s*$/m.test(bare)) ||
    /\bexport\s*=|\bdeclare module\b|\bmodule\.exports\b|\bexports[.[,]|^def __getattr__|\b(?:globals|locals|vars)\(\)|\bsys\.modules\b|\.global_enum\b/m.test(
      bare,
    )
  );
}
