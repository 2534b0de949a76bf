import type { Evidence } from "../match/evidence.js";
import type { Feature } from "../rank/model.js";

/** What is true of the task as a whole. It sets no candidate apart, but tells the trees which evidence to trust. */
export function overallFeatures({ query, analysis, mentions, words }: Evidence): Feature<unknown>[] {
  const title = query.words.filter(({ weights }) => (weights[1] ?? 0) > 0);
  const known = words.terms.filter(({ term }) => title.includes(term));
  return Object.entries({
    brevity: query.brevity,
    title_words: title.length,
    title_known: known.length / Math.max(1, title.length),
    title_rarity: Math.max(0, ...known.map(({ rarity }) => rarity)),
    names: Math.min(10, mentions.names.length),
    is_feature: Number(analysis.type === "feature"),
  }).map(([name, value]) => ({ name: `overall.${name}`, value: () => value }));
}
