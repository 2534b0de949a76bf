import type { FileId } from "@firstread/contracts";
import { firstOf, memoize } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { createModuleResolver } from "../linking/modules.js";
import type { Resolver } from "../linking/resolver.js";
import { ancestorsOf, below, folderOf, joinPath, nameOf } from "../paths.js";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const PYTEST_CONFIGS = ["pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"];
/** Its value is a TOML list or string, or words that may go on in indented lines. */
const PYTHON_PATH =
  /^\[(?:tool[.:])?pytest[\w.]*\]\n(?:(?!\[).*\n)*?pythonpath\s*=[ \t]*(\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)/m;
const SOURCE_FOLDERS = ["", "src", "lib", "python"];
const MODULE_FILES = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];

/** Python. A module is its path without an extension, so `a/b` is `a/b.py`, `a/b/__init__.py` or a bare folder. */
export function createPythonResolver(layout: Layout): Resolver {
  const { tree } = layout;
  const folders = () =>
    layout.fixed("python folders", () => {
      const all = new Set<string>();
      for (const file of layout.filesIn("python"))
        for (let folder = folderOf(layout.pathOf(file)); !all.has(folder); folder = folderOf(folder))
          all.add(folder);
      return all;
    });
  const fileOf = memoize((module: string): FileId | undefined =>
    module === ""
      ? tree.fileId("__init__.py")
      : firstOf(MODULE_FILES, (ending) => tree.fileId(module + ending)),
  );
  const isPackage = memoize((folder: string) => tree.fileId(below(folder, "__init__.py")) !== undefined);
  const exists = (module: string): boolean => folders().has(module) || fileOf(module) !== undefined;
  const sourceRoots = (folder: string): string[] =>
    SOURCE_FOLDERS.map((name) => below(folder, name)).filter((root) => folders().has(root));

  const pytestRoots = (folder: string): string[] =>
    PYTEST_CONFIGS.flatMap((name) => tree.fileId(below(folder, name)) ?? [])
      .flatMap((file) => PYTHON_PATH.exec(tree.readText(file) ?? "")?.[1]?.match(/[^\s"',[\]]+/g) ?? [])
      .map((path) => joinPath(folder, path));

  /** Where the importer's own tools put `sys.path`: folders above it that are not inside a package. */
  const rootsAbove = memoize((folder: string): string[] => {
    const inherited = folder === "" ? [] : rootsAbove(folderOf(folder));
    return folder !== "" && isPackage(folder)
      ? inherited
      : [...pytestRoots(folder), ...sourceRoots(folder), ...inherited];
  });

  /** Other projects of a monorepo, and any other folder that holds a top-level package. Fixtures are left out. */
  const installedRoots = () =>
    layout.fixed("python roots", () => {
      const outsideTests = (name: string): string[] =>
        layout
          .filesNamed(name)
          .filter((file) => tree.files[file]?.role !== "test")
          .map((file) => folderOf(layout.pathOf(file)));
      const projects = MANIFESTS.flatMap(outsideTests).flatMap(sourceRoots);
      const holders = outsideTests("__init__.py")
        .map(folderOf)
        .filter((folder) => !ancestorsOf(folder).some(isPackage));
      return [...new Set([...projects, ...holders])];
    });
  // A loose script in another project is not importable, and would capture names such as `json`.
  const installed = memoize((path: string): string | undefined => {
    const top = path.split("/", 1)[0] ?? "";
    const roots = installedRoots().filter((root) => folders().has(below(root, top)));
    return findUnder(roots, path);
  });

  /** As in Python, a real module in any root wins over a namespace package in an earlier one. */
  function findUnder(roots: readonly string[], path: string): string | undefined {
    let namespace: string | undefined;
    for (const root of roots) {
      const module = below(root, path);
      if (fileOf(module) !== undefined) return module;
      if (folders().has(module)) namespace ??= module;
    }
    return namespace;
  }

  const absoluteFrom = memoize((roots: string[]) =>
    memoize((specifier: string) => {
      const path = specifier.replaceAll(".", "/");
      const near = findUnder(roots, path);
      return near !== undefined && fileOf(near) !== undefined ? near : (installed(path) ?? near);
    }),
  );
  const folderAt = memoize((file: FileId) => folderOf(layout.pathOf(file)));

  const modules = createModuleResolver(tree, {
    fileOf,
    moduleOf(file, specifier) {
      if (!specifier.startsWith(".")) return absoluteFrom(rootsAbove(folderAt(file)))(specifier);
      const name = specifier.replace(/^\.+/, "");
      const up = "../".repeat(specifier.length - name.length - 1);
      const module = joinPath(folderAt(file), up + name.replaceAll(".", "/"));
      return exists(module) ? module : undefined;
    },
    submodule(module, name) {
      if (!folders().has(module)) return undefined;
      const child = below(module, name);
      return exists(child) ? child : undefined;
    },
    localName: (entry) => (entry.names.length === 0 ? (entry.alias ?? entry.specifier) : undefined),
    isVisible: () => true,
    isBarrel: (module) => folders().has(module),
  });
  return { ...modules, isManifest: (file) => PYTEST_CONFIGS.includes(nameOf(layout.pathOf(file))) };
}
