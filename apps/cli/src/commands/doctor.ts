import { isInputError } from "@firstread/contracts";
import { redactResult, resolveRoot } from "@firstread/inventory";
import { renderListing } from "@firstread/report";
import type { Call } from "../command.js";
import type { Check, Finding } from "../doctor/check.js";
import { CHECKS } from "../doctor/checks.js";
import { printResult } from "../output.js";
import { VERSION } from "../version.js";

/** The installation can be checked from anywhere, but a folder that was named has to exist. */
function findRoot(repo: string | undefined): string | undefined {
  try {
    return resolveRoot(repo);
  } catch (error) {
    if (repo === undefined && isInputError(error)) return undefined;
    throw error;
  }
}

async function runCheck(check: Check, root: string | undefined): Promise<Finding[]> {
  try {
    return [(await check.run(root)) ?? []].flat();
  } catch (error) {
    return [{ status: "failed", message: error instanceof Error ? error.message : String(error) }];
  }
}

/** `firstread doctor` */
export async function run(call: Call): Promise<number> {
  const root = findRoot(call.value("repo"));
  const checks: (Finding & { name: string })[] = [];
  for (const check of CHECKS) {
    checks.push(
      ...redactResult(await runCheck(check, root)).map((finding) => ({ name: check.name, ...finding })),
    );
  }
  const section = (title: string, status: Finding["status"]) => ({
    title,
    items: checks
      .filter((check) => check.status === status)
      .map(({ name, message }) => ({ line: [`${name}:`, message] })),
  });
  const failed = section("Failed", "failed");
  const ok = failed.items.length === 0;
  const page = {
    summary: [[`Firstread ${VERSION} ${ok ? "is ready" : "has a problem"}.`]],
    sections: [failed, section("Warnings", "warning"), section("Passed", "ok")],
  };
  const result = { schemaVersion: 1, version: VERSION, ok, checks, diagnostics: [] };
  await printResult(call, result, (_, options) => renderListing(page, options));
  return ok ? 0 : 1;
}
