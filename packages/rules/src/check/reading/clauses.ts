import type { Rule } from "../../rule.js";
import { isShell, splitText } from "../../rule-text.js";
import { sentencesOf } from "../../sentences.js";
import { ORDERS } from "../../verbs.js";
import { wordingOf } from "./imperative.js";
import { type Part, readSentence } from "./sentence.js";
import { mask, SPANS } from "./spans.js";

/** One demand of a rule. In its texts, `‹0›` stands for the first of `spans`. */
export interface Clause extends Omit<Part, "labels"> {
  spans: string[];
  /** All of the rule's statement. */
  prose: string;
  /** The rule's headings below the title, and its own labels. */
  context: string[];
  /** Whether the rule opens with a topic of its own, as in "Money: ...". */
  isLabelled: boolean;
  /** Whether it stands among conventions, or under a line that gives an order. */
  isAmongOrders: boolean;
  /** Whether another sentence of the rule allows exceptions. */
  hasExceptions: boolean;
  /** The lines of the rule's shell code, for its last clause. */
  commands: string[];
}

const MAX_LENGTH = 2000;
const EXCEPTIONS =
  /\b(?:(?<!bare )except(?! clause| block)|(?<!no )exceptions? (?:to|is|are)|(?:the|an|only) exception(?=\W*$)|^exceptions?(?= |$)|exempt|unless|(?:is|are|it's|that's) (?:fine|ok|okay|acceptable)|(?<!only )(?:is|are) allowed(?! only)|(?<!not |only )allowed (?:in|for|when)|if you must|if (?:unavoidable|necessary|needed)|optional(?:ly)?|last resort)\b/i;
const FAULTS = /\b(?:mistakes|pitfalls|gotchas|smells|anti-?patterns|errors to|red flags)\b/i;
/** Under these, a bare name is something to use. */
const CUSTOMS =
  /^(?:always )?(?:use|reuse|prefer)\b|\b(?:helpers|utilities|testing|assertions|logging|error handling)\b/i;
const PRONOUN =
  /(?<=^(?:never )?[a-z-]+(?: or [a-z]+)? )(?:it|them|they|(?:this|these|those|that) (?:files?|folders?|director(?:y|ies)))\b/i;

/** "`gen/` is generated. Do not edit it" is about `gen/`. */
function withAntecedents(parts: Part[]): Part[] {
  const opening = new RegExp(`^(?:[\\w-]+ ){0,4}(${SPANS})`);
  let antecedent: string | undefined;
  return parts.map((part) => {
    const bare = part.text.replace(
      /^never (?:edit|modify|touch)(?= by hand| manually| directly|$)/i,
      "$& it",
    );
    const text = antecedent ? bare.replace(PRONOUN, antecedent) : part.text;
    antecedent = opening.exec(part.said)?.[1] ?? antecedent;
    return { ...part, text };
  });
}

function read(prose: string, commands: string[], headings: string[]): Clause[] {
  const spans: string[] = [];
  const near = headings.slice(headings.length > 1 ? 1 : 0);
  const heading = near.at(-1) ?? "";
  const force = /^\W*(?:always|must|required|mandatory)\b/i.test(heading) ? "firm" : "plain";
  const parts = sentencesOf(mask(prose.slice(0, MAX_LENGTH), spans)).flatMap((each) =>
    readSentence(
      each,
      force,
      near.some((each) => FAULTS.test(each)),
    ),
  );
  const opening = parts[0]?.condition ?? "";
  const isAmongOrders = near.some((each) => ORDERS.test(each)) || CUSTOMS.test(heading);
  return withAntecedents(parts).map(({ labels, ...part }, at) => ({
    ...part,
    // The condition that opens a rule holds for all of it.
    condition: part.condition.includes(opening) ? part.condition : `${opening} ${part.condition}`.trim(),
    spans,
    prose,
    context: [...near, ...labels],
    isLabelled: labels.length > 0,
    isAmongOrders,
    hasExceptions: parts.some((other, place) => {
      // Further off, an exception that names code of its own belongs to another demand.
      const isOurs =
        place !== at &&
        (Math.abs(place - at) === 1 ||
          !other.said.includes("‹") ||
          /^except/i.test(`${other.labels}${other.said}`));
      return (
        isOurs &&
        EXCEPTIONS.test(
          `${other.labels} ${other.condition.replace(part.condition, "")} ${other.said}`
            .trim()
            .replace(/ +/g, " "),
        )
      );
    }),
    commands: at === parts.length - 1 ? commands : [],
  }));
}

/** Cuts a rule into its demands. */
export function clausesOf({ text, headings }: Rule): Clause[] {
  const { statement, blocks } = splitText(text);
  const commands = blocks
    .filter(({ language }) => isShell(language) || !language)
    .flatMap(({ code }) => code.replaceAll("\\\n", " ").split("\n"))
    .map((line) => line.replace(/^\$ |(?:^|\s)#.*/g, "").trim())
    .filter(Boolean);
  return read(statement, commands, headings);
}

/** The demands of a heading that is a rule itself, as "Never use `eval`". The text below it may allow exceptions. */
export function headingClauses({ text, headings }: Rule): Clause[] {
  const heading = headings.at(-1)?.replace(/^\W*(?:rule )?\d+[.:)] */i, "") ?? "";
  const hasExceptions = EXCEPTIONS.test(splitText(text).prose);
  return read(heading, [], headings.slice(0, -1))
    .filter(
      ({ mood, said, force }) =>
        mood === "ban" || (mood === "order" && (force !== "plain" || /^use\b/i.test(said))),
    )
    .map((clause) => ({ ...clause, hasExceptions }));
}

/** The items of a list such as "2 spaces, single quotes", as clauses. Empty for a clause that is no list. */
export function itemsOf(clause: Clause): Clause[] {
  const items = clause.text
    .replace(/^(?:use|have) |^[^:‹]+: /i, "")
    .split(/,(?: and)? (?!not |never )| and (?=\S+ (?:for|quotes)\b|semicolons)/i);
  if (
    items.length < 2 ||
    clause.mood === "ban" ||
    clause.mood === "statement" ||
    /\b(?:except|unless|when|if|but)\b/i.test(clause.text)
  )
    return [];
  return items.map((item) => ({ ...clause, ...wordingOf(item, clause.force), commands: [] }));
}
