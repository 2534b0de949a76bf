import { renderOverlays } from "@firstread/report/internal";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** `firstread graph list` */
export async function run(call: Call): Promise<number> {
  const result = await withRepo(call.value("repo"), (repo) => repo.overlays());
  const count = result.overlays.length;
  const summary = count > 0 ? `${count} imported.` : "No overlays. Add one with: firstread graph import FILE";
  await printResult(call, result, (shown, options) => renderOverlays(summary, shown, options));
  return 0;
}
