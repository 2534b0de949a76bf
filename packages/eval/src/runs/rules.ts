import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { SemanticSearch } from "@firstread/contracts";
import { loadChecks } from "@firstread/rules";
import { folderName, obtainClone } from "../git/clones.js";
import type { RuleLabels } from "../rules/labels.js";
import { measureRules, type RuleFigures, type RuleResults, ruleFigures } from "../rules/measure-rules.js";
import { exportRuleFiles } from "../rules/rule-files.js";
import { ruleSystem } from "../rules/rule-system.js";
import type { Workplace } from "../tasks/workplace.js";

/** The sets of labelled repositories, in the order of reports. */
export const RULE_SETS = ["held_out", "guides", "tuning"] as const;

/** How well rules were selected and checked. */
export interface RulesReport {
  schemaVersion: 1;
  figures: Partial<Record<RuleResults["set"], RuleFigures>>;
  results: RuleResults[];
}

/** Measures selection and checks against labels; also by meaning, if `openSearch` gives a search. `checksFolder` may hold a check file for each repository. */
export async function runRules(
  labelled: readonly RuleLabels[],
  place: Workplace,
  openSearch: () => SemanticSearch | undefined,
  checksFolder?: string,
): Promise<RulesReport> {
  const results: RuleResults[] = [];
  for (const labels of labelled) {
    const clone = await obtainClone(labels.repository, place.clones);
    const folder = mkdtempSync(join(place.work, "rules-"));
    const search = openSearch();
    try {
      await exportRuleFiles(clone, labels, folder);
      const checks = checksFolder && join(checksFolder, `${folderName(labels.repository)}.yml`);
      if (checks && existsSync(checks)) {
        copyFileSync(checks, join(folder, "firstread.checks.yml"));
        for (const { message } of (await loadChecks(folder)).diagnostics)
          place.note(`${labels.repository}: ${message}`);
      } else if (checks)
        place.note(`There is no ${checks}, so only the plain forms of ${labels.repository} are checked.`);
      results.push(await measureRules(labels, ruleSystem(folder, search)));
    } finally {
      await search?.close();
      rmSync(folder, { recursive: true, force: true });
    }
  }
  const figures = RULE_SETS.flatMap((set) => {
    const own = results.filter((each) => each.set === set);
    return own.length > 0 ? [[set, ruleFigures(own)]] : [];
  });
  return { schemaVersion: 1, figures: Object.fromEntries(figures), results };
}
