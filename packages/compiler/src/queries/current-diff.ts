import type {
  ChangedFile,
  CodeSymbol,
  DiffOptions,
  DiffResult,
  FileId,
  LineRange,
  RepoIndex,
} from "@firstread/contracts";
import { locateGit, openGit } from "@firstread/inventory";
import { readChangeDetails } from "@firstread/inventory/internal";
import { generatedChanges } from "@firstread/rules/internal/tasks";
import { DEFAULT_LIMIT } from "./check-arguments.js";
import { boundStart, testsFor } from "./find-tests.js";
import { commandsFor } from "./related-tests.js";
import { namedRange } from "./symbols.js";

const DEFAULT_CHANGES = 100;

/** For each changed line, the innermost definition that holds it; in source order. */
function touchedSymbols(symbols: readonly CodeSymbol[], ranges: LineRange[]): CodeSymbol[] {
  // Outer definitions come first, so an inner one takes its lines over.
  const owners: CodeSymbol[] = [];
  for (const symbol of symbols) {
    for (let line = symbol.docLine ?? symbol.startLine; line <= symbol.endLine; line++) owners[line] = symbol;
  }
  const touched = new Set(ranges.flatMap(({ startLine, endLine }) => owners.slice(startLine, endLine + 1)));
  return symbols.filter((symbol) => touched.has(symbol));
}

/** Lists the uncommitted changes, the definitions that they touch, and their tests. */
export async function currentDiff(index: RepoIndex, options: DiffOptions): Promise<DiffResult> {
  const { includeUntracked = true, limit = DEFAULT_CHANGES } = options;
  const generated = (await generatedChanges(index.root, index)).map((each) => ({
    ...each,
    role: "generated" as const,
  }));
  const sorted = [...index.changes, ...generated].sort((first, second) =>
    first.path < second.path ? -1 : 1,
  );
  const all = sorted.filter(({ status }) => includeUntracked || status !== "untracked");
  const listed = all.slice(0, limit);
  const location = locateGit(index.root);
  const readable = listed.filter(
    ({ path, status }) => status === "deleted" || index.fileId(path) !== undefined,
  );
  const details =
    location && readable.length > 0
      ? await readChangeDetails(await openGit(location), index.root, readable)
      : [];
  const detailsByPath = new Map(details.map((detail) => [detail.path, detail]));

  const focus = new Map<FileId, Set<string>>();
  const changes = listed.map((change): ChangedFile => {
    const detail = detailsByPath.get(change.path) ?? { ...change, ranges: [] };
    const file = index.fileId(change.path);
    if (file === undefined) return { ...detail, symbols: [] };
    const symbols = touchedSymbols(index.facts(file)?.symbols ?? [], detail.ranges);
    if (symbols.length > 0) focus.set(file, new Set(symbols.map(({ name }) => name)));
    return { ...detail, role: index.files[file]?.role, symbols: symbols.map(namedRange) };
  });

  const { start, diagnostics } = boundStart(
    index,
    all.flatMap(({ path }) => index.fileId(path) ?? []),
  );
  if (!location) {
    const message = "This folder is not in a git repository, so there is no commit to compare it with.";
    diagnostics.push({ code: "no_git_repository", severity: "warning", message, paths: [] });
  }
  const { tests, omitted } = testsFor(index, start, DEFAULT_LIMIT, focus);
  const validation = await commandsFor(index, start, tests);
  return {
    schemaVersion: 1,
    changes,
    tests,
    commands: validation.commands,
    omitted: { changes: all.length - changes.length, tests: omitted },
    diagnostics: [...diagnostics, ...validation.diagnostics],
  };
}
