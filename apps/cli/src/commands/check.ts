import { resolve } from "node:path";
import { renderCheck, renderSarif } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { VERSION } from "../version.js";
import { withRepo } from "../with-repo.js";

/** `firstread check` */
export async function run(call: Call): Promise<number> {
  const indexFile = process.env.GIT_INDEX_FILE && resolve(process.env.GIT_INDEX_FILE);
  const options = { base: call.value("base"), staged: call.has("staged"), indexFile };
  const result = await withRepo(call.value("repo"), (repo) => repo.check(options));
  const sarif = (shown: typeof result): string =>
    renderSarif({ ...shown, diagnostics: result.diagnostics }, VERSION);
  await printResult(call, result, call.value("format") === "sarif" ? sarif : renderCheck);
  return result.findings.some(({ certainty }) => certainty === "certain" || call.has("strict")) ? 1 : 0;
}
