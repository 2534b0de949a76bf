import type { TaskType } from "@firstread/contracts";
import { loadRules } from "@firstread/rules";
import { takeBaseline } from "@firstread/rules/internal/tasks";
import { repositoryCacheFolder } from "@firstread/store/internal";
import type { Handler } from "../context.js";

/** A detected type is a best guess. It may accuse only where the prompt opens with the words for it. */
const OPENINGS: Partial<Record<TaskType, RegExp>> = {
  bug_fix:
    /^\W*(?:please |can you )?(?:fix|bug)\b(?!.{0,30}\b(?:typos?|lint\w*|format\w*|comments?|warnings?|imports?|types?|tests?|build|ci)\b)/i,
  feature:
    /^\W*(?:please |can you )?(?:add|implement|support|feat)\b(?!.{0,30}\b(?:comments?|docs?\w*|types?|tests?|logging)\b)/i,
};

/** Notes the working tree's state at a prompt, where there are rules to check it against later. */
export const noteBaseline: Handler = async ({ event, env, root, plan, stateFolder }) => {
  if (event.kind !== "prompt" || event.subagent !== undefined) return;
  const cacheFolder = repositoryCacheFolder(root);
  const paths = plan?.targetFiles.map(({ path }) => path);
  if (!plan?.rules.length && (await loadRules(root, { paths, env, cacheFolder })).rules.length === 0) return;
  const taskType = plan && (OPENINGS[plan.taskType]?.test(event.prompt) ?? true) ? plan.taskType : undefined;
  await takeBaseline(root, {
    folder: stateFolder(),
    cacheFolder,
    taskType,
  });
};
