import { type Estimate, shareEstimate } from "../metrics/intervals.js";
import type { RuleCase, RuleLabels, RuleTask } from "./labels.js";

/** A rule's lines in its file. */
interface RuleSpan {
  path: string;
  line: number;
  endLine: number;
}

/** What is measured, for one repository. */
export interface RuleSystem {
  /** The rules that govern these files, in reading order, with each one's size and the size of their files, in bytes. */
  governing(files: string[]): Promise<{ rules: (RuleSpan & { bytes: number })[]; bytes: number }>;
  /** Without `maxBytes`, the system's own budget holds. */
  select(task: RuleTask, maxBytes?: number): Promise<(RuleSpan & { bytes: number; tier: string })[]>;
  check(work: RuleCase): Promise<(RuleSpan & { outcome: string })[]>;
}

/** For each way to select, whether each relevant rule was among those selected. */
interface SelectionResult {
  task: string;
  relevant: string[];
  found: Record<"quarter" | "default" | "firstQuarter", boolean[]>;
  /** At a quarter of the size: whether each selected rule was a relevant one, and the share of the files' size that they took. */
  wasRelevant: boolean[];
  sizeShare: number;
  /** At the default budget, which is what users get. */
  selected: { tier: string; isRelevant: boolean }[];
}

/** The results for one repository. */
export interface RuleResults extends Pick<RuleLabels, "repository" | "set"> {
  tasks: SelectionResult[];
  /** The outcome is `unparsed` when no rule was read at the labelled line. */
  cases: { rule: string; label: RuleCase["label"]; outcome: string }[];
}

/** Shares with Wilson intervals; null where there is nothing to count. */
export type RuleFigures = Record<
  | "recall"
  | "recallAtDefault"
  | "recallOfFirstQuarter"
  | "selectionPrecision"
  | "precisionAtDefault"
  | "criticalPrecision"
  | "ignoredPrecision"
  | "followedPrecision"
  | "definiteCases"
  | "definiteRules"
  | "ignoredRecall",
  Estimate | null
>;

function covers({ path, line, endLine }: RuleSpan, place: string): boolean {
  const at = place.lastIndexOf(":");
  const wanted = Number(place.slice(at + 1));
  return place.slice(0, at) === path && line <= wanted && wanted <= endLine;
}

async function measureTask(system: RuleSystem, task: RuleTask): Promise<SelectionResult> {
  const { rules, bytes } = await system.governing(task.files);
  const quarter = await system.select(task, bytes / 4);
  const byDefault = await system.select(task);
  const isRelevant = (span: RuleSpan): boolean => task.relevant.flat().some((place) => covers(span, place));
  let used = 0;
  const firstQuarter = rules.filter((rule) => {
    used += rule.bytes;
    return used <= bytes / 4;
  });
  const foundIn = (spans: RuleSpan[]): boolean[] =>
    task.relevant.map((group) => group.some((place) => spans.some((span) => covers(span, place))));
  return {
    task: task.task,
    relevant: task.relevant.map((group) => group[0] ?? ""),
    found: {
      quarter: foundIn(quarter),
      default: foundIn(byDefault),
      firstQuarter: foundIn(firstQuarter),
    },
    wasRelevant: quarter.map(isRelevant),
    selected: byDefault.map((span) => ({ tier: span.tier, isRelevant: isRelevant(span) })),
    sizeShare: quarter.reduce((sum, rule) => sum + rule.bytes, 0) / (bytes || 1),
  };
}

/** Runs one repository's tasks and cases. */
export async function measureRules(
  { repository, set, tasks, cases }: RuleLabels,
  system: RuleSystem,
): Promise<RuleResults> {
  const results: RuleResults = { repository, set, tasks: [], cases: [] };
  for (const task of tasks) results.tasks.push(await measureTask(system, task));
  for (const each of cases) {
    const outcome = (await system.check(each)).find((span) => covers(span, each.rule))?.outcome ?? "unparsed";
    results.cases.push({ rule: each.rule, label: each.label, outcome });
  }
  return results;
}

/** Pools the results of some repositories. */
export function ruleFigures(results: readonly RuleResults[]): RuleFigures {
  const share = (values: boolean[]): Estimate | null =>
    values.length > 0 ? shareEstimate(values.map(Number)) : null;
  const tasks = results.flatMap((each) => each.tasks);
  const selected = tasks.flatMap((task) => task.selected);
  const cases = results.flatMap(({ repository, cases }) =>
    cases.map((each) => ({ ...each, rule: `${repository} ${each.rule}` })),
  );
  const precision = (said: string) =>
    share(cases.filter(({ outcome }) => outcome === said).map(({ label }) => label === said));
  const showable = cases.filter(({ label }) => label !== "neither");
  const isDefinite = ({ outcome }: { outcome: string }): boolean =>
    outcome === "followed" || outcome === "ignored";
  return {
    recall: share(tasks.flatMap(({ found }) => found.quarter)),
    recallAtDefault: share(tasks.flatMap(({ found }) => found.default)),
    recallOfFirstQuarter: share(tasks.flatMap(({ found }) => found.firstQuarter)),
    selectionPrecision: share(tasks.flatMap(({ wasRelevant }) => wasRelevant)),
    precisionAtDefault: share(selected.map(({ isRelevant }) => isRelevant)),
    criticalPrecision: share(
      selected.filter(({ tier }) => tier === "critical").map(({ isRelevant }) => isRelevant),
    ),
    ignoredPrecision: precision("ignored"),
    followedPrecision: precision("followed"),
    definiteCases: share(showable.map(isDefinite)),
    definiteRules: share(
      [...new Set(showable.map(({ rule }) => rule))].map((rule) =>
        showable.some((each) => each.rule === rule && each.outcome === each.label),
      ),
    ),
    ignoredRecall: share(
      cases.filter(({ label }) => label === "ignored").map(({ outcome }) => outcome === "ignored"),
    ),
  };
}
