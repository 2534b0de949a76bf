import { type Deliberation, type Features, inputsOf, type SpeakingModel } from "@firstread/hooks/internal";
import { minimize } from "../training/minimize.js";
import type { Turn } from "./replay.js";

/** A turn, and what the hook weighed at its prompt. */
export interface Example {
  turn: Turn;
  deliberation: Pick<Deliberation, "candidates" | "turn"> | undefined;
}

/** A point on the curve where the first place is right more often than wrong. */
const THRESHOLD = 0.25;
/** The weight of the squared weights, against the summed loss. */
const PENALTY = 1.5;
const DIGITS = 3;

interface Row {
  columns: Uint16Array;
  values: Float32Array;
}

function fitLogistic(rows: readonly Row[], labels: readonly boolean[], names: readonly string[]): Features {
  const weights = minimize((point, gradient) => {
    let loss = 0;
    point.forEach((weight, column) => {
      const penalty = names[column] === "bias" ? 0 : PENALTY;
      loss += (penalty * weight * weight) / 2;
      gradient[column] = penalty * weight;
    });
    rows.forEach(({ columns, values }, row) => {
      let sum = 0;
      for (let at = 0; at < columns.length; at++)
        sum += (point[columns[at] as number] as number) * (values[at] as number);
      const label = Number(labels[row]);
      loss += Math.max(sum, 0) + Math.log1p(Math.exp(-Math.abs(sum))) - label * sum;
      const error = 1 / (1 + Math.exp(-sum)) - label;
      for (let at = 0; at < columns.length; at++)
        (gradient[columns[at] as number] as number) += error * (values[at] as number);
    });
    return loss;
  }, new Float64Array(names.length));
  const rounded = names.map((name, column): [string, number] => [
    name,
    Number(weights[column]?.toFixed(DIGITS)),
  ]);
  return Object.fromEntries(
    rounded.filter(([, weight]) => weight !== 0).sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}

/** Fits the chances that a candidate is used and edited. It draws no random numbers. */
export function trainSpeaking(examples: readonly Example[]): SpeakingModel {
  const columnOf = new Map<string, number>();
  const rows: Row[] = [];
  const labels = { used: [] as boolean[], edited: [] as boolean[] };
  for (const { turn, deliberation } of examples) {
    // A subagent may have used any of them.
    if (!deliberation || turn.hasSubagent) continue;
    for (const { path, features } of deliberation.candidates) {
      const inputs = Object.entries(inputsOf(features, deliberation.turn)).filter(([, value]) => value !== 0);
      for (const [name] of inputs) if (!columnOf.has(name)) columnOf.set(name, columnOf.size);
      rows.push({
        columns: Uint16Array.from(inputs, ([name]) => columnOf.get(name) ?? 0),
        values: Float32Array.from(inputs, ([, value]) => value),
      });
      labels.used.push(Object.hasOwn(turn.uses, path));
      labels.edited.push(turn.unseenEdits.includes(path));
    }
  }
  const names = [...columnOf.keys()];
  return {
    threshold: THRESHOLD,
    used: fitLogistic(rows, labels.used, names),
    edited: fitLogistic(rows, labels.edited, names),
  };
}
