import type { PackOptions } from "@firstread/contracts";
import { renderPack } from "@firstread/report";
import type { Call } from "../command.js";
import { writeOut } from "../streams.js";
import { readPlanOptions, readTask } from "../task-arguments.js";
import { withRepo } from "../with-repo.js";

/** `firstread pack` */
export async function run(call: Call): Promise<number> {
  const task = await readTask(call);
  const options: PackOptions = {
    // The library checks the budget, and reads a number that is given as text.
    budget: call.value("budget") as PackOptions["budget"],
    format: call.value("format") === "json" ? "json" : "markdown",
    audit: call.has("audit"),
  };
  const pack = await withRepo(call.value("repo"), (repo) =>
    repo.pack(task, { ...readPlanOptions(call, repo.root), ...options }),
  );
  // Printed as it is, warnings included: the budget was counted on exactly this text.
  await writeOut(renderPack(pack));
  return 0;
}
