import type { Rule } from "../rule.js";
import { fenced, splitText } from "../rule-text.js";
import { sentencesOf } from "../sentences.js";
import { forceOf } from "./profile.js";
import type { Situation } from "./situation.js";
import { isCommon, termsOf } from "./terms.js";

const MAX_CODE_BYTES = 240;
const MAX_PROSE_BYTES = 240;
const MAX_LEAD_IN = 50;
const QUALIFIES = /\b(?:unless|except\w*|only|but|however|otherwise|if|when|not|instead)\b|n['’]t\b/i;

/** Leaves out the sentences that only explain: those that neither ask, nor qualify, nor speak of the task. */
function abridged(statement: string, { taskTerms }: Situation): string {
  if (statement.length <= MAX_PROSE_BYTES) return statement;
  const isNeeded = (sentence: string, at: number): boolean =>
    at === 0 ||
    /firm|plain/.test(forceOf(sentence)) ||
    QUALIFIES.test(sentence) ||
    termsOf(sentence).some((term) => taskTerms.get(term) === 1 && !isCommon(term));
  return sentencesOf(statement)
    .map((sentence, at) => (isNeeded(sentence, at) ? sentence : "[…]"))
    .filter((sentence, at, all) => sentence !== "[…]" || all[at - 1] !== sentence)
    .join(" ");
}

/** A rule as it is handed to an agent. A long example is cited, not quoted: it would take the room of several rules. */
export function quoted({ text, headings, line, endLine }: Rule, situation: Situation): string {
  const { statement, blocks } = splitText(text);
  const prose = abridged(statement, situation);
  const rest = text.slice(statement.length);
  if (Buffer.byteLength(rest) <= MAX_CODE_BYTES) return prose + rest;
  const [only] = blocks;
  const isShort = only && blocks.length === 1 && only.code.length <= MAX_CODE_BYTES;
  if (isShort) return prose + fenced(only);
  // Without its code, a short lead-in needs its heading to mean anything.
  const topic =
    prose.length < MAX_LEAD_IN && headings.length > 1 && !prose.startsWith(headings.at(-1) ?? "")
      ? `${headings.at(-1)}: `
      : "";
  return `${topic}${prose} (code at lines ${line}-${endLine})`;
}
