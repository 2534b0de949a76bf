import type { Pack, PackOptions, Plan, RepoIndex } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { buildPack } from "@firstread/pack";

export { resolvePackOptions } from "@firstread/pack/internal";

/** Fits a finished plan and its source to a budget. The plan is redacted first, so that the count holds for what is shown. */
export function packPlan(
  index: RepoIndex,
  task: string,
  plan: Plan,
  { budget, format, audit }: PackOptions = {},
): Promise<Pack> {
  return buildPack({ task, plan: redactResult(plan), source: index }, { budget, format, audit });
}
