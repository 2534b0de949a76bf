import type { FileId } from "@firstread/contracts";
import { baseName } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import { wantedRole } from "../signals/kind.js";
import type { Scored } from "./model.js";
import { definingFiles, namedFiles } from "./outright.js";

/** A file this much less likely than the best is noise, and the list is not filled with it. */
const MIN_RELATIVE_PROBABILITY = 0.0005;
/** Tests and docs have lists of their own, so unless the task is about them they need this much to be targets. */
const MIN_OFF_ROLE_PROBABILITY = 0.1;
/** Further copies of one file name (locales, back ends) wait behind other files. */
const MAX_NAMESAKES = 4;

function diversify(evidence: Evidence, { items, probabilities }: Scored<FileId>): FileId[] {
  const seen = new Map<string, number>();
  const countIn = (key: string): number => seen.set(key, (seen.get(key) ?? 0) + 1).get(key) ?? 0;
  const [first, later]: [FileId[], FileId[]] = [[], []];
  items.forEach((file, row) => {
    if ((probabilities[row] ?? 0) < MIN_RELATIVE_PROBABILITY * (probabilities[0] ?? 0)) return;
    const { path = "", hash = "", role } = evidence.index.files[file] ?? {};
    const isOffRole = (role === "test" || role === "docs") && role !== wantedRole(evidence.analysis);
    if (isOffRole && row > 0 && (probabilities[row] ?? 0) < MIN_OFF_ROLE_PROBABILITY) return;
    const isRepeat =
      countIn(hash) > 1 ||
      (countIn(baseName(path)) > MAX_NAMESAKES && !/^(?:index|mod|__init__)\./.test(baseName(path)));
    (isRepeat ? later : first).push(file);
  });
  return [...first, ...later];
}

/**
 * The target list. Required files come first, and named files are always in it, beyond the limit if
 * need be. Files that alone define a named symbol may take the later places.
 */
export function selectTargets(
  evidence: Evidence,
  ranked: Scored<FileId>,
  required: readonly FileId[],
  limit: number,
): FileId[] {
  const inRankOrder = (files: Iterable<FileId>): FileId[] => {
    const wanted = new Set(files);
    return ranked.items.filter((file) => wanted.has(file));
  };
  const diverse = diversify(evidence, ranked);
  const chosen = new Set([...required, ...namedFiles(evidence)]);
  const fillWith = (files: readonly FileId[]): void => {
    for (const file of files) if (chosen.size < limit) chosen.add(file);
  };
  fillWith(diverse.slice(0, Math.ceil(limit * 0.7)));
  fillWith(inRankOrder(definingFiles(evidence)));
  // What a test or a doc is about often changes with it, and its own role would otherwise fill the list.
  if (evidence.analysis.subject) fillWith(diverse.filter((file) => evidence.corpus.isSource[file]));
  fillWith(diverse);
  return [
    ...new Set([
      ...inRankOrder(required),
      ...diverse.filter((file) => chosen.has(file)),
      ...inRankOrder(chosen),
    ]),
  ];
}
