import type { FileId } from "@firstread/contracts";

/** A file with no definition among the candidates is this far behind, in log-odds. */
const FARTHEST = 12;

/** Each file's odds, against those of the best definition: of all its definitions together, and of its best. */
export function oddsByFile(
  files: ArrayLike<FileId>,
  scores: ArrayLike<number>,
): Map<FileId, { sum: number; most: number }> {
  let best = Number.NEGATIVE_INFINITY;
  for (let row = 0; row < scores.length; row++) best = Math.max(best, scores[row] as number);
  const odds = new Map<FileId, { sum: number; most: number }>();
  for (let row = 0; row < scores.length; row++) {
    const own = Math.exp((scores[row] as number) - best);
    const { sum = 0, most = 0 } = odds.get(files[row] as FileId) ?? {};
    odds.set(files[row] as FileId, { sum: sum + own, most: Math.max(most, own) });
  }
  return odds;
}

/** Features of files, from the scores of their definitions. Training computes these again for each fit. */
export function rollUp(
  files: ArrayLike<FileId>,
  scores: ArrayLike<number>,
): Record<string, (file: FileId) => number> {
  const odds = oddsByFile(files, scores);
  const bestSum = Math.max(...Array.from(odds.values(), ({ sum }) => sum));
  const closeness = (share = 0): number => Math.max(0, FARTHEST + Math.log(share));
  return {
    "function.all": (file) => closeness((odds.get(file)?.sum ?? 0) / bestSum),
    "function.best": (file) => closeness(odds.get(file)?.most),
  };
}
