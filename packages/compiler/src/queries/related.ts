import {
  type CallSite,
  type ContextCandidate,
  type FileId,
  listAt,
  type RelatedOptions,
  type RelatedResult,
  type RepoIndex,
} from "@firstread/contracts";
import {
  createImportLinker,
  findCallees,
  findCoChanges,
  findNeighbors,
  type NameUse,
  openKeys,
} from "@firstread/graph";
import { checkPage, DEFAULT_LIMIT } from "./check-arguments.js";
import { pathOf } from "./find-paths.js";
import { findStart } from "./find-start.js";
import { boundStart, testsFor } from "./find-tests.js";
import { outlineOf } from "./outline.js";
import { toSites, usesOf } from "./references.js";
import { locateSymbol, type SymbolId } from "./symbols.js";
import { unparsedLanguages } from "./unparsed.js";

const OUTLINE_LIMIT = 50;
const ALL = Number.POSITIVE_INFINITY;

function unique<Entry>(entries: Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
}

/** The first use in each definition, and every use outside one. A definition's calls of itself are left out. */
function callSites(index: RepoIndex, uses: readonly NameUse[], own: readonly SymbolId[]): CallSite[] {
  // A test in a source file, as Rust has them, is no more a user of the code than any other test.
  const isTest = (caller: { file: FileId; line: number }): number =>
    Number(
      index.files[caller.file]?.role === "test" ||
        !!index
          .facts(caller.file)
          ?.testCases.some((test) => test.startLine <= caller.line && caller.line <= test.endLine),
    );
  const listed = new Set(own.map(({ file, symbol }) => `${file} ${symbol}`));
  return uses
    .filter(({ kind, match }) => match !== "name" && kind !== "definition" && kind !== "import")
    .sort((first, second) => isTest(first) - isTest(second))
    .flatMap(({ file, line }) => {
      const symbols = index.facts(file)?.symbols ?? [];
      const symbol = symbols.findLastIndex(({ startLine, endLine }) => startLine <= line && line <= endLine);
      if (symbol >= 0 && listed.has(`${file} ${symbol}`)) return [];
      listed.add(`${file} ${symbol}`);
      const [around] = locateSymbol(index, { file, symbol });
      return { path: pathOf(index, file), line, ...(around && { name: around.name }) };
    });
}

/** The files one import away in one direction: the closest first, then hubs, tests and those linked by a key. */
function linkedFiles(
  index: RepoIndex,
  start: FileId[],
  direction: "imports" | "importedBy",
  rank: ReadonlyMap<FileId, number>,
  limit: number,
): ContextCandidate[] {
  const origins = new Map<FileId, FileId>();
  for (const origin of start.toReversed()) {
    for (const file of listAt(index.graph[direction], origin)) origins.set(file, origin);
  }
  for (const file of start) origins.delete(file);
  const last = index.files.length;
  const [signal, verb] = direction === "imports" ? ["imported", "imported by"] : ["imports", "imports"];
  const ranked = [...origins].sort(
    ([first], [second]) => (rank.get(first) ?? last + first) - (rank.get(second) ?? last + second),
  );
  const [importsOf, keys] = [createImportLinker(index), openKeys(index)];
  const keyBetween = (from: FileId, to: FileId) =>
    keys
      .keysOf(from)
      .find((key) => !key.declares && keys.declarationsOf(from, key).some(({ file }) => file === to));
  const [imported, keyed]: [ContextCandidate[], ContextCandidate[]] = [[], []];
  for (const [file, origin] of ranked) {
    const [from, to] = direction === "imports" ? [origin, file] : [file, origin];
    const [path, other] = [pathOf(index, file), pathOf(index, origin)];
    // Past the limit, files are only counted.
    const key = imported.length < limit && !importsOf(from).includes(to) ? keyBetween(from, to) : undefined;
    if (key) keyed.push({ path, reasons: [{ signal: "key", text: `shares ${key.name} with ${other}` }] });
    else imported.push({ path, reasons: [{ signal, text: `${verb} ${other}` }] });
  }
  return [...imported, ...keyed];
}

function coChanges(index: RepoIndex, start: FileId[]): ContextCandidate[] {
  const seen = new Set(start);
  return start
    .flatMap((origin) => findCoChanges(index.history, origin, ALL).map((change) => ({ ...change, origin })))
    .filter(({ together }) => together > 1)
    .sort((first, second) => second.together - first.together)
    .filter(({ file }) => !seen.has(file) && seen.add(file))
    .map(({ file, together, of, origin }) => ({
      path: pathOf(index, file),
      reasons: [{ signal: "co_change", text: `in ${together} of ${of} commits to ${pathOf(index, origin)}` }],
    }));
}

/** Finds what surrounds a file, a definition or the current diff. */
export function related(index: RepoIndex, options: RelatedOptions): RelatedResult {
  const { limit = DEFAULT_LIMIT, offset = 0 } = options;
  const { files, symbols, name } = findStart(index, options);
  const followed = symbols.slice(0, limit);
  const { start, diagnostics } = boundStart(index, [...followed.map(({ file }) => file), ...files]);
  const focus = new Map<FileId, Set<string>>();
  for (const { file, symbol } of followed) {
    focus.set(file, new Set(focus.get(file)).add(index.facts(file)?.symbols[symbol]?.name ?? ""));
  }
  const rank = new Map(findNeighbors(index, index.graph, start, ALL).map(({ file }, at) => [file, at]));
  const { tests, omitted: omittedTests } = testsFor(index, start, limit, focus.size > 0 ? focus : undefined);

  const omitted = { tests: omittedTests } as RelatedResult["omitted"];
  const cut = <Entry>(name: keyof typeof omitted, entries: Entry[], most = limit): Entry[] => {
    omitted[name] = Math.max(0, entries.length - most);
    return entries.slice(0, most);
  };
  const found = name === undefined ? undefined : usesOf(index, name.trim(), symbols);
  const uses = found?.uses ?? [];
  if (offset > 0) checkPage(offset, uses.length);
  const [onlyFile] = files.length === 1 && symbols.length === 0 ? files : [];
  const callees = followed.flatMap(({ file, symbol }) => findCallees(index, index.graph, file, symbol));
  return {
    schemaVersion: 1,
    paths: cut(
      "paths",
      [...new Set([...start, ...files])].map((file) => pathOf(index, file)),
    ),
    definitions: cut(
      "definitions",
      symbols.flatMap((symbol) => locateSymbol(index, symbol)),
    ),
    callers: cut("callers", callSites(index, uses, symbols)),
    ...(found && { references: toSites(index, cut("references", uses.slice(offset))), total: uses.length }),
    ...(onlyFile !== undefined && {
      outline: cut("outline", outlineOf(index, onlyFile), options.limit ?? OUTLINE_LIMIT),
    }),
    callees: cut("callees", unique(callees.flatMap((callee) => locateSymbol(index, callee)))),
    imports: cut("imports", linkedFiles(index, start, "imports", rank, limit)),
    importedBy: cut("importedBy", linkedFiles(index, start, "importedBy", rank, limit)),
    tests,
    coChanges: cut("coChanges", coChanges(index, start)),
    omitted,
    diagnostics: [...diagnostics, ...(found?.diagnostics ?? unparsedLanguages(index, start))],
  };
}
