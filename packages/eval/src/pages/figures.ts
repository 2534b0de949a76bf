import type { Cell } from "@firstread/report";
import type { CostReading } from "../experiment/cost.js";
import type { Estimate } from "../metrics/intervals.js";
import { METRICS, type MetricName } from "../metrics/table.js";

/** A share as percentage points. */
export function points(share: number): string {
  return (share * 100).toFixed(1).replace(/^-0\.0$/, "0.0");
}

/** A count, a time or a price, with fewer decimals the larger it is. */
export function amount(value: number): string {
  const size = Math.abs(value);
  const text = value.toLocaleString("en-US", { maximumFractionDigits: size < 1 ? 3 : size < 100 ? 1 : 0 });
  return text === "-0" ? "0" : text;
}

/** An estimate's interval, in points. */
export function interval({ low, high }: Estimate): string {
  return `${points(low)} to ${points(high)}`;
}

/** An estimate with its interval; a dash when the metric does not apply. */
export function estimateCell(estimate: Estimate | undefined): Cell {
  return estimate ? { text: points(estimate.value), note: interval(estimate) } : "-";
}

/** A signed difference, coloured when its interval leaves out zero. */
export function differenceCell(estimate: Estimate | undefined, metric: MetricName): Cell {
  if (!estimate) return "-";
  const { value, low, high } = estimate;
  const isGain = "lowerIsBetter" in METRICS[metric] ? value < 0 : value > 0;
  return {
    text: `${value > 0 ? "+" : ""}${points(value)}`,
    note: interval(estimate),
    ...((low > 0 || high < 0) && { tone: isGain ? "good" : "bad" }),
  };
}

/** A cost, with at least two decimals. */
export function money({ amount, currency = "" }: CostReading): string {
  const figure = amount.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 4 });
  return currency.length === 3 ? `${figure} ${currency}` : `${currency}${figure}`;
}
