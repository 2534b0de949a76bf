import { hookContextTraits } from "@firstread/agents";
import { openFreshness } from "@firstread/freshness";
import type { Handler } from "../context.js";

/** Left for the plan and the rules. What then does not fit comes after the next tool call. */
const PROMPT_RESERVE_BYTES = 3000;

/** Tracks what the agent reads, and tells it when that has changed. With nothing to do, it only compares stat data. */
export const correctReads: Handler = async ({ event, env, root, quiet, room, tell, stateFolder }) => {
  // The bridges of Pi and OpenCode see every request whole, and do this job there.
  if (quiet || event.client === "pi" || event.client === "opencode") return;
  if (env.FIRSTREAD_FRESH === "off") return;
  const session = openFreshness({ root, stateFolder: stateFolder(), sessionId: "hooks" });
  if (event.kind === "start" && (event.source === "clear" || event.source === "compact"))
    return session.forget();
  const { text } = await session.correct({
    calls: event.kind === "tool" ? [event.call] : [],
    cwd: event.cwd,
    garbles: hookContextTraits(event.client).garbles,
    maxBytes: room() - (event.kind === "prompt" ? PROMPT_RESERVE_BYTES : 0),
  });
  tell(text);
};
