import { resolve } from "node:path";
import { describeTool, type FileRead } from "@firstread/agents";
import type { HookContext } from "../context.js";
import type { Conversation } from "./conversation.js";
import type { Entry } from "./records.js";
import { readTrail, type Step } from "./trail.js";
import { whatHappened } from "./what-happened.js";

/** The share of the time left that may go to a transcript's tool calls. The oldest are then left unread. */
const CALLS_SHARE = 0.2;
const MOST_FILES_PER_CALL = 200;
/** Clients attach the file that a prompt names so. */
const ATTACHMENT = /(?<!\S)@(?:"([^"\n]{1,300})"|([^\s"#]{1,300}\.\w+))(?:#L?(\d+)(?:-L?(\d+))?)?/g;

function attachedTo(prompt: string): FileRead[] {
  return Array.from(prompt.matchAll(ATTACHMENT), ([, quoted, bare = "", first, last = first]) => ({
    path: quoted ?? bare,
    ...(first && { startLine: Number(first), endLine: Number(last) }),
  }));
}

function stepsOf(entries: readonly Entry[], { event, relativePath, timeLeft }: HookContext): Step[] {
  const end = performance.now() + timeLeft() * CALLS_SHARE;
  const known = new Map<string, string | undefined>();
  const stepsFor = (kind: "read" | "edit", files: readonly FileRead[], cwd = event.cwd): Step[] =>
    files.slice(0, MOST_FILES_PER_CALL).flatMap(({ path, startLine, endLine }): Step[] => {
      const absolute = resolve(cwd, path);
      if (!known.has(absolute)) known.set(absolute, relativePath(absolute));
      const relative = known.get(absolute);
      return relative === undefined ? [] : [[kind, relative, startLine, endLine]];
    });
  const newestFirst = entries.toReversed().flatMap((entry): Step[] => {
    const isLate = performance.now() > end;
    if (entry.kind === "prompt")
      return [...stepsFor("read", isLate ? [] : attachedTo(entry.text)), ["prompt"]];
    if (entry.kind !== "call" || isLate) return [];
    const { reads, edits } = describeTool(entry.call);
    return [...stepsFor("read", reads, entry.cwd), ...stepsFor("edit", edits, entry.cwd)];
  });
  return [
    ...newestFirst.reverse(),
    ...stepsFor("read", event.kind === "prompt" ? attachedTo(event.prompt) : []),
  ];
}

/** Notes the steps in the conversation, and gives how many prompts they hold. */
function follow(
  steps: readonly Step[],
  files: Pick<Conversation, "seen" | "edited" | "lines" | "said">,
): number {
  let age = 0;
  const note = (ages: Map<string, number>, path: string) =>
    ages.set(path, Math.min(age, ages.get(path) ?? age));
  for (const [kind, path = "", first, last] of steps.toReversed()) {
    if (kind === "prompt") age++;
    else if (kind === "said") files.said.add(path);
    else {
      note(files.seen, path);
      if (kind === "edit") note(files.edited, path);
      if (!files.lines.has(path)) files.lines.set(path, []);
      files.lines.get(path)?.push([first ?? 1, last ?? Number.POSITIVE_INFINITY]);
    }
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
  const entries = whatHappened(event.subagent === undefined ? event.transcript : undefined);
  const trail = readTrail(context);
  if (event.kind === "prompt") {
    const last = entries.at(-1);
    if (last?.kind === "prompt" && last.text.trim() === event.prompt.trim()) entries.pop();
    if (trail.at(-1)?.[0] === "prompt") trail.pop();
  }
  const files = { seen: new Map(), edited: new Map(), lines: new Map(), said: new Set<string>() };
  const textsOf = (kind: "prompt" | "reply"): string[] =>
    entries.flatMap((entry) => (entry.kind === kind ? entry.text : []));
  return {
    turns: Math.max(follow(trail, files), follow(stepsOf(entries, context), files)),
    prompts: textsOf("prompt"),
    replies: textsOf("reply"),
    ...files,
  };
}
