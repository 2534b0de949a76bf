import type { Inspection } from "@firstread/contracts";
import type { Compiled } from "../compile.js";
import { compilePlan } from "../plan/plan-task.js";

const NEAR_MISSES = 10;

function verdictOn({ index, ranking }: Compiled, file: number, row: number): string {
  const isIn = (list: readonly { file: number }[]): boolean => list.some((each) => each.file === file);
  if (isIn(ranking.tests)) return "listed as a test";
  if (isIn(ranking.docs)) return "listed as a doc";
  if (isIn(ranking.companions)) return "listed as a companion";
  if (ranking.targets.some((target) => index.files[target.file]?.hash === index.files[file]?.hash))
    return "a copy of a target";
  const role = index.files[file]?.role;
  if (role === "test" || role === "docs") return `too weak for a ${role} file`;
  const isAboveATarget = ranking.tables.files.rows
    .slice(row + 1)
    .some((later) => ranking.targets.some((target) => target.file === later.file));
  return isAboveATarget ? "gave way to a named or more varied file" : "scored too low";
}

/** The best candidates that are not targets. */
export async function findNearMisses(
  ranked: Compiled,
  task: string,
  options: Parameters<typeof compilePlan>[2],
): Promise<Inspection["nearMisses"]> {
  const { index, ranking, boosts } = ranked;
  const targets = new Set(ranking.targets.map(({ file }) => file));
  const missed = ranking.tables.files.rows
    .map(({ file }, row) => ({ file, row, path: index.files[file]?.path ?? "" }))
    .filter(({ file }) => !targets.has(file))
    .slice(0, NEAR_MISSES);
  if (missed.length === 0) return [];
  // Only targets are explained. These files are candidates already, so insisting on them only has more of their
  // definitions looked at.
  const paths = [...(options?.paths ?? []), ...missed.map(({ path }) => path)];
  const { plan } = await compilePlan(index, task, { ...options, paths, boosts, debugScores: true });
  return missed.flatMap(({ file, row, path }) => {
    const target = plan.targetFiles.find((each) => each.path === path);
    if (!target) return [];
    const reasons = target.reasons.filter(({ signal }) => signal !== "passed");
    return [{ ...target, reasons, symbols: [], verdict: verdictOn(ranked, file, row) }];
  });
}
