import {
  type FileGraph,
  type FileId,
  type History,
  languageFamily,
  listAt,
  type SourceTree,
} from "@firstread/contracts";
import { findCoChanges } from "./co-changes.js";
import { byScore, lengthAt } from "./collections.js";
import { findFixtureUsers } from "./conventions/fixtures.js";
import { damp } from "./edge-weight.js";
import { folderOf, moduleNameOf } from "./paths.js";
import { createNameMatcher, isNamedLikeTest, type NameMatcher, subjectOf } from "./test-names.js";

/** A test file that probably exercises a target. */
export interface TestMatch {
  file: FileId;
  /** Between 0 and 1; several kinds of evidence add up. */
  score: number;
  /** The most direct evidence. `self`: the target is a test, or holds its own. */
  relation: "self" | "named" | "imports" | "indirect" | "co_change";
  target: FileId;
  /** For an indirect test, the file that it imports on the way; absent if it only shares a Go package. */
  via?: FileId;
}

type Note = (file: FileId, relation: TestMatch["relation"], score: number, via?: FileId) => void;

/** What each kind of evidence is worth at its best. */
const WEIGHTS = {
  named: 0.85,
  partlyNamed: 0.45,
  imports: 0.65,
  fixture: 0.5,
  hop: 0.45,
  coChange: 0.8,
  inlineTests: 0.5,
  otherFolder: 0.85,
  samePackage: 0.2,
};
const HAS_INLINE_TESTS = new Set(["rust", "zig"]);
const LATER_TARGET_DECAY = 0.15;
/** How many files each hop goes on from, and how many importers of each it looks at. */
const FRONTIER_SIZE = 24;
const IMPORTERS_PER_HOP = 200;
/** With this many tests found, a further hop would add only weaker ones. */
const ENOUGH_TESTS = 50;
/** How many candidates may have their facts read to learn whether they hold tests. */
const MAX_INSPECTED = 200;

/**
 * The tests of the targets, which are given best first: by name, by imports up to three edges away, and by
 * history. Helpers and fixtures are followed but not listed. An empty result does not mean untested.
 */
export function findTests(
  tree: SourceTree,
  graph: FileGraph,
  history: History,
  targets: readonly FileId[],
  limit: number,
): TestMatch[] {
  const testFiles: FileId[] = [];
  for (let file = 0; file < tree.files.length; file++)
    if (tree.files[file]?.role === "test") testFiles.push(file);

  const best = new Map<FileId, TestMatch>();
  [...new Set(targets)].forEach((target, rank) => {
    const entry = tree.files[target];
    if (!entry) return;
    const matches = new Map<FileId, TestMatch>();
    // Evidence is noted from the most direct kind to the least, so the first note names the relation.
    const note: Note = (file, relation, score, via) => {
      const known = matches.get(file);
      if (!known) matches.set(file, { file, score, relation, target, via });
      else known.score = 1 - (1 - known.score) * (1 - score);
    };
    const isTest = holdsTests(tree, target);
    if (isTest) note(target, "self", 1);
    if (!isTest || entry.role !== "test") {
      const names = createNameMatcher(entry.path);
      noteNamed(tree, graph, target, testFiles, names, note);
      noteImporters(tree, graph, target, names, note);
      const throughFixtures = findFixtureUsers(tree, graph, target);
      for (const { file, via } of throughFixtures)
        note(file, "indirect", WEIGHTS.fixture * Math.sqrt(damp(throughFixtures.length)), via);
      // Go tests a package as a whole, often through a harness that imports it from far away.
      if (entry.language === "go") {
        const folder = folderOf(entry.path);
        const siblings = testFiles.filter((file) => folderOf(tree.files[file]?.path ?? "") === folder);
        for (const file of siblings) note(file, "indirect", WEIGHTS.samePackage * damp(siblings.length));
      }
      for (const { file, together, of } of findCoChanges(history, target, Number.POSITIVE_INFINITY)) {
        const telling = together > 1 || of < 4 || matches.has(file);
        if (telling && tree.files[file]?.role === "test")
          note(
            file,
            "co_change",
            WEIGHTS.coChange * Math.sqrt(together / (of + 2)) * (together / (together + 1)),
          );
      }
    }
    for (const match of matches.values()) {
      match.score /= 1 + LATER_TARGET_DECAY * rank;
      if (match.score > (best.get(match.file)?.score ?? 0)) best.set(match.file, match);
    }
  });

  const found: TestMatch[] = [];
  for (const match of [...best.values()].sort(byScore).slice(0, limit + MAX_INSPECTED)) {
    if (found.length >= limit) break;
    if (holdsTests(tree, match.file)) found.push(match);
  }
  return found;
}

