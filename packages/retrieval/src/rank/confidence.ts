import type { FeatureTable } from "./model.js";

/**
 * The softmax says which candidate is best, not whether any is good; these features say both. They are made from the
 * first file's own features and the two best shares of the softmax.
 */
export function confidenceTable(
  featureOfFirst: (name: string) => number,
  [first = 0, second = 0]: readonly number[],
): FeatureTable {
  const top = Math.min(0.995, Math.max(0.005, first));
  const logOdds = Math.log(top / (1 - top));
  const brevity = featureOfFirst("overall.brevity");
  const features = {
    bias: 1,
    log_odds: logOdds,
    brief_log_odds: brevity * logOdds,
    // A change often has two files, so a strong second is less of a rival than many weak ones.
    second_share: second / (1 - top),
    brevity,
    title_coverage: featureOfFirst("text.title_coverage"),
    title_strength: featureOfFirst("overall.title_strength"),
    title_known: featureOfFirst("overall.title_known"),
  };
  return {
    names: Object.keys(features),
    columns: Object.values(features).map((value) => Float32Array.of(value)),
    conditions: {},
  };
}

/** The probability that the first file is right. */
export function confidenceOf({ names, columns }: FeatureTable, model: Record<string, number>): number {
  const logOdds = names.reduce(
    (sum, name, feature) => sum + (model[name] ?? 0) * (columns[feature]?.[0] ?? 0),
    0,
  );
  return 1 / (1 + Math.exp(-logOdds));
}
