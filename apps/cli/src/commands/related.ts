import { InputError } from "@firstread/contracts";
import { renderRelated } from "@firstread/report";
import type { Call } from "../command.js";
import { offsetOf } from "../offset-of.js";
import { printResult } from "../output.js";
import { fromWorkingFolder } from "../typed-path.js";
import { withRepo } from "../with-repo.js";

/** `firstread related` */
export async function run(call: Call): Promise<number> {
  const [operand, ...others] = call.operands;
  if (others.length > 0 || (operand === undefined && !["path", "symbol", "diff"].some(call.has))) {
    throw new InputError(
      "bad_usage",
      "`related` needs one PATH or SYMBOL, or --diff. See `firstread related --help`.",
    );
  }
  const result = await withRepo(call.value("repo"), (repo) => {
    const locate = (path: string | undefined) => path && fromWorkingFolder(repo.root, path);
    return repo.related({
      pathOrSymbol: call.has("path") ? operand : locate(operand),
      path: locate(call.value("path")),
      symbol: call.value("symbol"),
      includeCurrentDiff: call.has("diff"),
      limit: call.count("limit"),
      offset: offsetOf(call),
    });
  });
  await printResult(call, result, renderRelated);
  return 0;
}