function holdsTests(tree: SourceTree, file: FileId): boolean {
  const entry = tree.files[file];
  if (!entry || (entry.role !== "test" && !HAS_INLINE_TESTS.has(entry.language))) return false;
  const facts = tree.facts(file);
  if (facts && facts.testCases.length > 0) return true;
  // Cases may be inherited or generated, so the name is enough, as long as the file is code.
  const isCode = facts
    ? !/^(?:html|template|css|sql|json|yaml)$/.test(entry.language)
    : /\.(?:tcl|groovy)$/.test(entry.path);
  return entry.role === "test" && isCode && isNamedLikeTest(entry.path);
}

function noteNamed(
  tree: SourceTree,
  graph: FileGraph,
  target: FileId,
  testFiles: readonly FileId[],
  names: NameMatcher,
  note: Note,
): void {
  const source = tree.files[target];
  const family = languageFamily(source?.language);
  const namesakes: { file: FileId; weight: number; fit: number; exact: boolean }[] = [];
  for (const file of testFiles) {
    const test = tree.files[file];
    if (!test || file === target || !names.mayMatch(test.path)) continue;
    // C programs are often tested from a scripting language.
    if (languageFamily(test.language) !== family && family !== "c") continue;
    const match = names.match(test.path);
    if (!match) continue;
    const likeness = names.folderLikeness(test.path);
    const imports = listAt(graph.imports, file).includes(target);
    const exact = match === "exact";
    if (!imports && !exact && likeness < 0.5) continue;
    const elsewhere = test.package !== source?.package && test.package !== "." && !imports;
    const fit = (imports ? 0.75 + 0.25 * likeness : 0.4 + 0.6 * likeness) * (elsewhere ? 0.5 : 1);
    namesakes.push({ file, fit, exact, weight: exact ? WEIGHTS.named : WEIGHTS.partlyNamed });
  }
  // Of many tests called `utils`, only those that fit about as well as the best are about this file.
  const bestFit = namesakes.reduce((most, { fit, exact }) => (exact ? Math.max(most, fit) : most), 0);
  const kept = namesakes
    .filter(({ fit }) => fit >= 0.75 * bestFit)
    .sort((a, b) => b.fit - a.fit)
    .slice(0, ENOUGH_TESTS);
  for (const { file, weight, fit, exact } of kept) {
    const rivals = kept.filter((other) => other.exact === exact && other.fit >= fit).length;
    note(file, "named", weight * fit * damp(rivals));
  }
}

/** Walks up the importers. Every step loses weight, and most of it at a file that many others import. */
function noteImporters(
  tree: SourceTree,
  graph: FileGraph,
  target: FileId,
  names: NameMatcher,
  note: Note,
): void {
  const folder = folderOf(tree.files[target]?.path ?? "");
  const reached = new Set([target]);
  let frontier = [{ file: target, score: WEIGHTS.imports }];
  let tests = 0;
  for (let distance = 1; distance <= 3 && tests < ENOUGH_TESTS; distance++) {
    const next: typeof frontier = [];
    for (const { file: via, score: carried } of frontier) {
      const viaName = moduleNameOf(tree.files[via]?.path ?? "").toLowerCase();
      const importers = listAt(graph.importedBy, via);
      const spread = distance === 1 ? Math.sqrt(damp(importers.length)) : damp(importers.length);
      for (const file of distance === 1 ? importers : importers.subarray(0, IMPORTERS_PER_HOP)) {
        const entry = tree.files[file];
        if (!entry || reached.has(file)) continue;
        reached.add(file);
        const nearness = folderOf(entry.path) === folder ? 1 : WEIGHTS.otherFolder;
        if (distance < 3 && lengthAt(graph.importedBy, file) > 0) {
          const focus = Math.sqrt(damp(lengthAt(graph.imports, file)));
          next.push({ file, score: carried * spread * focus * nearness * WEIGHTS.hop });
        }
        const holds =
          entry.role === "test" ? 1 : HAS_INLINE_TESTS.has(entry.language) ? WEIGHTS.inlineTests : 0;
        if (holds === 0) continue;
        tests++;
        // The test of a file that uses the target counts in full, however many others import that file.
        const isViasOwn =
          distance > 1 &&
          entry.path.toLowerCase().includes(viaName) &&
          subjectOf(entry.path).toLowerCase() === viaName;
        const likeness = isViasOwn ? 1 : spread * (0.5 + 0.5 * names.wordOverlap(entry.path));
        const weighted = carried * holds * nearness * likeness;
        if (distance === 1) note(file, "imports", weighted);
        else note(file, "indirect", weighted, via);
      }
    }
    frontier = next.sort(byScore).slice(0, FRONTIER_SIZE);
  }
}
