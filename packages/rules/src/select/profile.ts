import { languagesIn, pathsIn } from "../mentions.js";
import type { Rule } from "../rule.js";
import { isShell, splitText } from "../rule-text.js";
import { sentencesOf } from "../sentences.js";
import { ORDERS, opensWithVerb } from "../verbs.js";
import { isCommon, termsOf } from "./terms.js";
import { DUTIES, type Duty, FIELDS, type Field } from "./topics.js";

/** What selection needs to know of a rule, whatever the task. Plain data, since it is cached with the parse. */
export interface Profile {
  terms: string[];
  headingTerms: string[];
  /** For each of its headings, the terms that name what the section is about. */
  topics: string[][];
  codeTerms: string[];
  /** The particular things that the rule, or its section, is confined to, as in "when editing the parser". */
  subjectTerms: string[];
  paths: string[];
  languages: string[];
  duties: string[];
  fields: string[];
  /** Those of its fields outside which the rule counts for little. */
  confiningFields: string[];
  /** `firm` says must or never; `plain` asks for something; `terse` has no verb, and may ask; `none` only describes. */
  force: "firm" | "plain" | "terse" | "none";
}

/** What its headings say of a rule. */
interface Section extends Pick<Profile, "terms" | "topics" | "languages"> {
  /** Those that name a kind of work, as "Adding a plugin". */
  activities: string;
  duties: Duty[];
  fields: Field[];
  hasOrders: boolean;
}

/** Words of a heading that do not name its subject. */
const FRAMING =
  /\b(?:add(?:ing)?|creat\w+|writ\w+|implement\w*|mak\w+|work\w*|new|develop\w*|guide\w*|conventions?|standards?|patterns?|structure|organi[sz]ation|notes?|features?|changes?|step|\d+|cod(?:e|ing)|fix\w*|test\w*|files?)\b/gi;
const FIRM =
  /\b(?:must|never|always|do not|don['’]t|required?s?|mandatory|critical|forbidden|cannot)\b|^\W*no\b|必须|禁止|不要|不得/i;
const ASKS =
  /\b(?:should|prefer|avoid|needs?|ensure|instead of|rather than|goes? in)\b|(?:^\W*|[.:;,—–-] )(?:use|run|add|keep|write|put|place|follow|update|include|name|make|check|document|create|define|return|wrap|handle|test|group|import|implement|mirror|maintain|provide|pass|call|validate|verify|split|annotate|register|regenerate|format|fix|remove|treat|log|throw|raise|only)\b/i;
/** No list has every verb, so a sentence that opens with a bare word and then states nothing is taken for an order. */
const OPENS_WITH_VERB =
  /^(?!(?:The|This|That|These|There|An?|It|We|Our|All|Each|Most|Some|If|When|For|In|See|Note)\b)[A-Z][a-z]*(?<![^s]s|ed|ing) [a-z`]/;
/** A whole sentence, or the gloss of a path. */
const DESCRIBES =
  /^(?:The|This|It|An?)\b|\b(?:is|are|was|were|can|may|will)\b|^`?[\w./*-]*(?:\/|\.\w+)`? ?[-:–—]/;
const STATES = /^[^.,;]*?(?::|\b(?:is|are|was|were|has|have|can|may|will|uses|contains|provides|lives?)\b)/;
/** A span with arguments, or a script, is a command line. */
const COMMAND = /`((?:\.?\/|[a-z][\w.-]* (?!--help|--version))[^`(=]*)`/g;
/** Fields that a duty of every change is often filed under. */
const OCCASIONS = /^(?:commits|documentation|dependencies|CI)/;
/** A rule of these fields that has these words holds for code too. */
const OVERLAPS: Record<string, RegExp> = {
  documentation: /\b(?:docstrings?|code ?base|the code|comments)\b/i,
  releases: /change ?(?:log|set)/i,
};
const CONDITION =
  /^\W*(?:when|whenever|if|for|in|while)\b([^,:.]{3,80})[,:]|\b(?:when|whenever|for|after) ([\w-]+(?: [\w-]+){0,3} ?)[.!]?$/i;
const ACTIVITY =
  /^(?:adding|creating|writing|implementing|fixing|working|updating|modifying|debugging|when|for)\b/i;

function subjectOf(statement: string, activities: string): string[] {
  const [, opening, closing] = CONDITION.exec(statement) ?? [];
  const text = [opening, closing, activities].join(" ").trim();
  if (!text) return [];
  // A language is matched by the files, not by words.
  return languagesIn(text).length > 0 ? [] : termsOf(text).filter((term) => !isCommon(term));
}

/** How strongly some prose asks for something. */
export function forceOf(statement: string, isOrderByPlace = false): Profile["force"] {
  if (FIRM.test(statement)) return "firm";
  if (
    isOrderByPlace ||
    sentencesOf(statement).some((each) =>
      opensWithVerb(each.replace(/^(?:[^:`]{2,40}: )?(?:please )?/i, ""), true),
    )
  )
    return "plain";
  if (OPENS_WITH_VERB.test(statement) && !STATES.test(statement)) return "plain";
  // The verbs of other languages are not known, so such a rule gets the benefit of the doubt.
  if (ASKS.test(statement) || /[\u00c0-\u1fff\u3040-\ud7ff]/.test(statement)) return "plain";
  return statement.length < 120 && !DESCRIBES.test(statement) ? "terse" : "none";
}

