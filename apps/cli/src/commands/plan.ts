import { renderPlan } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { readPlanOptions, readTask } from "../task-arguments.js";
import { withRepo } from "../with-repo.js";

/** `firstread plan` */
export async function run(call: Call): Promise<number> {
  const task = await readTask(call);
  const plan = await withRepo(call.value("repo"), (repo) =>
    repo.plan(task, readPlanOptions(call, repo.root)),
  );
  await printResult(call, plan, (shown, options) =>
    renderPlan(shown, call.has("limit") ? { ...options, allTargets: true } : options),
  );
  return 0;
}
