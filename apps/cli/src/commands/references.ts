import { InputError } from "@firstread/contracts";
import { renderReferences } from "@firstread/report";
import type { Call } from "../command.js";
import { onlyOperand } from "../only-operand.js";
import { printResult } from "../output.js";
import { fromWorkingFolder } from "../typed-path.js";
import { wantsSnippets } from "../wants-snippets.js";
import { withRepo } from "../with-repo.js";

/** `firstread references` */
export async function run(call: Call): Promise<number> {
  const [name, path, offset = "0"] = [onlyOperand(call, "NAME"), call.value("path"), call.value("offset")];
  if (!/^\d{1,15}$/.test(offset))
    throw new InputError("bad_usage", `--offset cannot be "${offset}". Use a whole number from 0 up.`);
  const options = { limit: call.count("limit"), offset: Number(offset), snippets: wantsSnippets(call) };
  const result = await withRepo(call.value("repo"), (repo) =>
    repo.references(name, { ...options, path: path && fromWorkingFolder(repo.root, path) }),
  );
  await printResult(call, result, renderReferences);
  return 0;
}
