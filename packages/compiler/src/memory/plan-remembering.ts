import type { PlanOptions, RepoIndex } from "@firstread/contracts";
import { hasMemory } from "@firstread/memory/internal";
import type { Boost } from "@firstread/retrieval";
import { compilePlan } from "../plan/plan-task.js";
import { dataFolderOf } from "./data-folder.js";
import type { Boosted } from "./plan-memory.js";

/** `compilePlan` with the repository's stored cards and feedback. With neither, none of their code is loaded. */
export async function compileRemembering(
  index: RepoIndex,
  task: string,
  options: PlanOptions & { boosts: Boost[] },
): Promise<Boosted> {
  const folder = dataFolderOf(index.root);
  if (!hasMemory(folder)) return { ...(await compilePlan(index, task, options)), boosts: options.boosts };
  const { compileWithMemory, loadMemory } = await import("./plan-memory.js");
  const memory = loadMemory(folder);
  const { plan, ranking, boosts } = await compileWithMemory(index, task, memory, options);
  return { plan: { ...plan, diagnostics: [...plan.diagnostics, ...memory.diagnostics] }, ranking, boosts };
}
