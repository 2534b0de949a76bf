import type { Finding, Key } from "@firstread/contracts";
import { findTests } from "@firstread/graph";
import type { WorkEvent } from "@firstread/rules";
import { actionsOf } from "@firstread/rules/internal/tasks";
import type { Change, Edit } from "./change.js";
import { declarersAmong, keysIn, namesakesOf } from "./code/keys.js";
import { isCompound } from "./code/names.js";
import { resolvesTo } from "./code/origins.js";
import type { Source } from "./code/source.js";

const MAX_TARGETS = 20;
const MAX_ROUTES = 10;
const MAX_USERS = 60;

/** A test, and the changed file that it covers. */
interface Cover {
  path?: string;
  target?: string;
}

const routesOn = (source: Source, lines: readonly { line: number }[]): Key[] =>
  keysIn(source).filter(
    (key) => key.declares && key.space.startsWith("route") && lines.some(({ line }) => line === key.line),
  );

/** The test that most often requests a changed route, as it was or as it is. */
function testOfRoutes({ code, hasTime }: Change, edits: readonly Edit[]): Cover | undefined {
  for (const { path: target, before, after, diff } of edits.filter((each) => each.after.role === "source")) {
    const counts = new Map<string, number>();
    for (const side of [before, after])
      for (const route of routesOn(side, side === before ? diff.removed : diff.added).slice(0, MAX_ROUTES))
        for (const { user, key } of hasTime() ? namesakesOf(code, route, MAX_USERS) : [])
          if (user.facts?.testCases.length && declarersAmong([side], user, key).includes(side))
            counts.set(user.path, (counts.get(user.path) ?? 0) + 1);
    const [path] = [...counts].sort((first, second) => second[1] - first[1])[0] ?? [];
    if (path) return { path, target };
  }
  return undefined;
}

/** The best test of a changed file as a whole. */
function testOfFiles({ code: { index } }: Change, edits: readonly Edit[]): Cover | undefined {
  // Tests reach a table of routes by its other routes too, and those say nothing of the changed ones.
  const tables = edits
    .filter(({ after, diff }) => {
      const lines = new Set(routesOn(after, diff.addedCode).map(({ line }) => line));
      return diff.addedCode.every(({ line, text }) => lines.has(line) || !text.trim());
    })
    .map(({ path }) => index.fileId(path));
  const targets = edits.flatMap(({ path }) => index.fileId(path) ?? []);
  const test = findTests(index, index.graph, index.history, targets, 5).find(
    ({ relation, target }) =>
      /^(?:self|named)$/.test(relation) || (relation === "imports" && !tables.includes(target)),
  );
  return test && { path: index.files[test.file]?.path, target: index.files[test.target]?.path };
}

/** The tests that use a changed definition, as it was or as it is, those with the most uses first. */
function testsOfDefinitions({ code, hasTime }: Change, edits: readonly Edit[]): Cover[] {
  const covers: (Cover & { uses: number })[] = [];
  for (const { path: target, before, after, diff } of edits.filter((each) => each.after.role === "source")) {
    const importers = new Set(code.linked(target, "importedBy"));
    const changed = [
      ...diff.removed.flatMap(({ line }) => before.symbolAt(line) ?? []),
      ...diff.addedCode.flatMap(({ line }) => after.symbolAt(line) ?? []),
    ];
    for (const symbol of [...new Set(changed)].slice(0, MAX_TARGETS)) {
      const tests = code.filesWith(symbol.name).filter((path) => code.roleOf(path) === "test");
      for (const path of hasTime() ? tests.slice(0, MAX_USERS) : []) {
        const test = code.source(path);
        if (!test?.facts?.testCases.length) continue;
        // A method's receiver has no known type.
        const isMethodOfImport = symbol.kind === "method" && isCompound(symbol.name) && importers.has(path);
        const uses = test.facts.references.filter(
          (each) =>
            each.name === symbol.name && (isMethodOfImport || resolvesTo(code, test, each, after, symbol)),
        ).length;
        if (uses > 0) covers.push({ path, target, uses });
      }
    }
  }
  return covers.sort((first, second) => second.uses - first.uses);
}

/** A file's best test, unless it did not change and only others use what did. */
function bestTest(change: Change, edits: readonly Edit[]): Cover | undefined {
  const best = testOfFiles(change, edits);
  if (best && best.path === best.target) return best;
  const users = testsOfDefinitions(change, edits);
  return users.find(({ path }) => path === best?.path) ?? users[0] ?? best;
}

/** Finds that the tests which cover a change have not run since its last edit, or failed then. */
export function testsNotRun(change: Change, events: readonly WorkEvent[]): Finding[] {
  const changed = change.edits.filter(
    ({ after, diff }) => /^(?:source|test)$/.test(after.role) && diff.addedCode.length > 0,
  );
  const actions = actionsOf(events);
  const lastEdit = actions.findLastIndex(
    (action) => action.type === "edit" && changed.some(({ path }) => path === action.path),
  );
  const since = actions.slice(lastEdit + 1).filter((action) => action.type === "command");
  const run = since.findLast((each) => each.class === "test");
  // A script of the project's own may well have run them.
  if (
    lastEdit < 0 ||
    (run ? !run.exitCode : since.some((each) => each.class === "run" || each.program === "other"))
  )
    return [];
  const targets = changed.slice(0, MAX_TARGETS);
  const { path, target } = testOfRoutes(change, targets) ?? bestTest(change, targets) ?? {};
  if (!path) return [];
  const message = run
    ? "The last test run after the change failed. Mend the failure, or say why it stays."
    : `${path === target ? "This test changed" : `These tests cover ${target}`}, and no test has run since the last edit. Run them.`;
  return [{ kind: "test", certainty: "likely", path, line: 1, message, subject: run ? "failed" : "not run" }];
}
