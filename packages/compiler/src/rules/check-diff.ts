import type { Diagnostic } from "@firstread/contracts";
import type { OutcomeCounts } from "@firstread/rules";
import { checkRules, loadChecks, loadRules, type RuleOutcome } from "@firstread/rules";
import { countOutcomes, currentWork } from "@firstread/rules/internal/tasks";
import { repositoryCacheFolder } from "@firstread/store/internal";
import type { Place } from "../place.js";

/** How a diff keeps the rules. */
export interface RuleCheckResult {
  schemaVersion: 1;
  changedFiles: number;
  counts: OutcomeCounts;
  /** In the order of the rule files. */
  outcomes: RuleOutcome[];
  diagnostics: Diagnostic[];
}

/** Judges the current diff against the rules of the root and of each changed file's folders. */
export async function checkDiff(place: Place, base: string | undefined): Promise<RuleCheckResult> {
  const cacheFolder = repositoryCacheFolder(place.root, place.cacheFolder);
  const work = await currentWork(place.root, { base, cacheFolder });
  const found = await loadRules(place.root, { paths: work.changes.map(({ path }) => path), cacheFolder });
  const checks = await loadChecks(place.root);
  const diagnostics = [...found.diagnostics, ...checks.diagnostics];
  const outcomes = await checkRules(found.rules, work, {
    checks,
    onDiagnostic: (each) => diagnostics.push(each),
  });
  return {
    schemaVersion: 1,
    changedFiles: work.changes.length,
    counts: countOutcomes(outcomes),
    outcomes,
    diagnostics,
  };
}
