import { formatHookReply, type HookClient, type HookReply, parseHookEvent } from "@firstread/agents";
import type { HookOptions, runHook } from "@firstread/hooks";
import { deadlineOf, type HookProgress } from "@firstread/hooks/internal";
import { resolveRoot } from "@firstread/inventory";
import { ask } from "./ask.js";

/** The share of the deadline for which a resident may be silent, which leaves time to do its work. */
const PATIENCE_SHARE = 0.25;
/** A resident that began late, or is in one long step, is waited for this long past the deadline. */
const GRACE_MS = 250;
/** With less time left, loading the engine would take it all. */
const LEAST_TAKEOVER_MS = 300;
/** A longer payload would swell a process that stays, so its own process handles it. */
const LONGEST_PAYLOAD = 4 << 20;

/** The working tree that a payload is about, and the time allowed. `runHook` explains a payload that has none. */
function destinationOf(client: HookClient, payload: string, options: HookOptions) {
  try {
    const event = payload.length <= LONGEST_PAYLOAD ? parseHookEvent(client, payload) : undefined;
    // A resident has one working tree.
    if (!event || event.roots) return undefined;
    const root = options.repo === undefined ? resolveRoot(undefined, event.cwd) : resolveRoot(options.repo);
    return { root, deadlineMs: options.deadlineMs ?? deadlineOf(event.kind) };
  } catch {
    return undefined;
  }
}

/** `runHook` through the resident. If that fails, `runLocally` takes over where it stopped, in the time that is left. */
export async function callHook(
  client: HookClient,
  payload: string,
  options: HookOptions,
  runLocally: typeof runHook,
): Promise<string> {
  const destination = destinationOf(client, payload, options);
  if (!destination) return runLocally(client, payload, options);
  const { root, deadlineMs } = destination;
  const end = Date.now() + deadlineMs;
  let resume: HookProgress | undefined;
  let reply: HookReply | undefined;
  const signal = AbortSignal.timeout(Math.ceil(deadlineMs) + GRACE_MS);
  const repo = options.repo === undefined ? undefined : root;
  const outcome = await ask(
    root,
    {
      kind: "hook",
      client,
      payload,
      options: { quiet: options.quiet, sendBack: options.sendBack, repo, deadlineMs },
    },
    {
      patienceMs: deadlineMs * PATIENCE_SHARE,
      signal,
      onNews({ hook, said, trouble }) {
        resume = hook ?? resume;
        reply = said ?? reply;
        if (said) options.onSaid?.(said);
        if (trouble) options.onError?.(trouble);
      },
    },
  ).catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));
  if (outcome && "answer" in outcome) return outcome.answer as string;
  const left = Math.max(0, end - Date.now());
  if (reply && left < LEAST_TAKEOVER_MS) return formatHookReply(client, payload, reply);
  return runLocally(client, payload, { ...options, resume, deadlineMs: left });
}
