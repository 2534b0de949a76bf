import { phrases } from "../code/named-constructs.js";
import type { Clause } from "./clauses.js";
import { spansIn } from "./spans.js";

/** Something that a rule names: a code span, or a tool or construct in plain words. */
export interface Thing {
  text: string;
  isQuoted: boolean;
}

/** What a clause speaks for and against. */
export interface Directive {
  banned: Thing[];
  wanted: Thing[];
  /** Whether the wanted things are all asked for, and not a choice. */
  needsAll: boolean;
  /** As `import` or `run`; empty when there is none. */
  verb: string;
  /** What the wanted things are for, as "for logging". It may confine a ban on the others. */
  purpose: string;
  /** The words that are left. */
  rest: string;
  /** It only states a preference. */
  isSoft: boolean;
}

/** Code that stands further from its verb belongs to some other thought. */
const MAX_GAP_WORDS = 12;
const TOOLS =
  "(?:git (?:commit|push|rebase|stash|reset|merge|add)|npm|pnpm|yarn|bun|npx|pip|uv|poetry|conda|pipenv|grep|rg|ripgrep|jest|vitest|mocha|pytest|black|ruff|prettier|eslint|biome|docker|curl|wget)(?: (?:install|add|test|run))?";
/** Their object is what the demand is about, not something to put in the code. */
const HANDLING =
  /^(?:keep|make|document|describe|explain|update|change|modify|edit|rename|move|remove|delete|fix|check|test|verify|validate|review|see|consult|find|search|mock|stub|treat|split|refactor|bump|note|mention|ignore|skip|omit|replace|migrate|convert|deprecate|extract|leave|let|sync|name|list|open|start|build|maintain|preserve|respect|handle|cover|read)$/;
/** With these a ban is on the thing itself. "Never return `null`" leaves other uses of it free. */
const ANY_USE =
  /^(?:|use|call|invoke|add|introduce|leave|write|commit|import|run|pass|include|have|depend|access|install|read|create)$/;
/** Verbs that do not narrow what their means is for. */
const ANY_WORK = /^(?:write|pass|put|place|keep|have|add|run|install|manage|include|make|declare|take|log)$/;
/** A name that may be a library's, as in "validate with Zod". */
const LIBRARY =
  /(?<=\b(?:[Uu]se|[Pp]refer|using|with|via|import) (?:the )?)(?:(?!Git|Gradle|Maven|Docker|Python|Java|TypeScript|Rust|English)[A-Z][a-z]\w+\b(?! [A-Z])|[a-z][\w-]+(?= (?:package|library|module|crate)\b))/g;
