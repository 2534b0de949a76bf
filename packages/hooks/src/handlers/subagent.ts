import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { PROMPT_BUDGET, placesBlock, rulesBlock, shownTargets } from "@firstread/report/internal";
import { writeWhole } from "@firstread/state";
import type { Handler, HookContext } from "../context.js";
import { conversationFolder } from "../conversation-folder.js";
import { isUnrelated, isWorthTelling } from "../speaking/full-plan.js";
import { unloadedRules } from "../speaking/loaded-rules.js";
import { remark } from "../speaking/remark.js";

/** What a subagent is told of its parent's task. The client tells us nothing of the subagent's own. */
interface Brief {
  places: Pick<Plan["targetFiles"][number], "path" | "symbols">[];
  rules: Plan["rules"];
}

const BRIEF_FILE = "brief.json";
const MOST_PLACES = 3;
/** Claude Code gives these no CLAUDE.md. */
const WITHOUT_RULES = ["Explore", "Plan"];

/** Keeps a task's places and rules, and no word of its prompt. */
export function keepBrief({ stateFolder }: HookContext, plan: Plan): void {
  if (isUnrelated(plan)) return;
  const targets = isWorthTelling(plan) ? shownTargets(plan).slice(0, MOST_PLACES) : [];
  const brief: Brief = {
    places: targets.map(({ path, symbols }) => ({ path, symbols })),
    rules: plan.rules.filter(({ tier }) => tier === "critical"),
  };
  writeWhole(join(stateFolder(), BRIEF_FILE), JSON.stringify(redactResult(brief)));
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
export const briefSubagent: Handler = (context) => {
  const { event, root } = context;
  const brief = event.kind === "start" && event.source === "subagent" ? parentsBrief(context) : undefined;
  if (!brief || event.kind !== "start") return;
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
