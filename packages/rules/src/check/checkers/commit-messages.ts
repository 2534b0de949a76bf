import { baseOf, opensWithVerb } from "../../verbs.js";
import { type Checker, found, UNRELATED } from "../checker.js";
import { limitsOf } from "../reading/limits.js";
import { spelledOut } from "../reading/spans.js";

/** One thing that rules ask of a commit message. */
interface Form {
  /** Matches the words that ask for it. */
  asks: RegExp;
  /** Undefined when the message does not tell. */
  isKept(message: string, asked: RegExpExecArray): boolean | undefined;
  /** Completes "a commit ...". */
  breach: string;
}

const subjectOf = (message: string): string => message.trim().split(/\r?\n/, 1)[0] ?? "";

const FORMS: Form[] = [
  {
    asks: /^never (?:add|include|use)\b.{0,40}?\bco-author(?:ed-by)?:?(?: lines?| trailers?)?/i,
    isKept: (message) => !/^co-authored-by:/im.test(message),
    breach: "has a co-author line",
  },
  {
    asks: /^never (?:add|include|use|mention|credit)\b.{0,24}?\b(?:(?:claude(?: code)?|ai|copilot|codex|llms?)\b(?:,| or| and)* ?)+(?:attribution|signatures?|footers?)?/i,
    isKept: (message) =>
      /^(?:co-authored-by:|\W*generated (?:with|by))\W+(?:claude|copilot|codex|ai\b)/im.test(message)
        ? false
        : !/claude|copilot|codex|\bai\b/i.test(message) || undefined,
    breach: "credits an agent",
  },
  {
    asks: /\b(?:present[ -]tense,? )?imperative(?: mood| form| tense)?(?:,? present[ -]tense)?/i,
    isKept(message) {
      const subject = subjectOf(message).replace(/^\S+: /, "");
      const [word = ""] = subject.split(" ");
      return (
        opensWithVerb(subject) ||
        (/(?:ed|ing)$|^(?:adds|removes)$/i.test(word) && baseOf(word) ? false : undefined)
      );
    },
    breach: "is not in the imperative",
  },
  {
    asks: /\bconventional[ -]commits?(?: format| style| spec\w*| convention| standard)?(?::? \(?(?:e\.g\.,? )?(?:<?type|feat|fix)\b.*)?|<?type>?\(<?scope>?\): .*/i,
    isKept: (message) => /^\w+(?:\([^)]+\))?!?: \S/.test(subjectOf(message)),
    breach: "does not start with a type",
  },
  {
    asks: /^(?:reference|mention|link|include|cite)(?: to)? (?:the |an? )?(?:related |relevant |github )*issues?(?: numbers?)?(?:.*#.*)?/i,
    // Not every commit has an issue.
    isKept: (message) => /#\d/.test(message) || undefined,
    breach: "names no issue",
  },
  {
    asks: /^(?:(?:start|begin) with|prefix\b.{0,24}?\bwith) (?:the |an? )?(?:\w+ )?(?:package|component|area|module|subsystem|scope)\b.*/i,
    isKept: (message) => /^[\w/.,* -]+: \S/.test(subjectOf(message)) || undefined,
    breach: "has no prefix",
  },
  {
    asks: /\bsign(?:ed)?[ -]off(?:-by)?\b(?: line| trailer)?/i,
    isKept: (message) => /^signed-off-by: /im.test(message),
    breach: "is not signed off",
  },
  {
    asks: /\b(?:subjects?(?: lines?)?|first lines?|summary lines?)\D{0,24}?(?:under|below|at most|to|within|max(?:imum)?|≤|<=?) ?(\d{2,3})(?: char(?:acter)?s?)?(?: or (?:less|fewer))?/i,
    isKept: (message, [, most]) => [...subjectOf(message)].length <= Number(most),
    breach: "has too long a subject",
  },
];

/** Git writes these subjects itself. */
const AUTOMATIC = /^(?:Revert "|Reapply "|fixup! |squash! |amend! )/;
const FILLER =
  /\b(?:with|using) git commit (?:-s|--signoff)|\b(?:for|in|on|to|of|all|every|each|your|an?|git|commits?|messages?|must|should|be|have|include|keep|limit|we|use|follow|write|format|subjects?|lines?)\b/gi;

/** "Use Conventional Commits", "sign off every commit", a subject's mood and length, and bans on credits. */
export const checkCommitMessages: Checker = (clause) => {
  if (clause.mood === "statement") return undefined;
  const text = spelledOut(clause);
  const heading = clause.context.at(-1) ?? "";
  // Where pull requests are squashed, such a rule is for their titles alone.
  const isForTitles = /\b(?:PRs?|pull requests?|titles?)\b/i;
  const isForCommits = /commit/i.test(heading) || (/commit/i.test(text) && !isForTitles.test(heading));
  if (!isForCommits || isForTitles.test(text)) return undefined;
  for (const { asks, isKept, breach } of FORMS) {
    const asked = asks.exec(text);
    if (!asked) continue;
    const rest = text.replace(asks, "");
    if (/\b(?:never|not?)\b/i.test(rest)) return undefined;
    return {
      limits: limitsOf(clause, rest.replace(/\bto satisfy\b.*/i, "").replace(FILLER, "")),
      run({ commitMessages, atRule }) {
        const written = commitMessages.filter((message) => !AUTOMATIC.test(message));
        const kept = written.map((message) => isKept(message, asked));
        if (kept.includes(false)) return found("ignored", atRule(`a commit ${breach}`));
        return kept.length > 0 && kept.every(Boolean)
          ? found("followed", atRule("the new commit messages keep to it"))
          : UNRELATED;
      },
    };
  }
  return undefined;
};
