import { posix } from "node:path";
import type { Project } from "../project.js";
import { type Item, readItems } from "./items.js";

/** A file's place in a crate. */
export interface RustModule {
  /** Empty for the root file. */
  path: string[];
  /** What it and the modules above it are gated by; without them it compiles to no tests at all. */
  features: string[];
}

/** Bounds the search of a large crate for a file that no plain `mod` line declares. */
const MAX_FILES_READ = 300;

function gatingFeatures(attributes: readonly string[]): string[] {
  const gates = attributes
    .filter((attribute) => /^#!?\[\s*cfg\s*\(/.test(attribute))
    .join("")
    .replace(/\bnot\s*\((?:[^()]|\([^()]*\))*\)/g, "")
    // One alternative is enough, and they may exclude each other.
    .replace(/\bany\s*\(([^()]*)\)/g, (_, list: string) =>
      /(?:^|,)\s*test\s*(?:,|$)/.test(list) ? "" : (/feature\s*=\s*"[^"]+"/.exec(list)?.[0] ?? ""),
    );
  return [...gates.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([, feature = ""]) => feature);
}

const attributesOf = (item: Item): string[] =>
  [...item.parents, item].flatMap(({ attributes }) => attributes);

function pathAttribute({ attributes }: Item): string | undefined {
  return /(?:#\[|,)\s*path\s*=\s*"([^"]+)"/.exec(attributes.join(""))?.[1];
}

/** The features that gate a file's test functions; with `names`, only the functions so named. */
export function testFeatures(source: string, names?: readonly string[]): string[] {
  const { items, attributes } = readItems(source);
  const tests = items.filter(
    (item) =>
      item.kind === "function" &&
      (names?.includes(item.name) ?? item.attributes.some((each) => /^#\[[\w:]*test/.test(each))),
  );
  return gatingFeatures([...attributes, ...tests.flatMap(attributesOf)]);
}

/** Follows the `mod` lines from a target's root file to a file. */
export function findModule(project: Project, root: string, wanted: string): RustModule | undefined {
  const seen = new Set<string>();
  const visit = (file: string, ownsFolder: boolean, module: RustModule): RustModule | undefined => {
    if (file === wanted) return module;
    if (seen.has(file) || seen.size >= MAX_FILES_READ) return undefined;
    seen.add(file);
    const { items, attributes } = readItems(project.read(file));
    const own = ownsFolder ? posix.dirname(file) : file.replace(/\.rs$/, "");
    const children = items
      .filter(({ kind }) => kind === "file module")
      .flatMap((item) => {
        const folder = posix.join(own, ...item.parents.map((parent) => pathAttribute(parent) ?? parent.name));
        const named = pathAttribute(item);
        const candidates = named
          ? [posix.join(item.parents.length > 0 ? folder : posix.dirname(file), named)]
          : [posix.join(folder, `${item.name}.rs`), posix.join(folder, item.name, "mod.rs")];
        const path = candidates.find((candidate) => project.file(candidate));
        return path ? { item, path, ownsFolder: named !== undefined || path.endsWith("/mod.rs") } : [];
      });
    const isOnTheWay = ({ path }: { path: string }): number =>
      Number(path === wanted || wanted.startsWith(`${path.replace(/(?:\/mod)?\.rs$/, "")}/`));
    for (const child of children.toSorted((a, b) => isOnTheWay(b) - isOnTheWay(a))) {
      const { item } = child;
      const found = visit(child.path, child.ownsFolder, {
        path: [...module.path, ...[...item.parents, item].map(({ name }) => name)],
        features: [...module.features, ...gatingFeatures([...attributes, ...attributesOf(item)])],
      });
      if (found) return found;
    }
    return undefined;
  };
  return visit(root, true, { path: [], features: [] });
}
