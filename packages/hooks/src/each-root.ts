import { type HookEvent, type HookReply, hookContextLimit } from "@firstread/agents";

const MAX_ROOTS = 4;

/**
 * Runs an event that is about none of an editor's folders in particular in each of them. A folder that has
 * nothing to do with the task stays silent, as it would alone. Paths are from each folder's top, so that is named.
 */
export async function inEachRoot(
  event: HookEvent,
  roots: readonly string[],
  run: (event: HookEvent) => Promise<HookReply>,
): Promise<HookReply> {
  const folders = roots.slice(0, MAX_ROOTS);
  const outcomes = await Promise.allSettled(folders.map((cwd) => run({ ...event, cwd })));
  const joined = (part: keyof HookReply, room = Infinity): string =>
    outcomes.reduce((text, outcome, at) => {
      const said = outcome.status === "fulfilled" && outcome.value[part];
      if (!said) return text;
      const longer = `${text && `${text}\n\n`}In ${folders[at]}:\n${said}`;
      return text && Buffer.byteLength(longer) > room ? text : longer;
    }, "");
  return {
    context: joined("context", hookContextLimit(event)),
    message: joined("message"),
    sendBack: joined("sendBack"),
  };
}
