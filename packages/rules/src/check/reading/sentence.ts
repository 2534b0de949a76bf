import { opensWithVerb } from "../../verbs.js";
import { type Wording, wordingOf } from "./imperative.js";

/** One demand of a sentence. */
export interface Part extends Wording {
  /** As it was written, with its reason. */
  said: string;
  /** What opens the sentence, as "before committing" or "in tests". */
  condition: string;
  labels: string[];
}

const CONDITION_WORD =
  "(?:when|whenever|if|before|after|for|in|inside|within|while|unless|once|on|prior to|to)";
const OPENING = new RegExp(
  `^(${CONDITION_WORD}\\b(?:[^,:(]|\\([^)]*\\)|, (?=‹|\\w+,| ?(?:\\w+ )?or )){2,140})[,:] +(.+)`,
  "i",
);
const OPENING_WITHOUT_COMMA = new RegExp(
  `^(${CONDITION_WORD}\\b[^,:]{2,60}?) ((?:always|never|do not|don't|use|run|prefer|avoid) .+)`,
  "i",
);
const SHOUT = /^(?:important|critical|note|remember|warning|caution|rule|tip)$/i;
const FIRM_LABEL = /^(?:always(?: do)?|must(?: do)?|required|mandatory)$/i;
const BAN_LABEL =
  /^(?:(?:what|things|patterns|apis?) )?(?:don'?ts?|do not|never(?: do)?|(?:to )?avoid|not to do|forbidden|prohibited|banned|disallowed|not allowed|bad|wrong|incorrect|instead of|anti-?patterns?|must not)(?: (use|call|import|run|edit|modify|touch|commit|do))?(?: (?:any of )?(?:these|this|the following))?(?: (?:apis?|patterns?|functions?|files?|commands?|practices|imports|actions|things|paths))?$/i;
const GOOD_LABEL =
  /^(?:do|do'?s|do this|use|use this|use instead|instead|good|correct|right|prefer|preferred|replacement)$/i;
/** A column that says when its row holds. */
const CASE_LABEL = /^(?:when|context|(?:use )?case|situation|scenario|for|purpose|need|where)$/i;
const FAULT = /^(?:using|calling|importing) (.+?)(?: directly)?(?: (?:instead of|rather than) (.+))?$/i;
const REASON =
  /(?:,? +\b(?:because|since|as (?:it|they|this|these|that)|so that|so(?= (?:we|it|they|the|you))|otherwise|even (?:if|when|for|in|though)|no matter|regardless|(?<!\b(?:try|aim|sure|is|need|have|remember|how) )(?:in order )?to (?:avoid|prevent|keep|ensure|satisfy|make sure|catch|verify|check|confirm|reduce|improve|maintain)|and fix (?:any|what|all|the)|for (?:better|consistency|clarity|readability|safety|security reasons|performance reasons))\b|, +(?:which|it|they|this|these)\b|: +(?:it|they|this|these)\b)(?:(?!\b(?:unless|except|instead of|rather than)\b|, not ).)*/i;
/** Brackets that restrict, contrast or show code are part of the demand; others are asides. */
const ASIDE =
  / ?\((?![^()]*\b(?:except\w*|exempt|fine|ok(?:ay)?|allowed|acceptable|unless|needs?|still)\b|(?:only|if|when|where|unless|except|not|never|no|instead|rather|under|max|for|in|outside|optional)\b|(?:e\.g\.,? |like |such as |via |using )?‹|[<≤~]? ?\d)[^()]*\)/gi;
const BREAK =
  /; +|(?<=› (?:is|are) (?:deprecated|banned|forbidden)): +| +[—–-]{1,2} +|—|,? so (?=don't|do not|never|always|(?:it|they) (?:must|should))|,(?: and| but)? +(?=(?:use|prefer|always|no|avoid|don't|do not) )|,? (?:and|but) (?=never |do not |don't |always |avoid )/i;
/** The commonest forms in a few other languages, where the rest of the rule is code. */
const TRANSLATIONS: [RegExp, string][] = [
  [/^(?:不要|禁止|不得|请勿)(?:使用|用) ?/, "never use "],
  [/^(?:不要|禁止|不得|请勿)(?:修改|编辑) ?/, "never edit "],
  [/^(‹\d+›) ?[をは]?(?:使用しない|使わない|使用禁止|禁止).*/, "never use $1"],
  [
    /^(?:(?:nunca|no) (?:uses?|usar|utilices)|não use|n'utilise[rz]? (?:jamais|pas)|ne (?:jamais|pas) utiliser|verwende (?:nie|niemals|kein)|(?:никогда )?не используй(?:те)?) /i,
    "never use ",
  ],
];

function tidy(text: string): string {
  const bare = text.replace(/^\[![A-Z]+\]/, "").replace(/^[^\p{L}\p{N}‹]+|(?:[\s.!:;,。]|:\))+$/gu, "");
  return TRANSLATIONS.reduce((result, [pattern, english]) => result.replace(pattern, english), bare);
}

/** Spells out what marks and arrows say, and keeps together what only makes sense together. */
function regular(sentence: string): string {
  return sentence
    .replace(/(?:(?:→|->|=>) *)?(?:✅|✔️?|✓) *(?:(?:do|good|correct)\b(?! not):? *)?:? */giu, "; Good: ")
    .replace(/(?:❌|🚫|⛔|✗|✘) *(?:(?:don't|bad|wrong|never|avoid): *)?:? */giu, "; Bad: ")
    .replace(/^[\s;]+/, "")
    .replace(/^([\p{L}\s/&-]{2,30}?)(?: +[—–-]{1,2} +|—)/u, (whole, label: string) =>
      wordingOf(label).mood === "fragment" ? `${label}: ` : whole,
    )
    .replace(
      /^(‹\d+›)(?::| ?[—–-]{1,2}) ?(use|prefer)(?: it| this)? (?=instead of|rather than|over )/i,
      "$2 $1 ",
    )
    .replace(
      /,? and (?:ensure|make sure|confirm|verify) (?:that )?(?:it|they|all(?: \w+)?|everything) pass(?:es)?\b/i,
      " successfully",
    )
    .replace(/(?<=›); (?=‹\d+›(?:;|\.?$))/g, ", ")
    .replace(/(?:;| [—–-]{1,2}|—) *(?=(?:never|not) ‹)/gi, ", ")
    .replace(/^(instead of|rather than) ([^,:]+), (.+)/i, "$3 $1 $2");
}

/** "Format the code and run the linter" is two orders, but "add and update tests" is one. */
function splitOrders(text: string): string[] {
  if (/^(?:never|do not|don't|avoid|no)\b/i.test(text)) return [text];
  for (const { index, 0: joint } of text.matchAll(/,? (?:and|then)(?: then)? /g)) {
    const [first, second] = [text.slice(0, index), text.slice(index + joint.length)];
    if (
      first.split(" ").length > 1 &&
      opensWithVerb(first.replace(/^always /i, "")) &&
      opensWithVerb(second, true) &&
      second.includes(" ") &&
      !/^run\b|\b(?:before|after|when|if)\b/i.test(second)
    )
      return [first, ...splitOrders(second)];
  }
  return [text];
}

/** Cuts a sentence into demands. A label or a condition holds for all that follows it. */
export function readSentence(sentence: string, given: Wording["force"], isAmongFaults: boolean): Part[] {
  const parts: Part[] = [];
  const labels: string[] = [];
  let [condition, banVerb, force] = ["", undefined as string | undefined, given];
  for (const piece of regular(sentence).replace(ASIDE, "").split(BREAK)) {
    let text = tidy(piece);
    let isGood = false;
    for (;;) {
      const [, label = "", labelled] = /^([^:‹]{2,60}): +(.+)/.exec(text) ?? [];
      const [, opening, main] = OPENING.exec(text) ?? OPENING_WITHOUT_COMMA.exec(text) ?? [];
      const banned = BAN_LABEL.exec(label);
      if (banned) banVerb = banned[1]?.replace(/^do$/i, "") ?? "";
      else if (GOOD_LABEL.test(label)) [banVerb, isGood] = [undefined, true];
      else if (FIRM_LABEL.test(label)) force = "firm";
      else if (CASE_LABEL.test(label)) condition += ` for ${labelled}`;
      else if (/^(?:convention|naming|style|pattern|format)$/i.test(label) && parts.length > 0) isGood = true;
      else if (opening && main) {
        condition = `${condition} ${opening}`.trim();
        text = tidy(main);
        continue;
      } else if (
        !labelled ||
        /^(?:run|use|always \w+|never|do not|don't|no|avoid|prefer|add|update|(?:group|sort|order) imports)\b|\b(?:must|should)\b/i.test(
          label,
        ) ||
        opensWithVerb(label, true) ||
        wordingOf(label).force === "firm"
      )
        break;
      else if (!SHOUT.test(label)) labels.push(label);
      text = tidy(labelled ?? "");
    }
    for (const said of text ? splitOrders(text) : []) {
      const bare = said.replace(REASON, "");
      // Among mistakes, "calling `a` instead of `b`" names the wrong way first.
      const [, fault, remedy] = (isAmongFaults && FAULT.exec(bare)) || [];
      const meant = remedy ? `prefer ${remedy} over ${fault}` : fault ? `try to avoid ${fault}` : bare;
      let wording = wordingOf(meant, force);
      // What follows a banned thing after a dash or a semicolon is its remedy.
      const isRemedy =
        /^(?:always|prefer|don't|do not)\b|\binstead\b/i.test(bare) ||
        (parts.length > 0 && /^use\b/i.test(piece));
      if (banVerb !== undefined && wording.mood !== "ban" && wording.mood !== "statement" && !isRemedy)
        wording = wordingOf(`never ${banVerb} ${bare}`.replace("  ", " "), force);
      else if (
        (isGood ||
          (/^ for /.test(condition) && bare.startsWith("‹") && !/^example/i.test(labels.at(-1) ?? ""))) &&
        wording.mood === "fragment"
      )
        wording = wordingOf(`use ${bare}`, force);
      parts.push({ ...wording, said, condition, labels: [...labels] });
      // The first cell of a table's row says what the others are about.
      if (
        parts.length === 1 &&
        labels.length > 0 &&
        wording.mood === "fragment" &&
        /^[\w ]{2,30}$/.test(said)
      )
        labels.push(said);
    }
  }
  return parts;
}
