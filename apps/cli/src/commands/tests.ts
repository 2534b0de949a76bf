import { renderRelatedTests } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { fromWorkingFolder } from "../typed-path.js";
import { withRepo } from "../with-repo.js";

/** `firstread tests` */
export async function run(call: Call): Promise<number> {
  const result = await withRepo(call.value("repo"), (repo) => {
    const paths = call.operands.map((path) => fromWorkingFolder(repo.root, path));
    return repo.relatedTests(paths, { limit: call.count("limit") });
  });
  await printResult(call, result, renderRelatedTests);
  return 0;
}
