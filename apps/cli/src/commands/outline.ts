import { renderOutline } from "@firstread/report";
import type { Call } from "../command.js";
import { onlyOperand } from "../only-operand.js";
import { printResult } from "../output.js";
import { fromWorkingFolder } from "../typed-path.js";
import { withRepo } from "../with-repo.js";

/** `firstread outline` */
export async function run(call: Call): Promise<number> {
  const path = onlyOperand(call, "PATH");
  const result = await withRepo(call.value("repo"), (repo) =>
    repo.outline(fromWorkingFolder(repo.root, path)),
  );
  await printResult(call, result, renderOutline);
  return 0;
}
