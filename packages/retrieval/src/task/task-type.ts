import type { TaskPart, TaskType } from "@firstread/contracts";
import {
  BUG_PHRASES,
  CUES,
  FAULT_VERBS,
  FEATURE_PHRASES,
  OBJECT_OPENINGS,
  POLITE_OPENINGS,
  REQUEST_VERBS,
  STATING_VERBS,
  WISHES,
} from "./task-cues.js";

const TITLE_SAMPLE = 300;
const BODY_SAMPLE = 4000;

const TEST_NOUNS = "test,spec,cover,prueba,测试,測試,テスト,테스트,тест";
const WRITING_VERBS =
  "add,write,create,generate,improve,increase,extend,need,añad*,agreg*,escrib*,escrev*,adicion*,ajout*,écri*,schreib*,aggiung*,scriv*,добав*,напи*";
/** Tests as the whole object of the verb, unlike in "add a test runner". */
const TESTS_AS_OBJECT =
  / (?:\S*test[es]*(?: cases?)?|specs|coverage|pruebas?|\S*тест\S*) (?:$|(?:for|to|of|that|in|on|around|covering|para|pour|für|per|unit\S+|для|на) )/;
const OTHER_TEST_REQUEST =
  /^ (?:unit )?test (?:the|that|whether) |^ cover .* tests | (?:missing|lacks|needs|has no) (?:unit )?tests | untested |tests? .*(?:hinzufügen|schreiben)|(?:添加|增加|编写|补充|新增|写).*(?:测试|測試)|テスト.*(?:追加|書|作成)|테스트.*(?:추가|작성)/;

/** The start of a title in lower case, without heading marks and "please". */
export function plainRequest(title: string): string {
  let request = title
    .slice(0, TITLE_SAMPLE)
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/^[#*>\s-]+/, "");
  for (const opening of ["please,", ...POLITE_OPENINGS.split(","), "please"]) {
    if (request.startsWith(`${opening} `)) request = request.slice(opening.length + 1);
  }
  return request;
}

/** The words of a text with one space before, between and after them. */
export function spaced(text: string): string {
  return ` ${text.replace(/[^\w'\u00c0-\u1fff\u3040-\ud7af]+/g, " ").trim()} `;
}

function entries(list: string): string[] {
  return list === "" ? [] : list.split(",");
}

const padded = (cue: string): string => (cue.endsWith("*") ? ` ${cue.slice(0, -1)}` : ` ${cue} `);

/** Whether {@link spaced} words begin with one of a list of cues. */
export const opensWith = (words: string, list: string): boolean =>
  entries(list).some((cue) => words.startsWith(padded(cue)));

/** Whether a text holds one of a list of fragments. */
export const hasFragment = (text: string, list: string): boolean =>
  entries(list).some((cue) => text.includes(cue));

const hasWord = (words: string, list: string): boolean =>
  entries(list).some((cue) => words.includes(padded(cue)));

/** Whether a title says that something fails, as "Build fails" does and "Retry when it fails" does not. */
export function statesFault(words: string): boolean {
  if (!hasWord(words, FAULT_VERBS) || opensWith(words, "add,allow,make,let,implement,explain,fix"))
    return false;
  return hasWord(`${words.split(/ (?:when|if|that|which|so) /, 1)[0]} `, FAULT_VERBS);
}

/** Decides the kind of task: by how the title opens, then by its words, then by the body. */
export function classifyTask(parts: readonly TaskPart[], hasTrace: boolean): TaskType {
  const title = plainRequest(parts[0]?.text ?? "");
  const words = spaced(title.replace(/`[^`]*`/g, " x "));
  if (asksForTests(title, words)) return "test";
  const byBody = classifyBody(parts, hasTrace);
  // A tag such as "[Bug]" states the type; one such as "[parser]" or "parser:" only hides the opening.
  for (const opening of [words, spaced(title.replace(/^(?:\[[^\]]*\]|\S+:)/, ""))]) {
    const type = CUES.find((cues) => opensWith(opening, cues.openings))?.type;
    if (!type) continue;
    if (opensWith(opening, "explain,refactor*,review my,review this,review the")) return type;
    const isWhyNot =
      opensWith(opening, "why") && (hasWord(opening, "not,crash*,fail*,wrong") || opening.includes("n't"));
    const isAboutReviews = type === "review" && hasWord(opening, "page,form,button,list,is,are");
    if (isAboutReviews) continue;
    // A question, or "remove ...", may head the report of a fault.
    const isReport = statesFault(opening) || isWhyNot || (type !== "feature" && byBody === "bug_fix");
    return isReport ? "bug_fix" : type;
  }
  const byWords = CUES.find((cues) => hasWord(words, cues.words) || hasFragment(words, cues.fragments))?.type;
  if (isPlainRequest(words, byWords)) return byBody ?? "feature";
  if (byWords === "bug_fix" || byWords === "feature") return byBody ?? byWords;
  // People who describe a behaviour and ask for nothing are mostly reporting a fault.
  return byWords ?? byBody ?? "bug_fix";
}

/** Whether a title asks for behaviour without calling it new: "show the language", "sort tags by name". */
function isPlainRequest(words: string, byWords: TaskType | undefined): boolean {
  if (statesFault(words) || (byWords && byWords !== "bug_fix")) return false;
  if (!opensWith(words, REQUEST_VERBS)) return !byWords && hasWord(words, WISHES);
  // What is asked for may well be about faults: "show an error when the name is missing".
  if (opensWith(words.slice(words.indexOf(" ", 1)), OBJECT_OPENINGS)) return true;
  return !byWords && !hasWord(`${words.split(/ (?:when|if|that|which|so) /, 1)[0]} `, STATING_VERBS);
}

function asksForTests(title: string, words: string): boolean {
  if (!hasFragment(words, TEST_NOUNS)) return false;
  if (/^tests?[:(]/.test(title)) return true;
  const object = opensWith(words, WRITING_VERBS) ? TESTS_AS_OBJECT.exec(words) : null;
  if (!object) return OTHER_TEST_REQUEST.test(words);
  return !hasWord(words.slice(0, object.index + 1), "for,to,in,of,and,with,when,support");
}

function classifyBody(parts: readonly TaskPart[], hasTrace: boolean): TaskType | undefined {
  const written = parts.slice(1).filter((part) => part.kind !== "code" && !part.text.startsWith("<!--"));
  const body = written
    .map((part) => part.text)
    .join("\n")
    .slice(0, BODY_SAMPLE)
    .toLowerCase();
  const count = (list: string): number => entries(list).filter((phrase) => body.includes(phrase)).length;
  const lead = count(BUG_PHRASES) + (hasTrace ? 2 : 0) - 1.5 * count(FEATURE_PHRASES);
  if (Math.abs(lead) < 1.5) return undefined;
  return lead > 0 ? "bug_fix" : "feature";
}
