import type { TaskType } from "@firstread/contracts";
import type { Handler } from "../context.js";

/** A detected type is a best guess. It may accuse only where the prompt opens with the words for it. */
const OPENINGS: Partial<Record<TaskType, RegExp>> = {
  bug_fix:
    /^\W*(?:please |can you )?(?:fix|bug)\b(?!.{0,30}\b(?:typos?|lint\w*|format\w*|comments?|warnings?|imports?|types?|tests?|build|ci)\b)/i,
  feature:
    /^\W*(?:please |can you )?(?:add|implement|support|feat)\b(?!.{0,30}\b(?:comments?|docs?\w*|types?|tests?|logging)\b)/i,
};

/** Notes the working tree's state at a prompt, so that later checks see only what the agent did. */
export const noteBaseline: Handler = async ({ event, repo, plan, stateFolder }) => {
  if (event.kind !== "prompt" || event.subagent !== undefined) return;
  const taskType = plan && (OPENINGS[plan.taskType]?.test(event.prompt) ?? true) ? plan.taskType : undefined;
  await repo().beginTask({ folder: stateFolder(), taskType });
};
