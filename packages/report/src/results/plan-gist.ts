import type { ContextCandidate, Plan, TargetFile } from "@firstread/contracts";

/** A chance below this is shown as "<1%". */
const LEAST_CHANCE = 0.005;

const hasSignal = ({ reasons }: ContextCandidate, ...signals: string[]): boolean =>
  reasons.some(({ signal }) => signals.includes(signal));

/** Whether the caller put a target in the plan. The ranker's chance says nothing about such a file. */
export function isRequired(target: TargetFile): boolean {
  return hasSignal(target, "passed", "current_diff");
}

function isWorthReading(target: TargetFile, rank: number): boolean {
  return (
    rank === 0 ||
    target.confidence >= LEAST_CHANCE ||
    isRequired(target) ||
    hasSignal(target, "named", "stack")
  );
}

/** As many of a path's last segments as tell it from the other paths. */
function shortName(path: string, paths: readonly string[]): string {
  const segments = path.split("/");
  const endings = segments.map((_, at) => segments.slice(-at - 1).join("/"));
  const isOwn = (ending: string): boolean =>
    paths.every((other) => other === path || !`/${other}`.endsWith(`/${ending}`));
  return endings.find(isOwn) ?? path;
}

/**
 * A plan without what would waste a reader's screen: long shots and the code near them, a doc that is also
 * on the checklist, a checklist for a question, and a target's whole path each time that a reason cites it.
 */
export function gistOf(plan: Plan, keepsAllTargets: boolean): Plan {
  const targets = plan.targetFiles.filter((target, rank) => keepsAllTargets || isWorthReading(target, rank));
  const lists = [plan.targetFiles, plan.relatedTests, plan.docs, plan.neighbors, plan.companions];
  const paths = lists.flat().map(({ path }) => path);
  const shortNames = new Map(targets.map(({ path }) => [path, shortName(path, paths)]));
  const shorten = <Item extends ContextCandidate>(items: Item[]): Item[] =>
    items.map((item) => ({
      ...item,
      reasons: item.reasons.map((reason) => ({
        ...reason,
        text: reason.text.replace(/\S+/g, (word) => shortNames.get(word) ?? word),
      })),
    }));

  const hidden = plan.targetFiles.filter((target) => !targets.includes(target));
  const isNearHidden = ({ reasons }: ContextCandidate): boolean =>
    reasons.some(({ text }) => hidden.some(({ path }) => text.endsWith(` ${path}`)));
  const companions = plan.taskType === "explain" ? [] : plan.companions;
  return {
    ...plan,
    targetFiles: shorten(targets),
    relatedTests: shorten(plan.relatedTests),
    docs: shorten(plan.docs.filter((doc) => !companions.some(({ path }) => path === doc.path))),
    neighbors: shorten(plan.neighbors.filter((neighbor) => !isNearHidden(neighbor))),
    companions: shorten(companions),
  };
}
