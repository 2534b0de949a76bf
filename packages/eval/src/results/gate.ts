import { groupBy, observe, pairedDifference, pooled } from "../metrics/estimate.js";
import type { Estimate } from "../metrics/intervals.js";
import { subjectOf } from "../metrics/summarize.js";
import { METRIC_NAMES, METRICS, type Metric, type MetricName } from "../metrics/table.js";
import { type RetrievalReport, resultKey } from "./report.js";

/** One metric of one suite and style, then and now. */
interface GateCheck {
  /** The suite and the style. */
  scope: string;
  metric: MetricName;
  saved: number;
  /** Absent when the metric is no longer measured, which fails. */
  current?: number;
  /** Current minus saved, task by task. */
  change?: Estimate;
  regressed: boolean;
}

/** Whether a report is as good as a saved one. */
export interface GateVerdict {
  passed: boolean;
  checks: GateCheck[];
  /** Tasks of the saved report that were not measured this time. Any fails the gate. */
  missing: string[];
  /** Tasks whose first file was right and is now wrong. */
  lost: string[];
}

/** Compares the subjects of two reports on the saved one's tasks. `tolerance` is the fall allowed, from 0 to 1. */
export function checkGate(saved: RetrievalReport, current: RetrievalReport, tolerance: number): GateVerdict {
  const [then, now] = [subjectOf(saved.run.systems), subjectOf(current.run.systems)];
  const latest = new Map(current.results.map((result) => [resultKey(result), result]));
  const [missing, lost]: [string[], string[]] = [[], []];
  const pairs = saved.results.flatMap((before) => {
    const after = latest.get(resultKey(before));
    const label = `${before.id} (${before.style})`;
    if (!after) missing.push(label);
    else if (observe(before, then, "hit1")[0] && !observe(after, now, "hit1")[0]) lost.push(label);
    return after ? [{ before, after }] : [];
  });
  const checks = groupBy(pairs, ({ before }) => `${before.suite}, ${before.style}`).flatMap(
    ([scope, own]) => {
      const [befores, afters] = [own.map(({ before }) => before), own.map(({ after }) => after)];
      return METRIC_NAMES.flatMap((metric): GateCheck[] => {
        const [was, is] = [pooled(befores, then, metric)?.value, pooled(afters, now, metric)?.value];
        if (was === undefined) return [];
        if (is === undefined) return [{ scope, metric, saved: was, regressed: true }];
        const change = pairedDifference(
          own.map(({ before, after }) => [observe(after, now, metric), observe(before, then, metric)]),
        );
        const fall = (METRICS[metric] as Metric).lowerIsBetter ? is - was : was - is;
        return [{ scope, metric, saved: was, current: is, change, regressed: fall > tolerance + 1e-9 }];
      });
    },
  );
  const passed = missing.length === 0 && checks.length > 0 && checks.every(({ regressed }) => !regressed);
  return { passed, checks, missing, lost };
}
