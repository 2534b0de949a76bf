import {
  type FileGraph,
  type FileId,
  invertLists,
  listAt,
  packLists,
  type SourceTree,
} from "@firstread/contracts";
import { memoize } from "../collections.js";
import { RESOLVERS } from "../resolvers/table.js";
import { createLayout } from "./layout.js";
import type { Link, NameFinder, Resolver, ResolverFactory } from "./resolver.js";

type ResolverFor = (language: string) => Resolver | undefined;

/** Links every file. */
export function linkAll(tree: SourceTree): FileGraph {
  const resolverFor = createResolvers(tree);
  return toGraph(tree.files.map((_, file) => linkFile(tree, resolverFor, file)));
}

/** Links the files that the difference between two trees can affect, and keeps the other edges. */
export function relink(
  graph: FileGraph,
  before: SourceTree,
  after: SourceTree,
  findName: NameFinder = () => undefined,
): FileGraph {
  const edited = findEdited(before, after);
  if (!edited || graph.imports.offsets.length !== after.files.length + 1) return linkAll(after);
  if (edited.length === 0) return graph;

  const resolverFor = createResolvers(after);
  const resolvers = new Set(Object.keys(RESOLVERS).map(resolverFor));
  const importersOf = (file: FileId): Uint32Array => listAt(graph.importedBy, file);
  const filesWith = memoize(findName);
  const stale = new Set(edited);
  for (const file of edited) {
    for (const resolver of resolvers) if (resolver?.isManifest?.(file)) return linkAll(after);
    const resolver = resolverFor(after.files[file]?.language ?? "");
    if (!resolver) continue;
    const [oldFacts, newFacts] = [before.facts(file), after.facts(file)];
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
    const targets = linkFile(after, resolverFor, file);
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

function createResolvers(tree: SourceTree): ResolverFor {
  const layout = createLayout(tree);
  const create = memoize((factory: ResolverFactory) => factory(layout));
  const factories = new Map<string, ResolverFactory>(Object.entries(RESOLVERS));
  return (language) => {
    const factory = factories.get(language);
    return factory && create(factory);
  };
}

const NO_EDGES = new Uint32Array();

function linkFile(tree: SourceTree, resolverFor: ResolverFor, file: FileId): Uint32Array {
  const resolver = resolverFor(tree.files[file]?.language ?? "");
  const facts = resolver && tree.facts(file);
  if (!resolver || !facts) return NO_EDGES;
  const targets = new Set<FileId>();
  const link: Link = (target) => {
    if (target !== undefined && target !== file) targets.add(target);
  };
  for (const entry of facts.imports) resolver.linkImport(file, entry, link);
  resolver.linkUses?.(file, facts, link);
  return Uint32Array.from(targets).sort();
}

function toGraph(lists: readonly Uint32Array[]): FileGraph {
  const imports = packLists(lists);
  return { imports, importedBy: invertLists(imports, lists.length) };
}
