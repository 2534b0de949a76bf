import { InputError } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { formatBytes, renderListing } from "@firstread/report";
import { cleanCache } from "@firstread/store";
import type { Call } from "../command.js";
import { printResult } from "../output.js";

/** `firstread clean` */
export async function run(call: Call): Promise<number> {
  if (call.has("all") && call.has("repo")) {
    throw new InputError(
      "bad_usage",
      "--all cleans every repository's cache. Leave out either it or --repo.",
    );
  }
  const root = call.has("all") ? undefined : resolveRoot(call.value("repo"));
  const { removedBytes } = cleanCache({ root });
  const outcome = removedBytes > 0 ? `Deleted ${formatBytes(removedBytes)} of cache` : "There is no cache";
  const line = root === undefined ? [`${outcome}.`] : [`${outcome} for`, { literal: root }];
  await printResult(call, { schemaVersion: 1, root, removedBytes, diagnostics: [] }, (_, options) =>
    renderListing({ summary: [line], sections: [] }, options),
  );
  return 0;
}
