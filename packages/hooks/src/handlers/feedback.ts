import { join } from "node:path";
import { classifyPath, readSourceText } from "@firstread/inventory";
import { readEvents, recordFeedback } from "@firstread/memory";
import { feedbackFromEvents, proposeCard } from "@firstread/memory/internal";
import type { Handler } from "../context.js";

/** A task is not followed for longer, which spares reading the older part of the log. */
const LONGEST_TASK_MS = 24 * 3_600_000;

/** At the end of a turn, sets the plan against what the agent used, and proposes a card if its checks passed. */
export const learnFromTurn: Handler = async ({ event, root, dataFolder }) => {
  const filter = { worktree: root, conversation: event.conversation, since: Date.now() - LONGEST_TASK_MS };
  const feedback = feedbackFromEvents(readEvents(dataFolder, filter).events);
  if (!feedback) return;
  recordFeedback(dataFolder, feedback);
  if (feedback.outcome !== "passed") return;
  const files = feedback.used.edited.flatMap((path) => {
    const hash =
      classifyPath(path).role === "sensitive" ? undefined : readSourceText(join(root, path), path)?.hash;
    return hash ? { path, hash } : [];
  });
  proposeCard(dataFolder, feedback, files);
};
