import { type RulesResult, warnOfUnknownOptions } from "@firstread/contracts";
import type { RenderOptions, Section } from "../listing/listing.js";
import { listingText, RENDER_OPTIONS } from "../listing/render-listing.js";
import { because, counted, warningsSection } from "./parts.js";
import { ruleItem } from "./rule-item.js";

/** What to say when a repository has no rules. */
const NO_RULES = "No rules were found. Write them in AGENTS.md, CLAUDE.md or another client's rule file.";

/** Renders selected rules with their scores and reasons. */
export function renderRules(
  { rules, files, total, diagnostics }: RulesResult,
  options: RenderOptions = {},
): string {
  warnOfUnknownOptions("renderRules", options, RENDER_OPTIONS);
  const section = (title: string, tier: string): Section => ({
    title,
    items: rules
      .filter((rule) => rule.tier === tier)
      .map((rule) => {
        const { line, details = [] } = ruleItem(rule, [`(${rule.score.toFixed(2)})`]);
        return { line, details: [...details, ...(rule.reasons.length > 0 ? [[because(rule.reasons)]] : [])] };
      }),
  });
  const summary =
    total === 0
      ? NO_RULES
      : `Selected ${rules.length} of ${counted(total, "rule")} in ${counted(files.length, "file")}.`;
  const sections = [
    section("Critical", "critical"),
    section("Additional", "additional"),
    warningsSection(diagnostics),
  ];
  return listingText({ summary: [[summary]], sections }, options);
}
