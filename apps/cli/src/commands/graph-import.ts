import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { renderOverlays } from "@firstread/report/internal";
import type { Call } from "../command.js";
import { onlyOperand } from "../only-operand.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** `firstread graph import` */
export async function run(call: Call): Promise<number> {
  const typed = onlyOperand(call, "file");
  const result = await withRepo(call.value("repo"), (repo) => {
    const file = [typed, resolve(repo.root, typed)].find((path) => existsSync(path)) ?? typed;
    return repo.importOverlay(file, { name: call.value("name") });
  });
  await printResult(call, result, (shown, options) => renderOverlays("Imported.", shown, options));
  return 0;
}
