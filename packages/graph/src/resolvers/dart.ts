import type { FileFacts, FileId } from "@firstread/contracts";
import { append, memoize, once } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { differs, type Resolver } from "../linking/resolver.js";
import { below, folderOf, joinPath } from "../paths.js";

const topNames = (facts: FileFacts | undefined): string[] =>
  (facts?.symbols ?? []).flatMap(({ name, container }) => (container ? [] : name));
const passedOn = (facts: FileFacts | undefined): string[] =>
  (facts?.imports ?? []).flatMap(({ kind, specifier }) => (kind === "reexport" ? specifier : []));

/** Dart: relative and `package:` imports, and through `export` and `part` the files that define what is used. */
export function createDartResolver(layout: Layout): Resolver {
  const { tree, pathOf } = layout;
  const packages = once(() => {
    const byName = new Map<string, FileId[]>();
    for (const file of layout.filesNamed("pubspec.yaml"))
      append(byName, /^name:\s*["']?(\w+)/m.exec(tree.readText(file) ?? "")?.[1] ?? "", file);
    return byName;
  });

  function resolve(file: FileId, uri: string): FileId | undefined {
    const [, name, path = ""] = /^package:(\w+)\/(.*)/.exec(uri) ?? [];
    if (name === undefined) return tree.fileId(joinPath(folderOf(pathOf(file)), uri));
    const manifest = layout.nearest(file, packages().get(name) ?? []);
    return manifest === undefined ? undefined : tree.fileId(below(folderOf(pathOf(manifest)), `lib/${path}`));
  }

  const behind = memoize((library: FileId): FileId[] => {
    const reached = new Set([library]);
    for (const file of reached)
      for (const uri of passedOn(tree.facts(file))) reached.add(resolve(file, uri) ?? library);
    return [...reached].slice(1);
  });

  return {
    linkImport: (file, { specifier }, link) => link(resolve(file, specifier)),
    linkUses(file, facts, link) {
      const hidden = facts.imports.flatMap(({ specifier }) => resolve(file, specifier) ?? []).flatMap(behind);
      const used = new Set(hidden.length > 0 ? facts.references.map(({ name }) => name) : []);
      for (const other of hidden) if (topNames(tree.facts(other)).some((name) => used.has(name))) link(other);
    },
    isManifest: (file) => pathOf(file).endsWith("pubspec.yaml"),
    affectedBy(edit) {
      if (!differs(edit, (facts) => [topNames(facts), passedOn(facts)])) return [];
      const affected = new Set(edit.importersOf(edit.file));
      for (const file of affected)
        if (passedOn(tree.facts(file)).length > 0)
          for (const importer of edit.importersOf(file)) affected.add(importer);
      return affected;
    },
  };
}
