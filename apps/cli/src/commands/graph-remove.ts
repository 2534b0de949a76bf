import { renderListing } from "@firstread/report";
import type { Call } from "../command.js";
import { onlyOperand } from "../only-operand.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** `firstread graph remove` */
export async function run(call: Call): Promise<number> {
  const name = onlyOperand(call, "name");
  await withRepo(call.value("repo"), (repo) => repo.removeOverlay(name));
  await printResult(call, { schemaVersion: 1, removed: name, diagnostics: [] }, (_, options) =>
    renderListing({ summary: [["Removed the overlay", { literal: name }]], sections: [] }, options),
  );
  return 0;
}
