// Loading the index's code takes longer than all else that follows a read or a command.
import { describeTool, type HookClient, type HookEvent } from "@firstread/agents";
import { answerHook, type HookOptions, type Staff } from "./answer-hook.js";
import { PLAIN_HANDLERS } from "./handlers/plain.js";
import { searchInNeed } from "./searches/describe-search.js";

const WITHOUT_INDEX: Staff = {
  handlers: PLAIN_HANDLERS,
  openRepo() {
    throw new Error("A plain tool call has no index.");
  },
};

/** Whether an event is a tool call that neither edited a file nor searched in vain. */
export function isPlainCall(event: HookEvent): boolean {
  return event.kind === "tool" && describeTool(event.call).edits.length === 0 && !searchInNeed(event.call);
}

/** What `runHook` gives for such a call. */
export function runPlainCall(client: HookClient, payload: unknown, options: HookOptions): Promise<string> {
  return answerHook(WITHOUT_INDEX, client, payload, options);
}
