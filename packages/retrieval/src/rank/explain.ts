import type { Reason } from "@firstread/contracts";
import { type Scored, signalOf } from "./model.js";

/** What each signal added to one row's score. */
export function signalScores<Item>(scored: Scored<Item>, row: number): Record<string, number> {
  const { table, weights, items, corrections } = scored;
  const sums: Record<string, number> = {};
  const add = (name: string, amount: number): void => {
    if (amount !== 0) sums[signalOf(name)] = (sums[signalOf(name)] ?? 0) + amount;
  };
  table.names.forEach((name, feature) => {
    add(name, (weights[feature] ?? 0) * (table.columns[feature]?.[row] ?? 0));
  });
  for (const [name, amount] of corrections?.(items[row] as Item) ?? []) add(name, amount);
  return sums;
}

/** Exact evidence persuades a reader more than its weight suggests, so it is told first. */
const EXACT_SIGNALS = new Set(["named", "stack", "quote", "definition"]);

function prominence([signal, sum]: [string, number]): number {
  return EXACT_SIGNALS.has(signal) && sum >= 0.8 ? 10 * sum : sum;
}

/** One reason for each of the signals that did most for a row, given their {@link signalScores}. */
export function reasonsFor<Item>(
  scored: Scored<Item>,
  row: number,
  sums: Record<string, number>,
  limit: number,
): Reason[] {
  const item = scored.items[row] as Item;
  const strength = (feature: number): number => scored.table.columns[feature]?.[row] ?? 0;
  const reasons: Reason[] = [];
  for (const [signal, sum] of Object.entries(sums).sort((a, b) => prominence(b) - prominence(a))) {
    if (reasons.length >= limit || (sum < 0.25 && reasons.length > 0)) break;
    for (const [position, feature] of scored.features.entries()) {
      if (!(strength(position) > 0) || signalOf(feature.name) !== signal) continue;
      const text = feature.explain?.(item);
      if (text === undefined || reasons.some((reason) => reason.text === text)) continue;
      reasons.push({ signal, text });
      break;
    }
  }
  return reasons;
}
