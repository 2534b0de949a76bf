import {
  type FileFacts,
  type FileGraph,
  type FileId,
  invertLists,
  type Key,
  listAt,
  packLists,
  type SourceTree,
  type TextIndex,
} from "@firstread/contracts";
import { memoize } from "../collections.js";
import { keysOf } from "../conventions/implied-keys.js";
import { createKeyIndex, type KeyIndex } from "../conventions/key-index.js";
import { findBinding } from "../imported-names.js";
import { RESOLVERS } from "../resolvers/table.js";
import { createLayout, hostLanguage, type Layout } from "./layout.js";
import type { Link, NameFinder, Resolver, ResolverFactory } from "./resolver.js";

type ResolverFor = (language: string) => Resolver | undefined;

/** Links every file. */
export function linkAll(tree: SourceTree): FileGraph {
  const layout = createLayout(tree);
  const [resolverFor, keys] = [createResolvers(layout), createKeyIndex(layout, undefined)];
  return toGraph(tree.files.map((_, file) => linkFile(tree, resolverFor, file, keys)));
}

/** Makes a function that gives the files which a file imports, without those that it is linked to by a key. */
export function createImportLinker(tree: SourceTree): (file: FileId) => Uint32Array {
  const resolverFor = createResolvers(createLayout(tree));
  return memoize((file: FileId) => linkFile(tree, resolverFor, file, undefined));
}

/** Links the files that the difference between two trees can affect, and keeps the other edges. */
export function relink(
  graph: FileGraph,
  before: SourceTree,
  after: SourceTree & { text?: TextIndex },
  findName: NameFinder = () => undefined,
): FileGraph {
  const edited = findEdited(before, after);
  if (!edited || graph.imports.offsets.length !== after.files.length + 1) return linkAll(after);
  if (edited.length === 0) return graph;

  const layout = createLayout(after);
  const [resolverFor, keys] = [createResolvers(layout), createKeyIndex(layout, after.text)];
  const resolvers = new Set(Object.keys(RESOLVERS).map(resolverFor));
  const importersOf = (file: FileId): Uint32Array => listAt(graph.importedBy, file);
  const filesWith = memoize(findName);
  const stale = new Set(edited);
  for (const file of edited) {
    for (const resolver of resolvers) if (resolver?.isManifest?.(file)) return linkAll(after);
    const [oldFacts, newFacts] = [before.facts(file), after.facts(file)];
    for (const key of changedDeclarations(layout.pathOf(file), oldFacts, newFacts))
      for (const use of keys.namesakesOf(key)) stale.add(use.file);
    const resolver = resolverFor(hostLanguage(after.files[file]));
    if (!resolver) continue;
    if (!oldFacts || !newFacts) return linkAll(after);
    for (const affected of resolver.affectedBy({
      file,
      before: oldFacts,
      after: newFacts,
      importersOf,
      filesWith,
    }))
      stale.add(affected);
  }

  const relinked = new Map<FileId, Uint32Array>();
  for (const file of stale) {
    const targets = linkFile(after, resolverFor, file, keys);
    if (targets.join() !== listAt(graph.imports, file).join()) relinked.set(file, targets);
  }
  if (relinked.size === 0) return graph;
  return toGraph(after.files.map((_, file) => relinked.get(file) ?? listAt(graph.imports, file)));
}

/** The files whose content changed; undefined when the trees differ in anything else that linking reads. */
function findEdited(before: SourceTree, after: SourceTree): FileId[] | undefined {
  if (before.files.length !== after.files.length) return undefined;
  const edited: FileId[] = [];
  for (let file = 0; file < after.files.length; file++) {
    const was = before.files[file];
    const is = after.files[file];
    if (was?.path !== is?.path || was?.language !== is?.language || was?.role !== is?.role) return undefined;
    if (was?.hash !== is?.hash) edited.push(file);
  }
  return edited;
}

/** The keys that a file declares only before an edit, or only after it. */
function changedDeclarations(
  path: string,
  before: FileFacts | undefined,
  after: FileFacts | undefined,
): Key[] {
  const declared = (facts: FileFacts | undefined): Map<string, Key> =>
    new Map(keysOf(path, facts).flatMap((key) => (key.declares ? [[`${key.space} ${key.name}`, key]] : [])));
  const [was, is] = [declared(before), declared(after)];
  return [...was, ...is].flatMap(([id, key]) => (was.has(id) && is.has(id) ? [] : key));
}

function createResolvers(layout: Layout): ResolverFor {
  const create = memoize((factory: ResolverFactory) => factory(layout));
  const factories = new Map<string, ResolverFactory>(Object.entries(RESOLVERS));
  return (language) => {
    const factory = factories.get(language);
    return factory && create(factory);
  };
}

const NO_EDGES = new Uint32Array();

function linkFile(
  tree: SourceTree,
  resolverFor: ResolverFor,
  file: FileId,
  keys: KeyIndex | undefined,
): Uint32Array {
  const resolver = resolverFor(hostLanguage(tree.files[file]));
  const facts = tree.facts(file);
  if (!facts) return NO_EDGES;
  const targets = new Set<FileId>();
  const link: Link = (target) => {
    if (target !== undefined && target !== file) targets.add(target);
  };
  for (const entry of facts.imports) resolver?.linkImport(file, entry, link);
  resolver?.linkUses?.(file, facts, link);
  for (const key of keys?.keysOf(file) ?? []) {
    const isImported = key.space === "component" && findBinding(facts.imports, key.name);
    if (!key.declares && !isImported)
      for (const declaration of keys?.declarationsOf(file, key) ?? []) link(declaration.file);
  }
  return Uint32Array.from(targets).sort();
}

function toGraph(lists: readonly Uint32Array[]): FileGraph {
  const imports = packLists(lists);
  return { imports, importedBy: invertLists(imports, lists.length) };
}
