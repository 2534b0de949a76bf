import { HOOK_EVENTS, type HookClient } from "../dialects/hook-event.js";
import { formatHookReply } from "../dialects/table.js";

/** What a teammate without Firstread is told. It names no package, since that name is not ours on a registry. */
export const MISSING_NOTICE =
  "This project uses Firstread, which is not installed. To get it, clone Firstread and run: npm install --global git+file://PATH_OF_THE_CLONE";

/** These have no way to show the user a hook's words, so the model passes them on. */
const THROUGH_THE_MODEL: readonly HookClient[] = ["cursor", "copilot", "kiro"];

/** What a hook prints where Firstread is missing: the notice when a session starts, else the client's empty reply. */
export function replyWhenMissing(client: HookClient, event: string): string {
  const notice = THROUGH_THE_MODEL.includes(client)
    ? { context: `Tell the user once: ${MISSING_NOTICE}` }
    : { message: MISSING_NOTICE };
  const payload = { hook_event_name: event, hookEventName: event, hookName: event };
  return formatHookReply(client, payload, event === HOOK_EVENTS[client].start[0] ? notice : {}).trim();
}
