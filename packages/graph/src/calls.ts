import { type FileGraph, type FileId, type Import, listAt, type SourceTree } from "@firstread/contracts";
import { type Definition, DefinitionFinder, enclosingSymbol } from "./definitions.js";
import { sharedDepth } from "./paths.js";

/** A place that uses a symbol. */
export interface Caller {
  file: FileId;
  /** The position of the enclosing symbol; absent for a use outside any definition. */
  symbol?: number;
  /** The line of its first use. */
  line: number;
}

const MAX_CALLEE_NAMES = 200;
/** How many files' references one search for callers reads. */
const MAX_CALLER_FILES = 200;

/** What a symbol calls, constructs or inherits from, in order of first use. What it defines itself is left out. */
export function findCallees(tree: SourceTree, graph: FileGraph, file: FileId, symbol: number): Definition[] {
  const finder = new DefinitionFinder(tree, graph);
  const caller = finder.symbolAt({ file, symbol });
  if (!caller) return [];
  const inside = (line = 0): boolean => caller.startLine <= line && line <= caller.endLine;
  const seen = new Set<string>();
  const callees = new Map<string, Definition>();
  for (const reference of finder.facts(file)?.references ?? []) {
    if (reference.kind === "type" || !inside(reference.line)) continue;
    const key = `${reference.qualifier} ${reference.name}`;
    if (seen.has(key)) continue;
    if (seen.add(key).size > MAX_CALLEE_NAMES) break;
    for (const callee of finder.find(file, reference)) {
      const isOwn =
        callee.file === file && callee.symbol >= symbol && inside(finder.symbolAt(callee)?.startLine);
      if (!isOwn) callees.set(`${callee.file} ${callee.symbol}`, callee);
    }
  }
  return [...callees.values()];
}

/** The symbols that use a symbol: those in its own file, then nearby source, then tests. */
export function findCallers(
  tree: SourceTree,
  graph: FileGraph,
  file: FileId,
  symbol: number,
  limit: number,
): Caller[] {
  const finder = new DefinitionFinder(tree, graph);
  const target = finder.symbolAt({ file, symbol });
  if (!target) return [];
  const candidates = candidateFiles(tree, graph, file, target.kind === "method");
  const importers = new Set(listAt(graph.importedBy, file));

  const callers: Caller[] = [];
  for (const other of candidates) {
    if (callers.length >= limit) break;
    const facts = finder.facts(other);
    if (!facts) continue;
    const names = new Set([target.name]);
    if (target.kind !== "method") {
      const barrels = other === file ? [] : listAt(graph.imports, other).filter((one) => importers.has(one));
      for (const source of [...barrels, other]) addAliases(names, finder.facts(source)?.imports ?? []);
    }
    const listed = new Set(other === file ? [symbol] : []);
    for (const reference of facts.references.filter(({ name }) => names.has(name))) {
      const around = enclosingSymbol(facts.symbols, reference.line);
      if (listed.has(around)) continue;
      if (!finder.find(other, reference).some((found) => found.file === file && found.symbol === symbol))
        continue;
      listed.add(around);
      callers.push({ file: other, ...(around < 0 ? {} : { symbol: around }), line: reference.line });
      if (callers.length >= limit) break;
    }
  }
  return callers;
}

/** Adds the names that imports may give to any of these. A default export can be imported under any name. */
function addAliases(known: Set<string>, imports: readonly Import[]): void {
  for (const entry of imports) {
    if (entry.alias) known.add(entry.alias);
    for (const { name, alias } of entry.names)
      if (alias && (known.has(name) || name === "default")) known.add(alias);
  }
}

/** The file and its importers, and theirs where a use needs no direct edge: through a base class or a header. */
function candidateFiles(tree: SourceTree, graph: FileGraph, file: FileId, isMethod: boolean): FileId[] {
  const path = tree.files[file]?.path ?? "";
  const ordered = (files: Iterable<FileId>): FileId[] =>
    Array.from(files, (other) => {
      const entry = tree.files[other];
      return { other, closeness: sharedDepth(path, entry?.path ?? "") - (entry?.role === "test" ? 100 : 0) };
    })
      .sort((left, right) => right.closeness - left.closeness || left.other - right.other)
      .map(({ other }) => other);
  const direct = ordered(listAt(graph.importedBy, file));
  const reachesFurther = isMethod || /^c(?:pp)?$/.test(tree.files[file]?.language ?? "");
  const further =
    reachesFurther && direct.length < MAX_CALLER_FILES
      ? ordered(new Set(direct.flatMap((other) => [...listAt(graph.importedBy, other)])))
      : [];
  return [...new Set([file, ...direct, ...further])].slice(0, MAX_CALLER_FILES);
}
