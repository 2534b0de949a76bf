import { isCatalog, syntaxOf } from "@firstread/contracts";
import type { Change } from "../change.js";
import { writes } from "./mentions.js";
import { isCompound } from "./names.js";
import { isMigration } from "./source.js";

const MAX_NEIGHBOURS = 8;
const COMMON = 60;
const SHORTLIST = 12;
/** How much each sign counts, beside a rare neighbour that counts for one. */
const WEIGHTS = { history: 4, edge: 1, declares: 2, plainWord: 0.3 };
/** With less than this, to name a file would be a guess. */
const LEAST_SCORE = 0.35;

/** What is known of a file that should change. */
interface Signs {
  /** The changed file that points at it. */
  from: string;
  /** Names of the same sort as the new one, which that file should have already. */
  neighbours: readonly string[];
  /** Whether it declares the neighbours, or uses them. */
  role: "declares" | "uses";
  accepts?: (path: string) => boolean;
}

/** The unchanged file most likely to be where a new name belongs. Names find the candidates, and history chooses among them. */
export function likeliestHome(
  { code, touches }: Change,
  { from, neighbours, role, accepts }: Signs,
): string | undefined {
  const scores = new Map<string, number>();
  const add = (path: string, score: number): void => void scores.set(path, (scores.get(path) ?? 0) + score);
  const names = [...new Set(neighbours)].slice(0, MAX_NEIGHBOURS);
  for (const name of names) {
    const paths = code.filesWith(name);
    if (paths.length <= COMMON)
      for (const path of paths)
        add(path, (isCompound(name) ? 1 : WEIGHTS.plainWord) / Math.log2(1 + paths.length));
  }
  const linked = code.linked(from, role === "uses" ? "importedBy" : "imports");
  for (const path of linked) add(path, WEIGHTS.edge / Math.log2(1 + linked.length));
  if (role === "uses") for (const path of code.partners(from).keys()) add(path, 0);
  const isCandidate = (path: string): boolean =>
    !touches(path) &&
    (accepts?.(path) ??
      (isCatalog(path)
        ? role === "declares" && syntaxOf({ path, language: "" }) === "translations"
        : /^(?:source|schema)$/.test(code.roleOf(path)) && !isMigration(path)));
  const best = (entries: [string, number][]) => entries.sort((first, second) => second[1] - first[1]);
  const ranked = best(
    [...scores]
      .filter(([path]) => isCandidate(path))
      .map(([path, score]) => [path, score + WEIGHTS.history * code.coChange(from, path)]),
  );
  if (role === "uses") return ranked.find(([, score]) => score >= LEAST_SCORE)?.[0];
  const declaring = ranked.slice(0, SHORTLIST).flatMap(([path, score]): [string, number][] => {
    const source = code.source(path);
    const count = names.filter((name) => source && writes(source, name)).length;
    return count > 0 ? [[path, score + WEIGHTS.declares * count]] : [];
  });
  return best(declaring)[0]?.[0];
}
