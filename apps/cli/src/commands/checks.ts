import { renderChecks, renderChecksDraft } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** `firstread checks draft` */
export async function draft(call: Call): Promise<number> {
  await printResult(
    call,
    await withRepo(call.value("repo"), (repo) => repo.draftChecks()),
    renderChecksDraft,
  );
  return 0;
}

/** `firstread checks list` */
export async function list(call: Call): Promise<number> {
  await printResult(call, await withRepo(call.value("repo"), (repo) => repo.listChecks()), renderChecks);
  return 0;
}

/** `firstread checks verify` */
export async function verify(call: Call): Promise<number> {
  const result = await withRepo(call.value("repo"), (repo) => repo.verifyChecks());
  await printResult(call, result, renderChecks);
  const isUnread = result.diagnostics.some(({ code }) => code.startsWith("check_file_"));
  return isUnread || result.checks.some(({ state }) => state !== "ok") ? 1 : 0;
}
