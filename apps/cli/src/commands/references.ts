import { renderReferences } from "@firstread/report";
import type { Call } from "../command.js";
import { offsetOf } from "../offset-of.js";
import { onlyOperand } from "../only-operand.js";
import { printResult } from "../output.js";
import { fromWorkingFolder } from "../typed-path.js";
import { wantsSnippets } from "../wants-snippets.js";
import { withRepo } from "../with-repo.js";

/** `firstread references` */
export async function run(call: Call): Promise<number> {
  const [name, path] = [onlyOperand(call, "NAME"), call.value("path")];
  const options = { limit: call.count("limit"), offset: offsetOf(call), snippets: wantsSnippets(call) };
  const result = await withRepo(call.value("repo"), (repo) =>
    repo.references(name, { ...options, path: path && fromWorkingFolder(repo.root, path) }),
  );
  await printResult(call, result, renderReferences);
  return 0;
}
