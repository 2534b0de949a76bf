import {
  type CheckResult,
  type Diagnostic,
  type Finding,
  type RepoIndex,
  refuseUnknownOptions,
} from "@firstread/contracts";
import {
  type CheckSet,
  loadChecks,
  loadRules,
  type Rule,
  type RuleOutcome,
  type Work,
} from "@firstread/rules";
import { judgeRules, ownershipIn } from "@firstread/rules/internal/tasks";
import { breachesIn } from "./breaches.js";
import { readChange } from "./change.js";
import { BREAKAGES, OMISSIONS } from "./finders.js";
import { merged } from "./merge.js";
import { testsNotRun } from "./tests.js";

/** How to check a change. */
export interface ChangeOptions {
  /** By default, those of the repository's rule files. The user's own are not read. */
  rules?: readonly Rule[];
  /** By default, those of the repository's check file. */
  checks?: CheckSet;
  /** How long to look for omissions; 20 seconds by default. What is left undone gets a diagnostic. */
  timeLimitMs?: number;
  /**
   * In the middle of some work, the files of its last edit. Only what they surely broke is reported, and
   * nothing that later edits may yet bring.
   */
  justEdited?: readonly string[];
  /**
   * Files that count as having another text than the index's, or none.
   * @internal
   */
  overlay?: ReadonlyMap<string, string | undefined>;
  /**
   * Told how each rule fared.
   * @internal
   */
  onOutcomes?: (outcomes: RuleOutcome[]) => void;
}

const OPTIONS = {
  rules: true,
  checks: true,
  timeLimitMs: true,
  justEdited: true,
  overlay: true,
  onOutcomes: true,
} as const;
const DEFAULT_TIME_LIMIT_MS = 20_000;

/** {@link checkChange} for the rules alone, which needs no index. */
export async function checkChangeRules(
  root: string,
  work: Work,
  options: ChangeOptions = {},
): Promise<CheckResult> {
  refuseUnknownOptions("checkChangeRules", options, OPTIONS);
  const paths = work.changes.map(({ path }) => path);
  const { rules, diagnostics: unread } = options.rules
    ? { rules: options.rules, diagnostics: [] }
    : await loadRules(root, { paths, userFiles: false });
  const checks = options.checks ?? (await loadChecks(root));
  const diagnostics: Diagnostic[] = [...unread, ...checks.diagnostics];
  const judged = await judgeRules(rules, work, { checks, onDiagnostic: (each) => diagnostics.push(each) });
  options.onOutcomes?.(judged.map(({ outcome }) => outcome));
  return {
    schemaVersion: 1,
    changedFiles: paths.length,
    findings: breachesIn(judged, options.justEdited),
    diagnostics,
  };
}

/**
 * Finds what a change missed or broke. The index may be of the tree before the change or after it.
 * Nothing is run, and what was already broken is not reported.
 */
export async function checkChange(
  index: RepoIndex,
  work: Work,
  options: ChangeOptions = {},
): Promise<CheckResult> {
  refuseUnknownOptions("checkChange", options, OPTIONS);
  const { timeLimitMs = DEFAULT_TIME_LIMIT_MS, justEdited, overlay = new Map() } = options;
  const result = await checkChangeRules(index.root, work, options);
  const { diagnostics } = result;
  const deadline = performance.now() + timeLimitMs;
  let isLate = false;
  const hasTime = (): boolean => {
    isLate ||= performance.now() > deadline;
    return !isLate;
  };
  const isOwn = ownershipIn(work.events);
  const isSearched = (path: string): boolean => isOwn(path) && (justEdited?.includes(path) ?? true);
  const change = await readChange(index, work.changes, { overlay, isSearched, hasTime });
  const found: Finding[] = [];
  const finders = justEdited
    ? BREAKAGES
    : [...BREAKAGES, ...OMISSIONS, () => testsNotRun(change, work.events ?? [])];
  for (const find of finders) {
    try {
      for (const finding of hasTime() ? await find(change) : []) {
        if (finding.expectedIn === undefined || finding.expectedIn === finding.path)
          delete finding.expectedIn;
        found.push(finding);
      }
    } catch (error) {
      // A damaged cache is the store's to mend.
      if ((error as Error).name === "DamagedCacheError") throw error;
      const message = `One search for omissions failed (${(error as Error).message}), and the others ran. Please report this.`;
      diagnostics.push({ code: "check_failed", severity: "warning", message, paths: [] });
    }
    await new Promise(setImmediate);
  }
  if (isLate) {
    const message = `The change is too large to search in ${timeLimitMs / 1000} s, so omissions may be missed. Check it in smaller parts.`;
    diagnostics.push({ code: "check_incomplete", severity: "warning", message, paths: [] });
  }
  const all = [...merged(change, found), ...result.findings];
  const likely = justEdited ? [] : all.filter(({ certainty }) => certainty === "likely");
  return { ...result, findings: [...all.filter(({ certainty }) => certainty === "certain"), ...likely] };
}
