import type { Rule } from "../rule.js";
import { isEverywhere, scopeTest } from "../scope.js";
import { type Check, type Finding, UNRELATED, type View } from "./checker.js";
import { checksOf } from "./checks-of.js";
import { mainLanguage } from "./main-language.js";
import { pathTest } from "./path-test.js";
import { share } from "./shared-view.js";
import type { RuleOutcome, Work } from "./work.js";

const MAX_EVIDENCE = 5;

async function runCheck(
  { limits, showsItsSubject, run }: Check,
  rule: Rule,
  view: Omit<View, "files">,
): Promise<Finding> {
  const [isNamed, isExcepted] = await Promise.all([
    view.pathTest(limits.paths),
    view.pathTest(limits.exceptPaths),
  ]);
  const isHinted = (path: string): boolean => limits.hints.every((hint) => hint(path));
  const files = view.allFiles.filter(
    ({ path, role, family }) =>
      view.governs(path) &&
      (limits.paths.length === 0 || isNamed(path)) &&
      !isExcepted(path) &&
      (!limits.role || role === limits.role) &&
      (limits.languages.length === 0 || limits.languages.includes(family ?? "")) &&
      (showsItsSubject || isHinted(path)),
  );
  // A rule for one part of the repository says nothing about commands that were run for another.
  const isConfined =
    !rule.scopes.some(isEverywhere) ||
    limits.languages.length + limits.hints.length + limits.paths.length > 0;
  if (isConfined && files.length === 0) return UNRELATED;
  const finding = await run({ ...view, files });
  if (finding.verdict !== "ignored") return finding;
  const evidence = finding.evidence.filter(({ path }) =>
    // A command is cited at the rule, and has no file of its own.
    path === rule.path
      ? [path, ...files.map((file) => file.path)].some(limits.isSureFor)
      : isHinted(path) && limits.isSureFor(path),
  );
  const isSure = evidence.length > 0 && !limits.isHedged && !rule.onRequest;
  return isSure ? { ...finding, evidence } : { ...finding, verdict: "doubtful" };
}

async function judge(
  rule: Rule,
  opensSection: boolean,
  view: Omit<View, "files">,
): Promise<Pick<RuleOutcome, "outcome" | "checker" | "evidence">> {
  const { checks, unchecked } = checksOf(rule, opensSection);
  const findings: (Finding & { name: string })[] = [];
  for (const { name, check } of checks) findings.push({ name, ...(await runCheck(check, rule, view)) });
  const [first] = findings;
  if (!first) return { outcome: "unmeasurable", evidence: [] };

  const verdict = ["ignored", "doubtful", "followed"].find((each) =>
    findings.some((finding) => finding.verdict === each),
  );
  const deciding = findings.filter((finding) => finding.verdict === verdict);
  // Keeping one demand of many does not show that the rule was kept.
  const outcome =
    verdict === "ignored"
      ? verdict
      : verdict === "followed" && unchecked <= findings.length
        ? verdict
        : "unknown";
  const evidence = new Map(
    deciding.flatMap((finding) => finding.evidence).map((each) => [JSON.stringify(each), each]),
  );
  return {
    outcome,
    checker: (deciding[0] ?? first).name,
    evidence: [...evidence.values()].slice(0, MAX_EVIDENCE),
  };
}

/**
 * A section often states a ban twice, once flatly and once with its exceptions. Where the second cannot
 * tell whether a line is exempt, the first does not accuse that line.
 */
function withSharedExceptions(rules: readonly Rule[], outcomes: RuleOutcome[]): RuleOutcome[] {
  const keysOf = ({ path, evidence }: RuleOutcome, at: number): string[] =>
    evidence.map((each) => JSON.stringify([path, rules[at]?.headings, each]));
  const excused = new Set(
    outcomes.flatMap((each, at) =>
      each.outcome === "unknown" && each.checker === "construct" && /\b(?:unless|except)\b/i.test(each.text)
        ? keysOf(each, at)
        : [],
    ),
  );
  return outcomes.map((each, at) =>
    each.outcome === "ignored" && keysOf(each, at).every((key) => excused.has(key))
      ? { ...each, outcome: "unknown" }
      : each,
  );
}

/** Judges work against each rule, in the order given. Where a breach is not certain, the outcome is `unknown`. */
export async function checkRules(rules: readonly Rule[], work: Work): Promise<RuleOutcome[]> {
  if (rules.length === 0) return [];
  const shared = share(work);
  const governs = await scopeTest(rules.flatMap(({ scopes }) => scopes));
  const outcomes: RuleOutcome[] = [];
  const languages = new Map<string, string | undefined>();
  for (const [at, rule] of rules.entries()) {
    const { id, text, path, line, scopes, headings } = rule;
    const opensSection = rules[at - 1]?.path !== path || `${rules[at - 1]?.headings}` !== `${headings}`;
    const judged = await judge(rule, opensSection, {
      ...shared,
      mainLanguage() {
        if (!languages.has(path))
          languages.set(path, mainLanguage(rules.filter((each) => each.path === path)));
        return languages.get(path);
      },
      governs: (file) => governs(scopes, file),
      pathTest: (names) =>
        pathTest(
          names,
          scopes.map(({ folder }) => folder),
        ),
      atRule: (note) => ({ path, line, note }),
    });
    outcomes.push({ id, text, path, line, ...judged });
  }
  return withSharedExceptions(rules, outcomes);
}