const HARMLESS =
  /\b(?:the|an?|any|bare|raw|plain|direct|built-?in|native|standard|stdlib|libc|global|old|legacy|deprecated|new|stray|leftover|debug(?:ging)?|only|our|own|shared|existing|custom|typescript|\w+'s)\b/gi;
const NOUN =
  /^(?: (?:types?|statements?|calls?|keywords?|functions?|methods?|macros?|modules?|packages?|crates?|librar(?:y|ies)|comments?|directives?|declarations?|decorators?|annotations?|attributes?|operators?|flags?|commands?|layers?|class(?:es)?|helpers?|utility|wrappers?|constants?|assertions?|syntax|blocks?|chains?|loops?|hooks?|apis?)\b)+/i;
const JOINT = /^(?:,? (?:or|and|nor) |, | ?\/ ?| ?\()$/;
const MEANS =
  /(?:\b(?:with|using|via|through|by(?: calling| using| adding)?)|:)(?: (?!in\b|for\b|of\b|to\b)[\w'-]+){0,3} $/i;
/** As in "use the helpers in `src/util/`". */
const SOURCE =
  /\b(?:helpers?|util\w+|wrappers?|functions?|components?|constants?|types?|fixtures?|hooks?) (?:from|in|provided by|defined in) (?:the )?$/i;
const INSTANCE = /(?:\b(?:like|such as|e\.g\.,?|i\.e\.,?|including) |\()(?:the )?$/i;
const PREPOSITION =
  /\b(?:in|inside|within|under|outside|for|on|of|from|to|into|at|as|with|without|when|if|unless|where|before|after|that|and|or)\b/i;
const CONTRAST =
  /,? \(?\b(?:(?:and |but )?(?:not|never)|no|instead of|rather than|in place of|(over|to))(?: (?:with|via|through|by|from))? /gi;

interface Side {
  things: Thing[];
  verb: string;
  /** The words before the things that may narrow the demand, and the words after them. */
  lead: string;
  rest: string;
  needsAll: boolean;
}

let anyThing: RegExp | undefined;

/** Finds the things that one half of a clause is about: its verb's object, and what it names as the means. */
function readSide(side: string, clause: Clause, hasVerb: boolean): Side {
  anyThing ??= new RegExp(`‹(\\d+)›|(?<![\\w-])(?:${phrases()}|${TOOLS})(?![\\w-])`, "gi");
  const found = [...side.matchAll(anyThing), ...side.matchAll(LIBRARY)].sort(
    (first, second) => first.index - second.index,
  );
  // A phrase may hold its own verb, as "swallow errors" does.
  const [opening = "", word = ""] =
    (hasVerb && found[0]?.index !== 0 && /^([a-z-]+)(?: (?:from|on))?:? /i.exec(side)) || [];
  const verb = word.toLowerCase();
  const read: Side = { things: [], verb, lead: "", rest: "", needsAll: false };
  let at = opening.length;
  for (const { index, 0: text, 1: span } of found) {
    if (index < at) continue;
    const gap = side.slice(at, index);
    const words = gap.replace(HARMLESS, "").trim();
    if (
      /\b(?:when|if|unless|where|whenever|while|except|see)\b/i.test(gap) ||
      gap.split(" ").length > MAX_GAP_WORDS
    )
      break;
    const isFirst = read.things.length === 0;
    const isListed = !isFirst && JOINT.test(gap.replace(HARMLESS, "").replace(/ +/g, " "));
    const isObject =
      isFirst &&
      (!HANDLING.test(verb) ||
        (span === undefined && /^(?:keep|make)$/.test(verb)) ||
        clause.mood === "ban") &&
      !PREPOSITION.test(words) &&
      words.split(" ").length <= 3;
    const isInstance = INSTANCE.test(gap) && (!HANDLING.test(verb) || MEANS.test(gap.replace(INSTANCE, "")));
    const isSource = isFirst && /^(?:use|reuse|import|prefer)$/.test(verb) && SOURCE.test(gap);
    const isNext = !isFirst && /(?:,| and| or) $/.test(gap);
    if (!isListed && !isObject && !isInstance && !isSource && !isNext && !MEANS.test(gap)) continue;
    const isKind = isSource || (isInstance && !PREPOSITION.test(gap.replace(INSTANCE, "")));
    if (isFirst && !isKind) read.lead = words.replace(/\b(?:with|using|via|through|by)\b|:/gi, "").trim();
    else if (!isListed && !isKind) read.rest += gap;
    read.needsAll ||= isListed && /\band\b/.test(gap) && !/^(?:use|prefer|)$/.test(verb);
    read.things.push({
      text: span ? (clause.spans[Number(span)] ?? "") : text,
      isQuoted: span !== undefined,
    });
    at = index + text.length;
    at += NOUN.exec(side.slice(at))?.[0].length ?? 0;
  }
  read.rest += side.slice(at).replace(/^ from ‹\d+›| from [A-Z]\w+|^ tests(?= |$)/, "");
  return read;
}

function readBan(clause: Clause): Directive | undefined {
  const { things, verb, lead, rest } = readSide(
    clause.text.replace(/^never (?:use or |or )?/i, ""),
    clause,
    true,
  );
  if (things.length === 0) return undefined;
  const isPhrase = things.every(({ isQuoted }) => !isQuoted);
  const narrowing = `${ANY_USE.test(verb) || (isPhrase && !HANDLING.test(verb)) ? "" : verb} ${lead}`;
  return {
    banned: things,
    wanted: [],
    needsAll: false,
    verb,
    purpose: "",
    rest: `${narrowing} ${rest}`,
    isSoft: false,
  };
}

function readUse(clause: Clause): Directive | undefined {
  const { text, mood } = clause;
  // "Use it sparingly" is no request to use it, and a use does not show that it came in the right order.
  if (
    /\b(?:sparingly|with (?:care|caution)|carefully|only (?:if|when|where|for|as|in)|for [\w ]+ only|sort\w*|order\w*|alphabetical\w*)\b|\b(?:before|after) (?:calling )?‹/i.test(
      `${text} ${clause.said}`,
    )
  )
    return undefined;
  const contrast = [...text.matchAll(CONTRAST)].find(([, word]) =>
    word === "to"
      ? /^prefer/.test(text)
      : word !== "over" || mood === "fragment" || /^(?:use|prefer)/.test(text),
  );
  const wanted = readSide(text.slice(0, contrast?.index), clause, mood === "order");
  const other = contrast ? text.slice(contrast.index + contrast[0].length) : "";
  const banned = readSide(
    other.replace(/^(?:us(?:e|ing)|call(?:ing)?|import(?:ing)?|run(?:ning)?) /i, ""),
    clause,
    false,
  );
  if (wanted.things.length + banned.things.length === 0) return undefined;
  // "Using `a` instead of `b`" may be the advice or the mistake.
  if (mood === "fragment" && contrast && /^\w+ing /.test(text)) return undefined;
  // In "`a` and friends bypass the cache", more follows than what it is for.
  const isTelling =
    /^\s*(?!(?:for|to|in|when|on|with|only|everywhere|as|from|at|by|if|always)\b)(?:and \w+ )?[a-z]+ /i.test(
      wanted.rest,
    );
  if (mood === "fragment" && !contrast && isTelling) return undefined;
  const isAsked =
    mood === "order" ||
    contrast !== undefined ||
    (wanted.things[0]?.isQuoted === false && wanted.lead === "") ||
    (clause.isAmongOrders && (wanted.lead === "" || /\b(?:with|using|via)\b/.test(text))) ||
    clause.force === "firm" ||
    /\b(?:only|everywhere)\b/i.test(text);
  if (!isAsked) return undefined;
  // In "use the logger, not `print`" the first part names the alternative and limits nothing.
  const isObject = /^(?:use|prefer|call|import|)$/.test(wanted.verb);
  const tail =
    wanted.things.length > 0 || !isObject
      ? wanted.rest
      : (/\b(?:in|for|when|if|where)\b.*/.exec(wanted.rest)?.[0] ?? "");
  const [, purpose = "", rest = ""] =
    /^ ?((?:for|to) (?:(?!\b(?:in|inside|when|if|unless|where|except|outside)\b)[^‹])*)?(.*)/i.exec(tail) ??
    [];
  // In "use `a` in `helpers.rb`, never `b`", the file is where `a` is defined.
  const isHome =
    banned.things.length > 0 &&
    /^ ?in ‹\d+›$/.test(rest) &&
    /^[\w./-]+\.\w+$/.test(spansIn(rest, clause).join());
  return {
    banned: banned.things,
    wanted: wanted.things,
    needsAll: wanted.needsAll,
    verb: wanted.verb,
    purpose:
      `${isObject || ANY_WORK.test(wanted.verb) ? "" : wanted.verb} ${isObject ? "" : wanted.lead} ${purpose}`.trim(),
    rest: `${isHome ? "" : rest} ${banned.things.length > 0 ? `${banned.lead} ${banned.rest}` : ""}`,
    isSoft: mood === "fragment" && contrast?.[1] !== undefined,
  };
}

/** Whether a thing can be a command. In "use Rails concerns", a framework is not its program. */
export const mayBeCommand = ({ text, isQuoted }: Thing): boolean =>
  isQuoted || new RegExp(`^${TOOLS}$`, "i").test(text);

/** Undefined for a clause that names nothing to use or to shun. */
export function directiveOf(clause: Clause): Directive | undefined {
  if (clause.mood === "statement") return undefined;
  return clause.mood === "ban" ? readBan(clause) : readUse(clause);
}
