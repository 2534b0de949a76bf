import { isInputError, refuseUnknownOptions } from "@firstread/contracts";
import { redactResult, resolveRoot } from "@firstread/inventory";
import type { Check, Finding } from "./check.js";
import { CHECKS } from "./checks.js";

/** What to examine. */
export interface DiagnoseOptions {
  /** The repository. By default the one around the working folder, if there is one. */
  repo?: string;
  /** The real path of `firstread.js`. Without it, the grammars beside that file are not checked. */
  program?: string;
}

/** What the checks found, in a fixed order. */
export interface Diagnosis {
  /** Whether no check has failed. */
  ok: boolean;
  checks: (Finding & { name: string })[];
}

/** The installation can be checked from anywhere, but a folder that was named has to exist. */
function findRoot(repo: string | undefined): string | undefined {
  try {
    return resolveRoot(repo);
  } catch (error) {
    if (repo === undefined && isInputError(error)) return undefined;
    throw error;
  }
}

async function runCheck(
  check: Check,
  root: string | undefined,
  program: string | undefined,
): Promise<Finding[]> {
  try {
    return [(await check.run(root, program)) ?? []].flat();
  } catch (error) {
    return [{ status: "failed", message: error instanceof Error ? error.message : String(error) }];
  }
}

/** Checks the installation, a repository's index and data, and each client's entries. It changes nothing. */
export async function diagnose(options: DiagnoseOptions = {}): Promise<Diagnosis> {
  refuseUnknownOptions("diagnose", options, { repo: true, program: true });
  const root = findRoot(options.repo);
  const checks: Diagnosis["checks"] = [];
  for (const check of CHECKS) {
    for (const finding of await runCheck(check, root, options.program))
      checks.push({ name: check.name, ...finding });
  }
  return redactResult({ ok: checks.every(({ status }) => status !== "failed"), checks });
}
