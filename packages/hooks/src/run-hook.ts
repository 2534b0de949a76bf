import type { HookClient } from "@firstread/agents";
import { openRepo } from "@firstread/compiler";
import { warnOfUnknownOptions } from "@firstread/contracts";
import { answerHook, type HookOptions } from "./answer-hook.js";
import { HANDLERS } from "./handlers/table.js";

/**
 * Handles one hook payload, given as JSON text or parsed, and resolves to what the hook should print.
 * It never rejects: on garbage, an error or the deadline, the reply holds what there is.
 */
export async function runHook(
  client: HookClient,
  payload: unknown,
  options: HookOptions = {},
): Promise<string> {
  warnOfUnknownOptions("runHook", options, {
    quiet: true,
    sendBack: true,
    repo: true,
    command: true,
    deadlineMs: true,
    onError: true,
    host: true,
    resume: true,
    onSaid: true,
  });
  return answerHook({ handlers: HANDLERS, openRepo }, client, payload, options);
}
