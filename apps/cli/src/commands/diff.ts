import { renderDiff } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** `firstread diff` */
export async function run(call: Call): Promise<number> {
  const options = { includeUntracked: !call.has("no-untracked"), limit: call.count("limit") };
  const result = await withRepo(call.value("repo"), (repo) => repo.currentDiff(options));
  await printResult(call, result, renderDiff);
  return 0;
}
