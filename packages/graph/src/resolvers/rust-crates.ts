import type { FileId } from "@firstread/contracts";
import { parse } from "smol-toml";
import { append, firstOf, memoize, once } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { ancestorsOf, below, folderOf, joinPath, nameOf, stemOf } from "../paths.js";
import { type Fields, fieldsOf, itemsOf, stringsOf } from "./json.js";

/**
 * Rust's module tree, read from where files lie. Declarations alone would not do: many `mod` lines are
 * inside macros.
 */
interface Crates {
  /** The file of a module's child; `inline` names the inline modules between them. */
  child(file: FileId, inline: readonly string[], name: string): FileId | undefined;
  /** Undefined for a crate's root. */
  parent(file: FileId): FileId | undefined;
  root(file: FileId): FileId;
  /** The root of the library that a name means in this file. */
  library(file: FileId, name: string): FileId | undefined;
}

const TARGET_TABLES = ["lib", "bin", "test", "example", "bench"];
const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];
const DISCOVERED_ROOT =
  /^(?:build|src\/(?:lib|main)|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

/** Reads `Cargo.toml` files as they are needed. */
export function createCrates(layout: Layout): Crates {
  const { tree } = layout;
  const manifestAt = memoize((folder: string): Fields | undefined => {
    const file = tree.fileId(below(folder, "Cargo.toml"));
    return file === undefined ? undefined : parseToml(tree.readText(file));
  });
  const ownerOf = memoize(
    (file: FileId): string =>
      ancestorsOf(folderOf(layout.pathOf(file))).find((folder) => manifestAt(folder)) ?? "",
  );
  const declaredRoots = memoize((folder: string): FileId[] =>
    TARGET_TABLES.flatMap((table) => itemsOf(manifestAt(folder)?.[table]))
      .flatMap((target) => stringsOf(fieldsOf(target).path))
      .flatMap((path) => tree.fileId(joinPath(folder, path)) ?? []),
  );
  const isRoot = memoize((file: FileId): boolean => {
    const owner = ownerOf(file);
    const path = layout.pathOf(file);
    return (
      /^(?:lib|main)\.rs$/.test(nameOf(path)) ||
      DISCOVERED_ROOT.test(path.slice(owner ? owner.length + 1 : 0)) ||
      declaredRoots(owner).includes(file)
    );
  });
  const libraries = once(() => {
    const roots = new Map<string, FileId[]>();
    for (const file of layout.filesNamed("Cargo.toml")) {
      const folder = folderOf(layout.pathOf(file));
      const lib = fieldsOf(manifestAt(folder)?.lib);
      const root = tree.fileId(joinPath(folder, stringsOf(lib.path)[0] ?? "src/lib.rs"));
      if (root === undefined) continue;
      for (const name of stringsOf([lib.name, fieldsOf(manifestAt(folder)?.package).name]))
        append(roots, name.replaceAll("-", "_"), root);
    }
    return roots;
  });
  const renamesIn = memoize((owner: string) => {
    const workspaces = ancestorsOf(owner).map((folder) => fieldsOf(manifestAt(folder)?.workspace));
    const renames = new Map<string, string>();
    for (const manifest of [...workspaces, manifestAt(owner) ?? {}])
      for (const table of DEPENDENCY_TABLES)
        for (const [local, dependency] of Object.entries(fieldsOf(manifest[table])))
          for (const name of stringsOf(fieldsOf(dependency).package))
            renames.set(local.replaceAll("-", "_"), name.replaceAll("-", "_"));
    return renames;
  });

  const parent = memoize((file: FileId): FileId | undefined => {
    if (isRoot(file)) return undefined;
    const path = layout.pathOf(file);
    const module = nameOf(path) === "mod.rs" ? folderOf(path) : path.replace(/\.rs$/, "");
    if (module === "") return undefined;
    const declares = (other: FileId): boolean =>
      tree
        .facts(other)
        ?.imports.some(({ kind, specifier }) => kind === "module" && specifier === nameOf(module)) ?? false;
    return firstOf(ancestorsOf(folderOf(module)), (folder) => {
      const candidates = [
        ...[`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => below(folder, name))].flatMap(
          (candidate) => tree.fileId(candidate) ?? [],
        ),
        ...declaredRoots(ownerOf(file)).filter((root) => folderOf(layout.pathOf(root)) === folder),
      ];
      return candidates.length > 1 ? (candidates.find(declares) ?? candidates[0]) : candidates[0];
    });
  });
  const root = (file: FileId): FileId => {
    const above = parent(file);
    return above === undefined ? file : root(above);
  };
  const childFolder = memoize((file: FileId): string => {
    const path = layout.pathOf(file);
    return isRoot(file) || nameOf(path) === "mod.rs" ? folderOf(path) : below(folderOf(path), stemOf(path));
  });

  return {
    parent,
    root,
    child(file, inline, name) {
      const module = below(childFolder(file), [...inline, name].join("/"));
      const found = tree.fileId(`${module}.rs`) ?? tree.fileId(`${module}/mod.rs`);
      if (found === undefined || found === file) return undefined;
      // Integration tests lie side by side, and `tests/tokio.rs` is not what `use tokio` means in the others.
      const declared = (): boolean =>
        tree.facts(file)?.imports.some(({ kind, specifier }) => kind === "module" && specifier === name) ??
        false;
      return !isRoot(found) || declared() ? found : undefined;
    },
    library: (file, name) =>
      layout.nearest(file, libraries().get(renamesIn(ownerOf(file)).get(name) ?? name) ?? []),
  };
}

/** A manifest that is being edited may not parse: it says nothing. */
function parseToml(text: string | undefined): Fields {
  try {
    return parse(text ?? "");
  } catch {
    return {};
  }
}
