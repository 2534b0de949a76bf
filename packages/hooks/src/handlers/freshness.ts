import { hookContextTraits } from "@firstread/agents";
import { openFreshness } from "@firstread/freshness";
import type { Handler, HookContext } from "../context.js";
import { noteRemark } from "../speaking/remark.js";

/** Left for the plan and the rules. What then does not fit comes after the next tool call. */
const PROMPT_RESERVE_BYTES = 3000;

/** The bridges of Pi and OpenCode see every request whole, and do this job there. */
export function tracksReads({ event: { client }, env, quiet }: HookContext): boolean {
  return !quiet && client !== "pi" && client !== "opencode" && env.FIRSTREAD_FRESH !== "off";
}

/** Tracks what the agent reads, and tells it when that has changed. With nothing to do, it only compares stat data. */
export const correctReads: Handler = async (context) => {
  const { event, root, room, tell, stateFolder } = context;
  if (!tracksReads(context)) return;
  const session = openFreshness({ root, stateFolder: stateFolder(), sessionId: "hooks" });
  if (event.kind === "start" && (event.source === "clear" || event.source === "compact"))
    return session.forget();
  const { text } = await session.correct({
    calls: event.kind === "tool" ? [event.call] : [],
    cwd: event.cwd,
    ownEdits: false,
    garbles: hookContextTraits(event.client).garbles,
    maxBytes: room() - (event.kind === "prompt" ? PROMPT_RESERVE_BYTES : 0),
  });
  if (tell(text)) noteRemark(context, "stale", text);
};
