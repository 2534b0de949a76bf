import { type Diagnostic, warnOfUnknownOptions } from "@firstread/contracts";
import type { Rule } from "../rule.js";
import { isEverywhere, scopeTest } from "../scope.js";
import { attachChecks } from "../typed/attach.js";
import { exampleProblems } from "../typed/examples.js";
import { runEntry } from "../typed/run-check.js";
import { CheckError, type CheckSet, checkDiagnostic, type LoadedCheck } from "../typed/spec.js";
import { type Check, type Finding, UNRELATED, type View } from "./checker.js";
import { checksOf, opensSection } from "./checks-of.js";
import { mainLanguage } from "./main-language.js";
import { pathTest } from "./path-test.js";
import { share } from "./shared-view.js";
import type { Evidence, RuleOutcome, Work } from "./work.js";

/** Options of {@link checkRules}. */
export interface CheckRulesOptions {
  /** From `loadChecks`. They take the place of what is read from their rules' wording. */
  checks?: CheckSet;
  /** Told of each check that could not run. */
  onDiagnostic?: (diagnostic: Diagnostic) => void;
}

/** What one check of a rule found. */
export interface Verdict extends Finding {
  /** The kind of check. */
  name: string;
  /** What to do instead, where a check file says. */
  message?: string;
}

/** A rule's outcome, and all that led to it. */
export interface Judged {
  outcome: RuleOutcome;
  verdicts: Verdict[];
}

type RuleView = Omit<View, "files">;

const MAX_EVIDENCE = 5;
/** For all the checks of a check file together. */
const CHECK_FILE_LIMIT_MS = 30_000;

/** Clients disagree on whether `*.ts` in such a file reaches below the top folder. */
function isDisputed({ path: source, scopes }: Rule, path: string): boolean {
  return (
    /\.github\/instructions\/|\.claude\/rules\//.test(source) &&
    scopes.every(
      ({ folder, globs }) =>
        globs?.every((glob) => !/\/|^\*+$|\*\*/.test(glob)) &&
        path.includes("/", folder === "." ? 0 : folder.length + 1),
    )
  );
}

async function runWorded(
  { limits, showsItsSubject, run }: Check,
  rule: Rule,
  view: RuleView,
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
      : isHinted(path) && limits.isSureFor(path) && !isDisputed(rule, path),
  );
  const isSure = evidence.length > 0 && !limits.isHedged && !rule.onRequest;
  return isSure ? { ...finding, evidence } : { ...finding, verdict: "doubtful" };
}

/** Undefined, with a diagnostic, for a check that does not count. */
async function runWritten(
  { entry, kind, line }: LoadedCheck,
  view: RuleView,
  deadline: number,
  warn: (diagnostic: Diagnostic) => void,
): Promise<Verdict | undefined> {
  const refuse = (code: string, problem: string): undefined => {
    warn(checkDiagnostic(code, line, `the check ${entry.id} is not run: ${problem}.`));
  };
  if (Date.now() > deadline)
    return refuse("check_too_slow", "the checks before it took 30 seconds; remove the slow ones");
  try {
    const finding = await runEntry(entry, kind, view);
    // A check that the work never came near need not be proved.
    const [problem] = finding.verdict === "unrelated" ? [] : await exampleProblems(entry, kind);
    if (problem) return refuse("check_example_failed", `${problem}; see \`firstread checks verify\``);
    return { ...finding, name: kind, message: entry.message };
  } catch (error) {
    return refuse(error instanceof CheckError ? error.code : "check_failed", (error as Error).message);
  }
}

function conclude(
  verdicts: Verdict[],
  isWhole: boolean,
): Pick<RuleOutcome, "outcome" | "checker" | "evidence"> {
  const [first] = verdicts;
  if (!first) return { outcome: "unmeasurable", evidence: [] };
  const verdict = ["ignored", "doubtful", "followed"].find((each) =>
    verdicts.some((one) => one.verdict === each),
  );
  const deciding = verdicts.filter((each) => each.verdict === verdict);
  const evidence = new Map<string, Evidence>(
    deciding.flatMap((each) => each.evidence).map((each) => [JSON.stringify(each), each]),
  );
  return {
    // Keeping one demand of many does not show that the rule was kept.
    outcome: verdict === "ignored" || (verdict === "followed" && isWhole) ? verdict : "unknown",
    checker: (deciding[0] ?? first).name,
    evidence: [...evidence.values()].slice(0, MAX_EVIDENCE),
  };
}

