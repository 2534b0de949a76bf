import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { PROMPT_BUDGET, placesBlock, rulesBlock, shownTargets } from "@firstread/report/internal";
import { writeWhole } from "@firstread/state";
import type { Handler, HookContext } from "../context.js";
import { whatHappened } from "../conversation/what-happened.js";
import { conversationFolder } from "../conversation-folder.js";
import { isErrand } from "../speaking/errand.js";
import { isUnrelated, isWorthTelling } from "../speaking/full-plan.js";
import { unloadedRules } from "../speaking/loaded-rules.js";
import { remark } from "../speaking/remark.js";
import { declines, taskOf } from "./task-of.js";

/** What a subagent is told of its parent's task. The client tells us nothing of the subagent's own. */
interface Brief {
  places: Pick<Plan["targetFiles"][number], "path" | "symbols">[];
  rules: Plan["rules"];
}

const BRIEF_FILE = "brief.json";
const MOST_PLACES = 3;
/** Claude Code gives these no CLAUDE.md. */
const WITHOUT_RULES = ["Explore", "Plan"];
/** The share of the time left that may go to planning what was agreed. */
const PLAN_SHARE = 0.6;
/** A reply proposes something if it asks within this much of its end. */
const PROPOSAL_LENGTH = 200;

/** `told` are the places that the parent was given, which also follow from the conversation. */
function briefOf(plan: Plan, told: Brief["places"] = []): Brief {
  const planned = isWorthTelling(plan) ? shownTargets(plan) : [];
  const places = (told.length > 0 ? told : planned).slice(0, MOST_PLACES);
  return {
    places: places.map(({ path, symbols }) => ({ path, symbols })),
    rules: isUnrelated(plan) ? [] : plan.rules.filter(({ tier }) => tier === "critical"),
  };
}

/** Keeps a task's places and rules, and no word of its prompt. */
export function keepBrief({ stateFolder }: HookContext, plan: Plan, told: Brief["places"] | undefined): void {
  const file = join(stateFolder(), BRIEF_FILE);
  // A prompt that points at no file is mostly about the task before it: "use a subagent".
  if ((isUnrelated(plan) || plan.targetFiles.length === 0) && !told && existsSync(file)) return;
  writeWhole(file, JSON.stringify(redactResult(briefOf(plan, told))));
}

/** The plan that the user has just accepted, or the proposal that the last prompt only agrees to. */
function agreedTask(transcript: string | undefined): string | undefined {
  let reply: string | undefined;
  let hasAgreed = false;
  for (const entry of whatHappened(transcript).toReversed()) {
    if (entry.kind === "reply" && entry.isPlan) return entry.text;
    if (entry.kind === "reply" && hasAgreed) reply ??= entry.text;
    if (entry.kind !== "prompt") continue;
    if (hasAgreed || taskOf(entry.text) !== undefined || declines(entry.text) || isErrand(entry.text)) break;
    hasAgreed = true;
  }
  return reply?.slice(-PROPOSAL_LENGTH).includes("?") ? reply : undefined;
}

/** No prompt says this task, so it has no brief yet. */
async function agreedBrief({ event, env, repo, timeLeft }: HookContext): Promise<Brief | undefined> {
  const task = taskOf(agreedTask(event.transcript) ?? "");
  if (task === undefined) return undefined;
  const signal = AbortSignal.timeout(Math.floor(timeLeft() * PLAN_SHARE));
  const plan = await repo().plan(task, { env, signal });
  return isWorthTelling(plan) ? briefOf(plan) : undefined;
}

function parentsBrief({ event, root }: HookContext): Brief | undefined {
  try {
    return JSON.parse(
      readFileSync(join(conversationFolder({ ...event, subagent: undefined }, root), BRIEF_FILE), "utf8"),
    );
  } catch {
    return undefined;
  }
}

/** A subagent starts with nothing, so it gets the places of the task, and the rules that its client keeps from it. */
export const briefSubagent: Handler = async (context) => {
  const { event, root } = context;
  if (event.kind !== "start" || event.source !== "subagent" || context.room() === 0) return;
  const brief = (await agreedBrief(context)) ?? parentsBrief(context);
  if (!brief) return;
  const hasNoRules = event.client === "claude" && WITHOUT_RULES.includes(event.agentType ?? "");
  const rules = hasNoRules ? brief.rules : unloadedRules(brief.rules, event.client, root);
  const blocks = [placesBlock(brief.places), rulesBlock({ rules }, PROMPT_BUDGET / 2)];
  remark(
    context,
    "subagent",
    blocks.filter(Boolean).join("\n\n"),
    brief.places.map(({ path }) => path),
  );
};
