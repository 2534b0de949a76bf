import type { CheckStatus, ChecksResult } from "@firstread/contracts";
import { readFile } from "../changes/disk.js";
import type { Survey } from "../changes/survey.js";
import { ChangedFile } from "../check/changed-file.js";
import { pathTest } from "../check/path-test.js";
import { share } from "../check/shared-view.js";
import { loadRules } from "../find/load-rules.js";
import { scopeTest } from "../scope.js";
import { attachChecks } from "./attach.js";
import { exampleProblems } from "./examples.js";
import { kindNamed } from "./kinds/table.js";
import { loadChecks } from "./load-checks.js";
import { runEntry, scopeOf } from "./run-check.js";
import { CheckError, type CheckSet, type LoadedCheck } from "./spec.js";

const MAX_PLACES = 3;
/** For counting the hits of all checks. What is not read by then is reported as such. */
const COUNT_LIMIT_MS = 60_000;
/** The kinds that say something of code as it stands; the others are about a change. */
const COUNTED = ["forbid", "require", "forbidImport", "name"];

const statusOf = ({ entry, line, kind, rule }: LoadedCheck): CheckStatus => ({
  id: entry.id,
  line,
  kind: entry.astGrep ? "astGrep" : kind,
  rule,
  state: "ok",
  problems: [],
});

function resultOf({ file, refused, diagnostics }: CheckSet, statuses: CheckStatus[]): ChecksResult {
  return {
    schemaVersion: 1,
    file,
    checks: [...statuses, ...refused].sort((first, second) => first.line - second.line),
    // An entry's own trouble is among its problems.
    diagnostics: diagnostics.filter(({ code }) => code.startsWith("check_file_")),
  };
}

async function attempt(status: CheckStatus, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof CheckError)) throw error;
    status.state = error.code === "check_invalid" ? "invalid" : "failed";
    status.problems.push(error.message);
  }
}

async function prove(check: LoadedCheck): Promise<CheckStatus> {
  const status = statusOf(check);
  await attempt(status, async () => {
    status.problems.push(...(await exampleProblems(check.entry, check.kind)));
    if (status.problems.length > 0) status.state = "failed";
  });
  return status;
}

/** A repository's checks, each tried on its examples. */
export async function listChecks(root: string): Promise<ChecksResult> {
  const set = await loadChecks(root);
  const distinct = set.checks.filter(({ entry }, at) => entry !== set.checks[at - 1]?.entry);
  return resultOf(set, await Promise.all(distinct.map(prove)));
}

/** The same, and how often each fires if every file is taken for new. */
export async function verifyChecks(root: string, { files, skipped }: Survey): Promise<ChecksResult> {
  const set = await loadChecks(root);
  const { rules } = await loadRules(root, {
    paths: set.checks.map(({ rule }) => rule.path),
    userFiles: false,
  });
  const pairs = attachChecks(rules, set.checks);
  const governs = await scopeTest(pairs.flatMap(([{ scopes }]) => scopes));
  const statuses: CheckStatus[] = [];
  const counters: { check: LoadedCheck; status: CheckStatus; applies(path: string): boolean }[] = [];
  for (const [{ scopes }, checks] of pairs) {
    for (const check of checks) {
      if (statuses.some(({ id }) => id === check.entry.id)) continue;
      const status = await prove(check);
      statuses.push(status);
      const { entry, kind } = check;
      const inScope = await scopeOf(entry, (path) => governs(scopes, path));
      const demand = entry[kind];
      const named = demand === undefined ? undefined : kindNamed(kind).paths?.(demand);
      const applies = named ? await pathTest(named, []) : inScope;
      const filesInScope = [...files, ...skipped].filter(({ path }) => applies(path)).length;
      if (status.state === "ok") status.hits = { total: 0, filesRead: 0, filesInScope, places: [] };
      if (COUNTED.includes(kind)) counters.push({ check, status, applies });
    }
  }

  const deadline = Date.now() + COUNT_LIMIT_MS;
  const shared = share({ changes: [] });
  // File by file, so that each is parsed once.
  for (const { path } of files) {
    const own = counters.filter(({ status, applies }) => status.state === "ok" && applies(path));
    const after = own.length > 0 && Date.now() < deadline ? readFile(root, path)?.text : undefined;
    if (after === undefined) continue;
    const allFiles = [new ChangedFile({ path, status: "added", after })];
    for (const { check, status } of own) {
      await attempt(status, async () => {
        const { verdict, evidence } = await runEntry(check.entry, check.kind, {
          ...shared,
          allFiles,
          governs: () => true,
          mainLanguage: () => undefined,
          pathTest: (names) => pathTest(names, []),
          atRule: (note) => ({ ...check.rule, note }),
        });
        const { hits } = status;
        if (!hits || verdict === "unrelated") return;
        hits.filesRead++;
        if (verdict !== "ignored") return;
        hits.total += evidence.length;
        hits.places.push(
          ...evidence.slice(0, MAX_PLACES - hits.places.length).map(({ line }) => ({ path, line })),
        );
      });
    }
  }
  const result = resultOf(set, statuses);
  if (Date.now() >= deadline) {
    const message = "Counting stopped after a minute, so the counts are too low. Narrow the checks' `files`.";
    result.diagnostics.push({ code: "check_count_partial", severity: "warning", message, paths: [] });
  }
  return result;
}
