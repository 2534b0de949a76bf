import { compilePlan } from "@firstread/compiler/internal/research";
import type { Plan } from "@firstread/contracts";
import type { SuiteProblem, SuiteRow } from "../suite/task.js";
import { indexedTasks } from "../tasks/indexed-tasks.js";
import type { Workplace } from "../tasks/workplace.js";
import { withColdHome } from "./cases.js";
import type { Rig } from "./rig.js";

/** Whether one task's first five files held a gold file. */
export interface ColdHit {
  id: string;
  cold: boolean;
  complete: boolean;
  /** Whether the cold answer came before the index was complete. */
  isPartial: boolean;
  milliseconds: number;
}

/** Asks each task at its base commit: of a server that starts with an empty cache, and of the complete index. */
export async function measureColdHits(
  rig: Rig,
  tasks: readonly SuiteRow[],
  place: Workplace,
  events: { onTask(): void; onProblem(task: SuiteRow, problem: SuiteProblem): void },
): Promise<ColdHit[]> {
  const hits: ColdHit[] = [];
  for await (const { task, index } of indexedTasks(tasks, place, events)) {
    const isHit = ({ targetFiles }: Plan): boolean =>
      targetFiles.slice(0, 5).some(({ path }) => task.goldFiles.includes(path));
    await rig.subject.moveTo(task.baseCommit);
    const { plan, milliseconds } = await withColdHome(rig, (home) => rig.firstAnswer(task.task, { home }));
    hits.push({
      id: task.id,
      cold: isHit(plan),
      complete: isHit((await compilePlan(index, task.task)).plan),
      isPartial: plan.diagnostics.some(({ code }) => code === "partial_index"),
      milliseconds,
    });
    events.onTask();
  }
  return hits;
}
