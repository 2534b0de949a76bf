import { renderListing } from "@firstread/report";
import { diagnose, type Finding } from "@firstread/setup";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { programFile } from "../program.js";
import { VERSION } from "../version.js";

/** `firstread doctor` */
export async function run(call: Call): Promise<number> {
  const { ok, checks } = await diagnose({ repo: call.value("repo"), program: programFile() });
  const section = (title: string, status: Finding["status"]) => ({
    title,
    items: checks
      .filter((check) => check.status === status)
      .map(({ name, message }) => ({ line: [`${name}:`, message] })),
  });
  const page = {
    summary: [[`Firstread ${VERSION} ${ok ? "is ready" : "has a problem"}.`]],
    sections: [section("Failed", "failed"), section("Warnings", "warning"), section("Passed", "ok")],
  };
  const result = { schemaVersion: 1, version: VERSION, ok, checks, diagnostics: [] };
  await printResult(call, result, (_, options) => renderListing(page, options));
  return ok ? 0 : 1;
}
