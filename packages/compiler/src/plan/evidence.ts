import type { FileId } from "@firstread/contracts";
import type { RankedFile, Ranking } from "@firstread/retrieval";

const LIKELY = 0.1;
const TEST_TIES = new Set(["test_link", "co_change", "reference", "named", "stack"]);

/** The targets that will probably be edited: the first, those with a fair chance, and the caller's own. */
export function likelyTargets({ targets }: Ranking, required: readonly FileId[]): Ranking["targets"] {
  return targets.filter(
    ({ file, probability }, rank) => rank === 0 || probability >= LIKELY || required.includes(file),
  );
}

/** Whether more than shared words tie a test to the targets. */
export function isTraced({ reasons }: RankedFile): boolean {
  return reasons.some(({ signal }) => TEST_TIES.has(signal));
}