/**
 * A section often states a ban twice, once flatly and once with its exceptions. Where the second cannot
 * tell whether a line is exempt, the first does not accuse that line.
 */
function shareExceptions(rules: readonly Rule[], judged: Judged[]): void {
  const keysOf = ({ path, evidence }: RuleOutcome, at: number): string[] =>
    evidence.map((each) => JSON.stringify([path, rules[at]?.headings, each]));
  const excused = new Set(
    judged.flatMap(({ outcome: each }, at) =>
      each.outcome === "unknown" && each.checker === "construct" && /\b(?:unless|except)\b/i.test(each.text)
        ? keysOf(each, at)
        : [],
    ),
  );
  for (const [at, { outcome }] of judged.entries()) {
    const isExcused = outcome.checker === "construct" && keysOf(outcome, at).every((key) => excused.has(key));
    if (outcome.outcome === "ignored" && isExcused) outcome.outcome = "unknown";
  }
}

/** A command that one rule bans is no sign that another, which only lists it, was kept. */
function discountBannedRuns(judged: Judged[]): void {
  const banned = new Set(
    judged
      .flatMap(({ verdicts }) => verdicts)
      .filter(
        ({ name, verdict }) => /^(?:tool|neverRun)$/.test(name) && /^(?:ignored|doubtful)$/.test(verdict),
      )
      .flatMap(({ evidence }) => evidence.map(({ note }) => note)),
  );
  for (const { outcome } of judged) {
    if (outcome.outcome === "followed" && outcome.evidence.some(({ note }) => banned.has(note)))
      Object.assign(outcome, { outcome: "unknown", evidence: [] });
  }
}

/** {@link checkRules}, with what each check found. */
export async function judgeRules(
  given: readonly Rule[],
  work: Work,
  options: CheckRulesOptions,
): Promise<Judged[]> {
  const { checks, onDiagnostic: warn = () => {} } = options;
  const pairs = attachChecks(given, checks?.checks ?? []);
  if (pairs.length === 0) return [];
  const rules = pairs.map(([rule]) => rule);
  const shared = share(work);
  const governs = await scopeTest(rules.flatMap(({ scopes }) => scopes));
  const deadline = Date.now() + CHECK_FILE_LIMIT_MS;
  const languages = new Map<string, string | undefined>();
  const judged: Judged[] = [];
  for (const [at, [rule, written]] of pairs.entries()) {
    const { id, text, path, line, scopes } = rule;
    const view: RuleView = {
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
    };
    const verdicts: Verdict[] = [];
    for (const check of written) {
      const verdict = await runWritten(check, view, deadline, warn);
      if (verdict) verdicts.push(verdict);
    }
    let isWhole = verdicts.length === written.length;
    if (verdicts.length === 0) {
      try {
        const worded = checksOf(rule, opensSection(rules, at));
        isWhole = worded.isWhole;
        for (const { name, check } of worded.checks)
          verdicts.push({ name, ...(await runWorded(check, rule, view)) });
      } catch (error) {
        isWhole = false;
        const message = `${path}:${line}: this rule could not be checked (${(error as Error).message}). Write a check for it.`;
        warn({ code: "check_failed", severity: "warning", message, paths: [path] });
      }
    }
    judged.push({ outcome: { id, text, path, line, ...conclude(verdicts, isWhole) }, verdicts });
  }
  shareExceptions(rules, judged);
  discountBannedRuns(judged);
  return judged;
}

/**
 * Judges work against each rule, in the order given. Where a breach is not certain, the outcome is `unknown`.
 * Checks for rules that are not given add outcomes at the end.
 */
export async function checkRules(
  rules: readonly Rule[],
  work: Work,
  options: CheckRulesOptions = {},
): Promise<RuleOutcome[]> {
  warnOfUnknownOptions("checkRules", options, { checks: true, onDiagnostic: true });
  return (await judgeRules(rules, work, options)).map(({ outcome }) => outcome);
}
