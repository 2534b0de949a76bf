import { renderSummary } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** `firstread overview` */
export async function run(call: Call): Promise<number> {
  await printResult(call, await withRepo(call.value("repo"), (repo) => repo.summary()), renderSummary);
  return 0;
}
