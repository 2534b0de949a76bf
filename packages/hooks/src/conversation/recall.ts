import { resolve } from "node:path";
import { describeTool } from "@firstread/agents";
import type { HookContext } from "../context.js";
import { isMachineNotice } from "../machine-notice.js";
import type { Conversation } from "./conversation.js";
import type { Entry } from "./records.js";
import { readTrail, type Step } from "./trail.js";
import { readTranscript } from "./transcript.js";

const PLAN_TOOL = /^exit_?plan_?mode$/i;
/** The share of the time left that may go to a transcript's tool calls. The oldest are then left unread. */
const CALLS_SHARE = 0.2;
const MOST_FILES_PER_CALL = 200;

function acceptedPlan(entries: readonly Entry[]): string {
  const refused = new Set(entries.flatMap((entry) => (entry.kind === "refusal" ? entry.callId : [])));
  for (const entry of entries.toReversed()) {
    if (entry.kind !== "call" || !PLAN_TOOL.test(entry.call.name) || refused.has(entry.call.id ?? ""))
      continue;
    const { plan } = (entry.call.input ?? {}) as { plan?: unknown };
    if (typeof plan === "string") return plan;
  }
  return "";
}

function stepsOf(entries: readonly Entry[], { event, relativePath, timeLeft }: HookContext): Step[] {
  const end = performance.now() + timeLeft() * CALLS_SHARE;
  const known = new Map<string, string | undefined>();
  const stepFor = (kind: "read" | "edit", path: string, cwd = event.cwd): Step[] => {
    const absolute = resolve(cwd, path);
    if (!known.has(absolute)) known.set(absolute, relativePath(absolute));
    const relative = known.get(absolute);
    return relative === undefined ? [] : [[kind, relative]];
  };
  const newestFirst = entries.toReversed().flatMap((entry): Step[] => {
    if (entry.kind === "prompt") return [["prompt"]];
    if (entry.kind !== "call" || performance.now() > end) return [];
    const { reads, edits } = describeTool(entry.call);
    return [
      ...reads.slice(0, MOST_FILES_PER_CALL).flatMap(({ path }) => stepFor("read", path, entry.cwd)),
      ...edits.slice(0, MOST_FILES_PER_CALL).flatMap(({ path }) => stepFor("edit", path, entry.cwd)),
    ];
  });
  return newestFirst.reverse();
}

/** Notes the steps in the conversation, and gives how many prompts they hold. */
function follow(
  steps: readonly Step[],
  conversation: Pick<Conversation, "seen" | "edited" | "said">,
): number {
  let age = 0;
  const note = (ages: Map<string, number>, path: string) =>
    ages.set(path, Math.min(age, ages.get(path) ?? age));
  for (const [kind, path = ""] of steps.toReversed()) {
    if (kind === "prompt") age++;
    else if (kind === "said") conversation.said.add(path);
    else note(conversation.seen, path);
    if (kind === "edit") note(conversation.edited, path);
  }
  return age;
}

/**
 * Joins our own trail with the client's transcript. The trail is never late, and the transcript also knows
 * what came before a fork, or before the hooks were installed.
 */
export function recall(context: HookContext): Conversation {
  const { event } = context;
  // A subagent's events name its parent's transcript.
  const entries = readTranscript(event.subagent === undefined ? event.transcript : undefined).filter(
    (entry) => entry.kind !== "prompt" || !isMachineNotice(entry.text),
  );
  const trail = readTrail(context);
  if (event.kind === "prompt") {
    const last = entries.at(-1);
    if (last?.kind === "prompt" && last.text.trim() === event.prompt.trim()) entries.pop();
    if (trail.at(-1)?.[0] === "prompt") trail.pop();
  }
  const files = { seen: new Map(), edited: new Map(), said: new Set<string>() };
  const textsOf = (kind: "prompt" | "reply"): string[] =>
    entries.flatMap((entry) => (entry.kind === kind ? entry.text : []));
  return {
    turns: Math.max(follow(trail, files), follow(stepsOf(entries, context), files)),
    prompts: textsOf("prompt"),
    replies: textsOf("reply"),
    plan: acceptedPlan(entries),
    ...files,
  };
}
