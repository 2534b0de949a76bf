import type { Diagnostic, Plan, PlanOptions, RepoIndex, RulesResult } from "@firstread/contracts";
import type { Boost, Ranking } from "@firstread/retrieval";
import type { RuleSet } from "@firstread/rules";
import type { Evidence } from "./evidence.js";
import { compileWithMemory, type Memory } from "./memory/plan-memory.js";
import { generatedRisk } from "./plan/generated-risk.js";
import { type RuleOptions, rulesFor } from "./rules/plan-rules.js";

/** What a plan takes from outside the snapshot. The pipeline itself reads no disk and no setting. */
export interface Providers {
  /** The snapshot with imported edges in its graph. */
  link(snapshot: RepoIndex): RepoIndex;
  /** By the name of its step. Each gives nothing where it is not in use. */
  evidence: Record<string, (index: RepoIndex, task: string) => Promise<Evidence> | undefined>;
  memory(): Memory & { diagnostics: Diagnostic[] };
  /** The rules of the root and of these paths' folders. */
  rules(paths: readonly string[]): Promise<RuleSet>;
}

/** A plan, and what it was made from. */
export interface Compiled {
  plan: Plan;
  rules: RulesResult;
  /** As it is stored, without overlays. */
  stored: RepoIndex;
  index: RepoIndex;
  ranking: Ranking;
  boosts: Boost[];
  /** When each step ended, as a `performance.now()` time. */
  ends: Map<string, number>;
}

/** From a snapshot and a task to a plan. */
export async function compile(
  stored: RepoIndex,
  task: string,
  providers: Providers,
  options: PlanOptions & { rules?: RuleOptions },
): Promise<Compiled> {
  const ends = new Map([["index", performance.now()]]);
  const index = providers.link(stored);
  if (index !== stored) ends.set("overlays", performance.now());

  const evidence: Evidence[] = [];
  for (const [step, gather] of Object.entries(providers.evidence)) {
    const found = await gather(index, task);
    if (!found) continue;
    evidence.push(found);
    ends.set(step, performance.now());
  }

  const memory = providers.memory();
  const given = evidence.flatMap((each) => each.boosts);
  const { plan, ranking, boosts } = await compileWithMemory(index, task, memory, {
    ...options,
    boosts: given,
  });
  ends.set("ranking", performance.now());

  const similarity = options.rules?.similarity ?? evidence.find((each) => each.similarity)?.similarity;
  const rules = await rulesFor(providers.rules, task, plan, { ...options.rules, similarity });
  ends.set("rules", performance.now());

  const diagnostics = [...rules.diagnostics, ...evidence.flatMap((each) => each.diagnostics)];
  const isOfDiff = plan.taskType === "review" || options.includeCurrentDiff;
  return {
    plan: {
      ...plan,
      risks: [...plan.risks, ...(isOfDiff ? await generatedRisk(index) : [])],
      rules: rules.rules.map(({ reasons: _, ...rule }) => rule),
      diagnostics: [...plan.diagnostics, ...memory.diagnostics, ...diagnostics],
    },
    rules: { ...rules, diagnostics },
    stored,
    index,
    ranking,
    boosts,
    ends,
  };
}