function readSection(headings: string[]): Section {
  // The first heading is the file's title, which says the same of every rule.
  const near = headings.length > 1 ? headings.slice(1) : headings;
  const above = near.join(". ");
  return {
    terms: termsOf(above),
    topics: headings
      .slice(1)
      .map((heading) => termsOf(heading.replace(FRAMING, "")))
      .filter((terms) => terms.length > 0),
    activities: near.filter((heading) => ACTIVITY.test(heading)).join(" "),
    duties: DUTIES.filter(({ heading }) => heading?.test(above)),
    fields: FIELDS.filter(({ words }) => words.test(above)),
    languages: languagesIn(above),
    hasOrders: ORDERS.test(near.at(-1) ?? ""),
  };
}

/** Reads rules for selection. */
export function profilesOf<Each extends Pick<Rule, "text" | "headings">>(
  rules: readonly Each[],
): { rule: Each; profile: Profile }[] {
  const sections = new Map<string, Section>();
  return rules.map((rule) => {
    const known = knownProfile(rule);
    if (known) return { rule, profile: known };
    const key = rule.headings.join("\n");
    const section = sections.get(key) ?? readSection(rule.headings);
    sections.set(key, section);
    return { rule, profile: profileOf(rule.text, section) };
  });
}

function profileOf(text: string, section: Section): Profile {
  const { statement, prose, blocks } = splitText(text);
  // What stands in brackets is an aside, not the rule's subject.
  const opening = statement.slice(0, 160).replace(/ \([^)]*\)?/g, "");
  const commands = [
    ...Array.from(statement.matchAll(COMMAND), ([, line]) => line),
    ...blocks.flatMap(({ language, code }) => (isShell(language) || !language ? code : [])),
  ].join("\n");
  const stated = DUTIES.filter(
    ({ text, command }) => text.test(statement) || (commands && command?.test(commands)),
  );
  const duties = DUTIES.filter((duty) => stated.includes(duty) || section.duties.includes(duty));
  const statesDuty = stated.some(({ name }) => name !== "how code is written" && name !== "writing tests");
  const fields = FIELDS.filter((field) => section.fields.includes(field) || field.words.test(opening));
  const isCheckCommand = commands !== "" && stated.some(({ command }) => command);
  return {
    terms: termsOf(prose),
    headingTerms: section.terms,
    topics: section.topics,
    codeTerms: blocks.length === 0 ? [] : termsOf(blocks.map(({ code }) => code.slice(0, 2000)).join("\n")),
    subjectTerms: subjectOf(statement, section.activities),
    paths: pathsIn(prose),
    languages: [...section.languages, ...languagesIn(statement)],
    duties: duties.map(({ name }) => name),
    fields: fields.map(({ name }) => name),
    // "Run the linter before opening a pull request" is not confined to pull requests.
    confiningFields: fields
      .filter(
        ({ name, isLoose }) =>
          !isLoose && !(statesDuty && OCCASIONS.test(name)) && !OVERLAPS[name]?.test(statement),
      )
      .map(({ name }) => name),
    force: forceOf(statement, section.hasOrders || isCheckCommand),
  };
}

type Statement = Pick<Rule, "text" | "headings">;

// By the list of headings, which every copy of a rule shares, so that a profile needs no field in the public type.
const known = new WeakMap<string[], { text: string; profile: Profile }>();

/** Keeps the profiles that came with a file's parse, one for each statement. */
export function rememberProfiles(statements: readonly Statement[], profiles: readonly Profile[]): void {
  statements.forEach(({ text, headings }, at) => {
    const profile = profiles[at];
    if (profile) known.set(headings, { text, profile });
  });
}

/** Undefined for a rule that came from elsewhere, or whose text has been replaced. */
function knownProfile({ text, headings }: Statement): Profile | undefined {
  const entry = known.get(headings);
  return entry?.text === text ? entry.profile : undefined;
}
