import { percentile } from "../metrics/intervals.js";
import { type Findings, noFindings } from "./audit.js";
import type { RunResult } from "./replay-run.js";

/** One policy's findings, summed over the runs. */
export interface PolicySummary extends Findings {
  name: string;
  /** Runs with a stale request. */
  staleRuns: number;
  /** In uncached tokens. */
  bill: number;
  /** The bill against `untouched`: of all runs together, of the median run, and at the 90th percentile. */
  billRatio: { total: number; median: number; p90: number };
}

/** Sums the runs for each policy, `untouched` first. */
export function summarizeRuns(runs: readonly RunResult[]): PolicySummary[] {
  const billsOf = (name: string) => runs.map(({ policies }) => policies[name]?.bill ?? 0);
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const baseline = billsOf("untouched");
  return Object.keys(runs[0]?.policies ?? {}).map((name) => {
    const results = runs.flatMap(({ policies }) => policies[name] ?? []);
    const findings = noFindings();
    for (const key of Object.keys(findings) as (keyof Findings)[])
      findings[key] = sum(results.map((one) => one[key]));
    const bills = billsOf(name);
    const ratios = bills.map((bill, at) => bill / (baseline[at] || 1));
    return {
      name,
      staleRuns: results.filter(({ staleRequests }) => staleRequests > 0).length,
      ...findings,
      bill: sum(bills),
      billRatio: {
        total: sum(bills) / (sum(baseline) || 1),
        median: percentile(ratios, 0.5),
        p90: percentile(ratios, 0.9),
      },
    };
  });
}
