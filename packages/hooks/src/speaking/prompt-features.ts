import type { Plan } from "@firstread/contracts";
import type { Conversation } from "../conversation/conversation.js";

/** Numbers by name. One that is absent is 0. */
export type Features = Record<string, number>;

export const QUESTION = /^\W*(?:what|why|how|where|which|is|are|does|do|did|should|would|will)\b/i;

/** What kind of thing a prompt asks for, by its first words. How much each counts is learned. */
const OPENINGS: Record<string, RegExp> = {
  assent: /^\W*(?:y(?:es|eah|ep)?|ok(?:ay)?|sure|go|do it|proceed|continue|let'?s do|sounds|agreed?)\b/i,
  chore: /\b(?:commit|push|rebase|merge|squash|pull request|pr|branch|deploy|release)\b/i,
  change:
    /\b(?:add|implement|fix|create|update|change|make|remove|rename|refactor|move|replace|write|use|show)\b/i,
  question: QUESTION,
  trouble: /\b(?:error|fail(?:s|ed|ing)?|bug|broken|still|wrong|exception|crash)/i,
  tests: /\b(?:tests?|specs?)\b/i,
  docs: /\b(?:docs?|documentation|readme|changelog)\b/i,
  review: /\b(?:review|comments?|feedback)\b/i,
  elsewhere: /#\d+|\b(?:issue|ticket|pr|pull request)s?\b|https?:\/\//i,
  command: /^\s*\/\w/,
};
const OPENING_LENGTH = 200;
/** A prompt this long is mostly a plan or a log, in which a file is named for other reasons than in a request. */
const DOCUMENT_LENGTH = 1500;

/** What is true of a prompt in its conversation, whichever file is in question. */
export function promptFeatures(prompt: string, plan: Plan | undefined, conversation: Conversation): Features {
  const opening = prompt.slice(0, OPENING_LENGTH);
  const { turns, seen, edited, replies } = conversation;
  const first = plan?.targetFiles[0];
  return {
    ...Object.fromEntries(
      Object.entries(OPENINGS).map(([name, words]) => [`prompt.${name}`, Number(words.test(opening))]),
    ),
    "prompt.length": Math.log1p(prompt.length) / 5,
    "prompt.brief": Number(prompt.length <= OPENING_LENGTH),
    "prompt.document": Number(prompt.length > DOCUMENT_LENGTH),
    "prompt.asks": Number(prompt.trimEnd().endsWith("?")),
    "prompt.small_talk": Number(!plan),
    "prompt.unrelated": Number(plan?.risks.some(({ code }) => code === "unrelated_task") ?? false),
    "prompt.best_is_seen": first && seen.has(first.path) ? first.confidence : 0,
    "turn.count": Math.log1p(turns) / 2,
    "turn.nothing_seen": Number(seen.size === 0),
    "turn.seen": Math.log1p(seen.size) / 3,
    "turn.just_edited": Number([...edited.values()].includes(0)),
    "turn.reply_asks": Number(replies.at(-1)?.slice(-OPENING_LENGTH).includes("?") ?? false),
  };
}
