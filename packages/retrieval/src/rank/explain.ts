import type { Reason } from "@firstread/contracts";
import { keptWith } from "../remember.js";
import { type FeatureTable, type Scored, signalOf } from "./model.js";

const signals = keptWith<FeatureTable, string[]>();
const signalsOf = (table: FeatureTable): string[] => signals(table, () => table.names.map(signalOf));

/** What each signal added to one row's score. */
export function signalScores<Item>(scored: Scored<Item>, row: number): Record<string, number> {
  const { table, weights, items, corrections } = scored;
  const sums = new Map<string, number>();
  const add = (signal: string, amount: number): void => {
    if (amount !== 0) sums.set(signal, (sums.get(signal) ?? 0) + amount);
  };
  signalsOf(table).forEach((signal, feature) => {
    add(signal, (weights[feature] ?? 0) * (table.columns[feature]?.[row] ?? 0));
  });
  for (const [name, amount] of corrections?.(items[row] as Item) ?? []) add(signalOf(name), amount);
  return Object.fromEntries(sums);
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
  const owners = signalsOf(scored.table);
  const reasons: Reason[] = [];
  for (const [signal, sum] of Object.entries(sums).sort((a, b) => prominence(b) - prominence(a))) {
    if (reasons.length >= limit || (sum < 0.25 && reasons.length > 0)) break;
    for (let at = owners.indexOf(signal); at >= 0; at = owners.indexOf(signal, at + 1)) {
      const text = strength(at) > 0 ? scored.features[at]?.explain?.(item) : undefined;
      if (text === undefined || reasons.some((reason) => reason.text === text)) continue;
      reasons.push({ signal, text });
      break;
    }
  }
  return reasons;
}
