import { tokenize } from "@firstread/retrieval";

const FUNCTION_WORDS = `a about after all already also always an and any are as at avoid be because been before being
  both but by can cannot could did do does doesn don each either else ensure etc even every few first for from get had has have how if
  in instead into is isn it its just keep like made make may me more most must my need never no nor not now of on once one only or other
  our out over own per please prefer rather same see should so some such sure than that the their them then there these they
  this those through to too under unless until up us use using very via want was we well were what when whenever where whether which while
  who why will with within without would you your`;

/** Words that fit any project, and so do not say what a task or a rule is about. */
const COMMON_WORDS = `add adding agent api appropriate argument available behavior behaviour best block bug bugfix call case change check class clear code codebase coding command
  comment commit common complex contribute convention correct create current default define development directory done edit error example exist
  expect export facing fail feature file finish fix folder follow format function functionality general good guide guideline handle handling hint implement import important include instruction issue
  level lib line lint local logic main merge method modify module name necessary needed new non note object open option package pass pattern possible practice production
  project provide public push quality refactor remove repo repository require result return rule run set simple source specific src standard string style submit
  support task test testing text time touch trivial type unit update user value variable visible work workflow write wrong
  applicable assigned contribution develop  need opening pr pull request started step want`;

const KIN = `cycle circular cyclic, config configuration setting option, flag argument cli, exception panic crash throw raise error,
  deprecate deprecation obsolete, log logging logger, cache caching memoize, endpoint route handler, windows platform portable,
  timeout deadline cancel cancellation, validate validation sanitize, autocorrect autofix fixer, path filename, dependency package library`;

let kin: string[][] | undefined;
let vocabulary: { empty: Set<string>; common: Set<string> } | undefined;

function words(): { empty: Set<string>; common: Set<string> } {
  vocabulary ??= { empty: new Set(tokenize(FUNCTION_WORDS)), common: new Set(tokenize(COMMON_WORDS)) };
  return vocabulary;
}

/** The distinct terms of a text, stemmed, without function words. */
export function termsOf(text: string): string[] {
  const { empty } = words();
  return [...new Set(tokenize(text))].filter((term) => !empty.has(term));
}

/** The terms that mean much the same as a term, in a task or a rule. */
export function kinOf(term: string): string[] {
  kin ??= KIN.split(",").map((group) => tokenize(group));
  return kin.find((group) => group.includes(term))?.filter((each) => each !== term) ?? [];
}

/** Whether a term fits any project. */
export function isCommon(term: string): boolean {
  return words().common.has(term);
}
