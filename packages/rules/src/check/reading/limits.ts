import { isPathLike, languagesIn } from "../../mentions.js";
import { isCommon, termsOf } from "../../select/terms.js";
import { FIELDS } from "../../select/topics.js";
import type { Clause } from "./clauses.js";
import { subjectsOf } from "./sections.js";

/** Where and how firmly a clause applies. */
export interface Limits {
  role?: "source" | "test";
  paths: string[];
  exceptPaths: string[];
  languages: string[];
  /** From the heading: the clause is sure to apply only to a file for which all of these hold. */
  hints: ((path: string) => boolean)[];
  /** Whether its headings surely take a file in. Elsewhere it can be kept, but not broken. */
  isSureFor(path: string): boolean;
  /** It has a condition or an exception that no check can decide, so a breach is never certain. */
  isHedged: boolean;
  /** Some of its words were not understood. */
  hasUnread: boolean;
}

const FILLER =
  /\b(?:anywhere|everywhere|at all|ever|always|any ?more|instead|directly|explicitly|consistently|exclusively|here|please|(?:(?:in|to|into|throughout|across|for|from|on) )?(?:(?:this|the|our|any|all|every|your|new|committed|entire|whole) )*(?:code ?base|project|repo(?:sitory)?|code|crate|files?|commits?)|(?:in|throughout) this (?:package|library|module)|under any circumstances?|at any time|for any reason|behind|yourself|left|in the diff|throughout|in your (?:responses?|replies)|etc|and|or|the|only|first)\b/gi;
const SOURCE =
  /\b(?:in|from|to|for) (?:the |any |all )?(?:source|src|production|prod|library|application|app|non-test|runtime|shipped)(?: code| files?)?\b|\b(?:outside(?: of)?|except(?: in| for)?) tests?(?: code| files?)?\b/gi;
const TESTS =
  /\b(?:in|inside|within|for|when writing) (?:the |any |all |new |unit |committed )*(?:tests?|specs?)(?: code| files?| suites?)?\b/gi;
const PLACE =
  /\b(outside(?: of)?|except(?: in| for)?|in|inside|within|under|from)(?: the| any| all| every| (?:files|code) (?:in|under))? (‹\d+›(?:(?:,| or| and)+ ‹\d+›)*)(?: director(?:y|ies)| folders?| files?| packages?| layer| modules?)?/gi;
const LANGUAGE =
  /\b(?:in|for|when writing) (?:all |every |each |new )*([\w#+]+)(?: code| files?| modules?)?/gi;
const ACTIVITY =
  /^\W*(?:adding|creating|implementing|fixing|working|updating|modifying|debugging|when|if|for|optional|exceptions?)\b|\((?:optional|if needed)\)/i;
function hintsOf(context: string[]): Limits["hints"] {
  return context.flatMap((heading): Limits["hints"] => {
    const subject = ACTIVITY.test(heading) ? termsOf(heading).filter((term) => !isCommon(term)) : [];
    if (subject.length > 0 && languagesIn(heading).length === 0)
      return [(path) => termsOf(path).some((term) => subject.includes(term))];
    const fields = FIELDS.filter(
      ({ name, words }) => /^(?:data|the user|CI|deploy|transl)/.test(name) && words.test(heading),
    );
    return fields.length > 0 ? [(path) => fields.some(({ files }) => files?.test(path))] : [];
  });
}

/** Whether a clause's headings surely take a file in. One that names its own places needs none to say where it holds. */
export function isUnderHeadings(
  clause: Clause,
  { paths, exceptPaths, role }: Limits,
  path: string,
  onlyPlaces: boolean,
): boolean {
  if (paths.length + exceptPaths.length > 0 || role !== undefined) return true;
  return subjectsOf(clause, onlyPlaces).every((terms) => termsOf(path).some((term) => terms.includes(term)));
}

/** The limits of a demand that is complete in itself, so that a heading is only its topic. */
export function underAnyHeading(limits: Limits): Limits {
  return { ...limits, isSureFor: () => true };
}

/** Reads the words of a clause that its checker had no use for. Any that are not understood hedge it. */
export function limitsOf(clause: Clause, rest: string, condition = clause.condition): Limits {
  const limits: Limits = {
    paths: [],
    exceptPaths: [],
    languages: languagesIn(clause.context.join(". ")),
    hints: hintsOf(clause.context),
    isSureFor: (path) => isUnderHeadings(clause, limits, path, false),
    isHedged: clause.hasExceptions || clause.force === "soft",
    hasUnread: false,
  };
  const asRole = (role: "source" | "test") => (): string => {
    limits.role = role;
    return "";
  };
  const left = `${condition} ${rest}`
    .replace(/\((?:e\.g\.|such as|like)[^)]*\)/gi, "")
    .replace(SOURCE, asRole("source"))
    .replace(TESTS, asRole("test"))
    .replace(PLACE, (whole, word: string, list: string) => {
      const paths = [...list.matchAll(/\d+/g)].map(([at]) => clause.spans[Number(at)] ?? "");
      if (!paths.every((path) => isPathLike(path, true) || /^[\w-]+$/.test(path))) return whole;
      (/^(?:outside|except)/i.test(word) ? limits.exceptPaths : limits.paths).push(...paths);
      return "";
    })
    .replace(LANGUAGE, (whole, name: string) => {
      const languages = languagesIn(name);
      if (languages.length > 0) limits.languages = languages;
      return languages.length > 0 ? "" : whole;
    })
    .replace(FILLER, "");
  limits.hasUnread = /[\p{L}‹]/u.test(left);
  limits.isHedged ||= limits.hasUnread;
  return limits;
}
