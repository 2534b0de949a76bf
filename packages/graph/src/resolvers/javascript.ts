import { isBuiltin } from "node:module";
import type { FileId } from "@firstread/contracts";
import { append, firstOf, memoize, once } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { createModuleResolver } from "../linking/modules.js";
import type { Resolver } from "../linking/resolver.js";
import { below, folderOf, joinPath, nameOf, stemOf } from "../paths.js";
import { createConfigs } from "./javascript-configs.js";
import { findFile, findFileOrIndex, findSourceOf, findTypeScriptFor } from "./javascript-files.js";
import { createPackages } from "./javascript-packages.js";

/** Aliases that frameworks define in generated or executable configuration, which is never read. */
const CONVENTIONAL_ALIASES: Record<string, string[]> = {
  "@/": ["src", ""],
  "~/": ["src", "app", ""],
  "$lib/": ["src/lib"],
};

/** React Native's bundler picks one of these for each platform. */
const PLATFORM_VARIANT = /^(.*?)(?:\/index)?\.(?:ios|android|native|web|windows|macos)\.[jt]sx?$/;

/** JavaScript, TypeScript, Vue and Svelte. A module is its file's path. */
export function createJavaScriptResolver(layout: Layout): Resolver {
  const { tree } = layout;
  const packages = createPackages(layout);
  const configs = createConfigs(layout, packages);

  const atPath = memoize((path: string): FileId | undefined => {
    const found = findFile(tree, path) ?? packages.entry(path, "");
    if (found !== undefined) return found;
    // Tests often import their own package's build output.
    const owner = packages.owner(path);
    const inner = owner === undefined ? "" : path.slice(owner ? owner.length + 1 : 0);
    return /^(?:dist|build|lib|out)(?:\/|$)/.test(inner)
      ? findSourceOf(tree, owner ?? "", inner.includes("/") ? inner : `${inner}/index`)
      : undefined;
  });

  const variants = once(() => {
    const byModule = new Map<string, FileId[]>();
    tree.files.forEach(({ path }, file) => {
      const module = /\.(?:ios|android|native|web|windows|macos)\./.test(path)
        ? PLATFORM_VARIANT.exec(path)?.[1]
        : undefined;
      if (module !== undefined) append(byModule, module, file);
    });
    return byModule;
  });

  /** The paths that a specifier may stand for without a package's help, best first. */
  function pathsFor(file: FileId, specifier: string): string[] {
    const folder = folderOf(layout.pathOf(file));
    if (!/^\.\.?(?:\/|$)/.test(specifier)) return configs.candidates(folder, specifier);
    const path = joinPath(folder, specifier);
    return [path, ...configs.merged(folder, path)];
  }

  function findAt(file: FileId, path: string): FileId | undefined {
    const withSuffix = (suffix: string): FileId | undefined =>
      findFile(tree, path + suffix) ?? findFile(tree, below(path, `index${suffix}`));
    return (
      firstOf(configs.suffixes(folderOf(layout.pathOf(file))), withSuffix) ??
      (/\.[cm]?tsx?$/.test(layout.pathOf(file)) ? findTypeScriptFor(tree, path) : undefined) ??
      atPath(path) ??
      variants().get(path)?.[0]
    );
  }

  function inPackage(file: FileId, specifier: string): FileId | undefined {
    const found = isBuiltin(specifier) ? undefined : packages.locate(file, specifier);
    return found && packages.entry(found.folder, found.subpath);
  }

  function resolve(file: FileId, written: string): FileId | undefined {
    const specifier = written.replace(/(?<=.)[?#].*$/, "");
    const folder = folderOf(layout.pathOf(file));
    const isRelative = /^\.\.?(?:\/|$)/.test(specifier);
    const namesFolder = isRelative && /(?:^|\/)\.{0,2}$/.test(specifier);
    const found =
      (namesFolder ? packages.entry(joinPath(folder, specifier), "") : undefined) ??
      firstOf(pathsFor(file, specifier), (path) => findAt(file, path));
    if (found !== undefined || isRelative) return found;
    const owner = packages.owner(folder) ?? "";
    if (specifier.startsWith("#")) {
      return firstOf(packages.privateTargets(owner, specifier), (target) =>
        target.startsWith(".") ? findSourceOf(tree, owner, joinPath("", target)) : inPackage(file, target),
      );
    }
    const [first, ...rest] = specifier.split("/");
    const roots = CONVENTIONAL_ALIASES[`${first}/`];
    if (!roots) return inPackage(file, specifier);
    return firstOf(roots, (root) => findFileOrIndex(tree, joinPath(below(owner, root), rest.join("/"))));
  }
  const resolvedIn = memoize((file: FileId) => memoize((specifier: string) => resolve(file, specifier)));

  const modules = createModuleResolver(tree, {
    moduleOf(file, specifier) {
      const target = resolvedIn(file)(specifier);
      return target === undefined ? undefined : layout.pathOf(target);
    },
    fileOf: memoize((module: string) => tree.fileId(module)),
    localName: (entry) => entry.alias,
    isVisible: (symbol) => symbol.exported,
    isBarrel: memoize((module: string) => {
      const file = tree.fileId(module);
      const imports = file === undefined ? [] : (tree.facts(file)?.imports ?? []);
      return stemOf(module) === "index" || imports.some(({ kind }) => kind === "reexport");
    }),
  });

  return {
    ...modules,
    linkImport(file, entry, link) {
      modules.linkImport(file, entry, link);
      if (variants().size === 0) return;
      for (const path of pathsFor(file, entry.specifier)) variants().get(path)?.forEach(link);
    },
    isManifest(file) {
      const name = nameOf(layout.pathOf(file));
      return name === "package.json" || (tree.facts(file) === undefined && configs.reads(file));
    },
  };
}
