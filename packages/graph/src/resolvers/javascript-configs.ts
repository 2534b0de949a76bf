import type { FileId } from "@firstread/contracts";
import { firstOf, memoize } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { below, folderOf, joinPath } from "../paths.js";
import { matchPattern } from "./javascript-files.js";
import type { Packages } from "./javascript-packages.js";
import { type Fields, fieldsOf, itemsOf, parseJson, stringsOf } from "./json.js";

/** The path aliases of `tsconfig.json` and `jsconfig.json` files. */
interface Configs {
  /** The paths that a bare specifier may stand for in a folder, best first. */
  candidates(folder: string, specifier: string): string[];
  /** The paths that `rootDirs` merges with one, for a file in a folder. */
  merged(folder: string, path: string): string[];
  /** The `moduleSuffixes` that apply in a folder. */
  suffixes(folder: string): string[];
  /** Whether any project's configuration is read from this file. */
  reads(file: FileId): boolean;
}

/** An option with the folder of the file that set it, to which it is relative. */
interface Options {
  baseUrl?: { value: string; folder: string };
  paths?: { value: Fields; folder: string };
  rootDirs?: string[];
  moduleSuffixes?: string[];
}

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is TypeScript's own placeholder
const CONFIG_DIR = "${configDir}";

/** Reads configurations as they are needed. */
export function createConfigs(layout: Layout, packages: Packages): Configs {
  const { tree } = layout;
  const opened = new Set<FileId>();
  const read = memoize((file: FileId) => {
    opened.add(file);
    return parseJson(tree.readText(file));
  });
  const configAt = (path: string): FileId | undefined =>
    firstOf([path, `${path}.json`, below(path, "tsconfig.json")], (candidate) => tree.fileId(candidate));

  function findBase(file: FileId, specifier: string): FileId | undefined {
    if (specifier.startsWith(".")) return configAt(joinPath(folderOf(layout.pathOf(file)), specifier));
    const found = packages.locate(file, specifier);
    return found && configAt(below(found.folder, found.subpath));
  }

  function optionsOf(file: FileId, seen: Set<FileId>): Options {
    if (seen.has(file)) return {};
    seen.add(file);
    const config = read(file);
    const folder = folderOf(layout.pathOf(file));
    const options: Options = {};
    const { baseUrl, paths, rootDirs, moduleSuffixes } = fieldsOf(config.compilerOptions);
    if (rootDirs !== undefined) options.rootDirs = stringsOf(rootDirs).map((root) => joinPath(folder, root));
    if (moduleSuffixes !== undefined) options.moduleSuffixes = stringsOf(moduleSuffixes);
    if (typeof baseUrl === "string") options.baseUrl = { value: baseUrl, folder };
    if (paths !== undefined) options.paths = { value: fieldsOf(paths), folder };
    for (const specifier of stringsOf(config.extends).reverse()) {
      const base = findBase(file, specifier);
      const inherited = base === undefined ? {} : optionsOf(base, seen);
      options.baseUrl ??= inherited.baseUrl;
      options.paths ??= inherited.paths;
      options.rootDirs ??= inherited.rootDirs;
      options.moduleSuffixes ??= inherited.moduleSuffixes;
    }
    return options;
  }

  /** The nearest project that has aliases, with those beside it that it refers to, as templates lay them out. */
  const projectsFor = memoize((folder: string): { home: string; options: Options }[] => {
    const above = folder === "" ? [] : projectsFor(folderOf(folder));
    const own = CONFIG_NAMES.flatMap((name) => tree.fileId(below(folder, name)) ?? []);
    const referenced = own
      .flatMap((file) => itemsOf(read(file).references))
      .flatMap((reference) => stringsOf(fieldsOf(reference).path))
      .flatMap((path) => configAt(joinPath(folder, path)) ?? [])
      .filter((file) => folderOf(layout.pathOf(file)) === folder);
    const projects = [...own, ...referenced]
      .map((file) => ({ home: folder, options: optionsOf(file, new Set()) }))
      .filter(({ options }) => Object.values(options).some(Boolean));
    return projects.length > 0 ? projects : above;
  });

  return {
    candidates: (folder, specifier) =>
      projectsFor(folder).flatMap(({ home, options: { baseUrl, paths } }) => {
        const locate = (from: string, path: string): string =>
          path.startsWith(CONFIG_DIR) ? joinPath(home, path.slice(CONFIG_DIR.length)) : joinPath(from, path);
        const base = baseUrl && locate(baseUrl.folder, baseUrl.value);
        const match = paths && matchPattern(paths.value, specifier);
        const aliased = stringsOf(match?.value).map((target) =>
          locate(base ?? paths?.folder ?? "", target.split("*").join(match?.star)),
        );
        return base === undefined ? aliased : [...aliased, joinPath(base, specifier)];
      }),
    merged: (folder, path) =>
      projectsFor(folder).flatMap(({ options: { rootDirs = [] } }) => {
        const [own] = rootDirs
          .filter((root) => root === "" || path.startsWith(`${root}/`))
          .sort((a, b) => b.length - a.length);
        return own === undefined ? [] : rootDirs.map((root) => joinPath(root, path.slice(own.length)));
      }),
    suffixes: (folder) => projectsFor(folder).flatMap(({ options }) => options.moduleSuffixes ?? []),
    reads(file) {
      for (const config of CONFIG_NAMES.flatMap(layout.filesNamed))
        projectsFor(folderOf(layout.pathOf(config)));
      return opened.has(file);
    },
  };
}
