import type { TaskResult } from "../measure/measure-task.js";
import type { MissCause } from "../measure/miss-cause.js";
import { BUDGET, type System } from "../measure/system.js";
import { kindOfFile } from "../suite/gold.js";
import type { TaskStyle } from "../suite/task.js";
import { type CalibrationBin, calibration, groupBy, lead, overRepos, pooled } from "./estimate.js";
import { type Estimate, mean, percentile } from "./intervals.js";
import { bestRank, METRIC_NAMES, type MetricName } from "./table.js";

/** A system, as a report names it. */
export type SystemName = Pick<System, "name" | "kind">;

/** Estimates for the metrics that apply. */
export type Figures = Partial<Record<MetricName, Estimate>>;

/** One system on one set of tasks. */
export interface SystemSummary extends SystemName {
  pooled: Figures;
  overRepos: Figures;
  /** The subject minus this system, on the same tasks. */
  subjectLead: Figures;
  /** Hit@k for each k up to the budget. */
  hitCurve: number[];
  milliseconds: { median: number; p95: number };
  failures: number;
}

/** The subject on the tasks of one language or repository. */
export interface GroupSummary {
  name: string;
  tasks: number;
  pooled: Figures;
}

/** The subject's misses of one cause, by where the best changed file stood. */
export interface MissSummary {
  cause: MissCause;
  ranks2to3: number;
  ranks4to10: number;
  outside: number;
}

/** The figures of some suites in one style. */
export interface Summary {
  suites: string[];
  style: TaskStyle;
  tasks: number;
  systems: SystemSummary[];
  languages: GroupSummary[];
  repos: GroupSummary[];
  /** By the kind of the changed files. A task counts under each of its kinds, with only the files of that kind. */
  kinds?: GroupSummary[];
  calibration: CalibrationBin[];
  misses: MissSummary[];
}

function figures(estimate: (metric: MetricName) => Estimate | undefined): Figures {
  const entries = METRIC_NAMES.map((metric) => [metric, estimate(metric)] as const);
  return Object.fromEntries(entries.filter(([, found]) => found));
}

function summarizeSystem(
  results: readonly TaskResult[],
  { name, kind }: SystemName,
  subject: string,
): SystemSummary {
  const outcomes = results.flatMap((result) => result.outcomes[name] ?? []);
  const times = outcomes.map(({ milliseconds }) => milliseconds);
  const ranks = outcomes.map(({ files }) => bestRank(files));
  return {
    name,
    kind,
    pooled: figures((metric) => pooled(results, name, metric)),
    overRepos: figures((metric) => overRepos(results, name, metric)),
    subjectLead: name === subject ? {} : figures((metric) => lead(results, subject, name, metric)),
    hitCurve: Array.from({ length: BUDGET }, (_, at) => mean(ranks.map((rank) => Number(rank <= at + 1)))),
    milliseconds: { median: percentile(times, 0.5), p95: percentile(times, 0.95) },
    failures: outcomes.filter(({ failed }) => failed).length,
  };
}

function summarizeMisses(results: readonly TaskResult[], subject: string): MissSummary[] {
  const misses = results.flatMap(({ outcomes: { [subject]: outcome } }) =>
    outcome?.miss ? [{ cause: outcome.miss.cause, rank: bestRank(outcome.files) }] : [],
  );
  return groupBy(misses, ({ cause }) => cause)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([cause, own]) => ({
      cause: cause as MissCause,
      ranks2to3: own.filter(({ rank }) => rank <= 3).length,
      ranks4to10: own.filter(({ rank }) => rank > 3 && rank <= BUDGET).length,
      outside: own.filter(({ rank }) => rank > BUDGET).length,
    }));
}

function summarizeKinds(results: readonly TaskResult[], subject: string): GroupSummary[] {
  const narrowed = results.flatMap((result) => {
    const kinds = result.goldFiles.map(kindOfFile);
    const outcome = result.outcomes[subject];
    return [...new Set(outcome ? kinds : [])].map((kind) => {
      const files = outcome?.files.filter((_, at) => kinds[at] === kind) ?? [];
      const goldFiles = result.goldFiles.filter((_, at) => kinds[at] === kind);
      return { ...result, kind, goldFiles, outcomes: { [subject]: { files, milliseconds: 0 } } };
    });
  });
  return groupBy(narrowed, ({ kind }) => kind).map(([name, group]) => ({
    name,
    tasks: group.length,
    pooled: figures((metric) => pooled(group, subject, metric)),
  }));
}

/** The name of the system that the others are compared with. */
export function subjectOf(systems: readonly SystemName[]): string {
  return (systems.find(({ kind }) => kind === "subject") ?? systems[0])?.name ?? "";
}

/** For each style, a summary of each suite, and one of all together when there are several. */
export function summarize(results: readonly TaskResult[], systems: readonly SystemName[]): Summary[] {
  const subject = subjectOf(systems);
  return groupBy(results, ({ style }) => style).flatMap(([style, styled]) => {
    const suites = groupBy(styled, ({ suite }) => suite).map(([, own]) => own);
    return (suites.length > 1 ? [styled, ...suites] : suites).map((own) => {
      const groups = (field: "language" | "repo"): GroupSummary[] =>
        groupBy(own, (result) => result[field]).map(([name, group]) => ({
          name,
          tasks: group.length,
          pooled: figures((metric) => pooled(group, subject, metric)),
        }));
      return {
        suites: [...new Set(own.map(({ suite }) => suite))],
        style: style as TaskStyle,
        tasks: own.length,
        systems: systems.map((system) => summarizeSystem(own, system, subject)),
        languages: groups("language"),
        repos: groups("repo"),
        kinds: summarizeKinds(own, subject),
        calibration: calibration(own, subject),
        misses: summarizeMisses(own, subject),
      };
    });
  });
}
