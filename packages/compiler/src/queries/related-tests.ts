import type { FileId, FoundTest, RelatedTestsResult, RepoIndex } from "@firstread/contracts";
import { type Suggestions, suggestCommands } from "@firstread/validation";
import { toRepoPath } from "../repo-path.js";
import { DEFAULT_LIMIT } from "./check-arguments.js";
import { findFiles, pathOf } from "./find-paths.js";
import { boundStart, testsFor } from "./find-tests.js";

/** Commands for whole test files: a case that never names the code may still run it. */
export async function commandsFor(
  index: RepoIndex,
  files: FileId[],
  tests: FoundTest[],
): Promise<Suggestions> {
  if (files.length === 0) return { commands: [], diagnostics: [] };
  return suggestCommands(index, {
    targets: files.map((file) => pathOf(index, file)),
    tests: tests.map(({ path }) => ({ path })),
  });
}

/** Finds the tests for files or folders, and the commands that run them. */
export async function relatedTests(
  index: RepoIndex,
  paths: string[],
  limit = DEFAULT_LIMIT,
): Promise<RelatedTestsResult> {
  const files = [...new Set(paths)].flatMap((path) => findFiles(index, path));
  const { start, diagnostics } = boundStart(index, files);
  const { tests, omitted } = testsFor(index, start, limit);
  const validation = await commandsFor(index, start, tests);
  return {
    schemaVersion: 1,
    paths: [...new Set(paths.map((path) => toRepoPath(index, path)))],
    tests,
    commands: validation.commands,
    omitted: { tests: omitted },
    diagnostics: [...diagnostics, ...validation.diagnostics],
  };
}
