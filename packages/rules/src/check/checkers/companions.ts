import type { TaskType } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import { isPathLike } from "../../mentions.js";
import type { ChangedFile, Line } from "../changed-file.js";
import { alsoChanging, atFile, type Check, type Checker, found, UNRELATED } from "../checker.js";
import type { Clause } from "../reading/clauses.js";
import { limitsOf } from "../reading/limits.js";
import { SPANS, spansIn } from "../reading/spans.js";

/** A kind of file that a rule wants changed along with the source. */
interface Companion {
  /** Completes "no ... changed". */
  name: string;
  matches(path: string): boolean;
  /** Whether a source file holds the companion itself. */
  isInline?(file: ChangedFile): boolean;
}

const SUPPLY =
  "(?:add|write|include|create|update|provide|have|extend|modify|adjust|supply|edit|keep|maintain)";
const ASKS = `${SUPPLY}(?:(?: or | and |/)${SUPPLY})?:? `;
/** A few words that describe the noun after them. */
const WHICH = "(?:(?!(?:in|for|to|with|from|of|when|if|that|on|as|no|table-driven)\\b)[\\w'/,-]+ ){0,5}?";
/** After these, "test" is the noun and no part of "test data". */
const AFTER_NOUN =
  "for|to|in|under|that|which|when|whenever|if|with|and|or|as|where|before|first|along\\w*|covering|too|up|updated|accordingly|on";
const TESTS = `${WHICH}(?:test (?:cases?|coverage)|tests?|specs?)(?=$|[,:]| \\(| (?:${AFTER_NOUN})\\b)`;
const ENTRY = `(?:${WHICH}(?:entry|entries|line|note|bullet|item|section|row|reference) (?:to|in|under) )?`;
const CHANGELOG = `${ENTRY}${WHICH}(?:change ?log|changeset|news(?= fragment| entry)|release notes?|what's new)(?: entry| entries| file| fragment)?`;
const DOCS = `(?:${WHICH}text in )?${WHICH}(?:docs|documentation(?! comment)|readme|doc pages?|user guide|man ?page)\\b`;
/** These say what to put somewhere, and then where. */
const RECORDS =
  "(?:add|record|note|list|mention|describe|document|register|export|declare|reflect|log|announce|put|include)";
/** What any test is for, so that saying it asks for nothing more. */
const PLAIN_PURPOSE =
  / (?:that|which) (?:would )?(?:fails?|reproduces?|covers?|demonstrates?|proves?|exercises?|verif(?:y|ies)|shows?)(?! both| all| edge| every).*?(?= for |$)| (?:to cover|covering)(?= (?:your|the|new|any)\b)/i;
const CHANGELOG_FILE =
  /(?:^|\/)(?:change-?logs?|changes|history|news|release[-_]?notes?|whats[-_]?new|\.changeset|newsfragments)(?:[./_-]|$)/i;

const MANNER =
  /\b(?:that\b|which|using|both|edge|so\b|as\b(?! needed| appropriate| necessary)|(?<!sync |date |along )with (?!(?:every|each|all|any|your|the) )|in (?!(?:the )?‹|sync|the same|this))/i;

/** Words that say for which work a rule holds, and the task types that they mean. No type means any change. */
const OCCASIONS: [RegExp, TaskType[]][] = [
  [
    /\b(?:user[- ](?:facing|visible)|behaviou?r(?:al)?(?= changes?))(?: changes?)?|\bchanges? (?:the |to )?behaviou?r/gi,
    ["bug_fix", "feature"],
  ],
  [/\b(?:bug[ -]?fix(?:es)?|fix(?:ing)? (?:an? )?bugs?|fix(?:es)?|bugs?|regression)\b/gi, ["bug_fix"]],
  [/\b(?:new )?(?:features?|functionality|enhancements?)\b|\bnew behaviou?r/gi, ["feature"]],
  [
    /\b(?:new (?:code|functions?|logic)|(?:code )?change[sd]?|modified|code|PRs?|pull requests?|contributions?)\b/gi,
    [],
  ],
];
const FILLER =
  /\b(?:for|with|when|whenever|if|you|your|every|each|all|any|an?|new|adding|making|make|adds?|write|introduces?|both|too|accordingly|it|them|in the same (?:commit|PR|change)|before (?:committing|submitting|finishing|merging)|along(?:side)?|up[ -]to[ -]date|updated|current|in sync)\b/gi;

/** The words of a clause that say for which work it asks for the object. Undefined if it does not ask for it. */
function occasionFor({ text, mood }: Clause, object: string): string | undefined {
  if (mood !== "order") return undefined;
  const [, direct, after = ""] = new RegExp(`^${ASKS}(?:${WHICH}and )?(${object})(.*)`, "i").exec(text) ?? [];
  const isKept =
    !/^(?:keep|maintain)/i.test(text) || /\b(?:up[ -]to[ -]date|updated|current|in sync)\b/i.test(after);
  // Of "new behaviour or API changes", the first is enough to call for it.
  const first = (words: string): string =>
    words.replace(/(?<=\bnew \w+) or (?!bug|fix|feat|new feat).*/i, "");
  if (direct && isKept)
    return `${/regression/i.test(direct) ? "regression" : ""} ${first(after.replace(PLAIN_PURPOSE, " for"))}`;
  const verbs = object === TESTS ? "(?:cover|accompany|verify|back|provide|pair|submit)" : RECORDS;
  const joint = object === TESTS ? "(?:with|by)" : "(?:in|to|into|under|from)(?: an? (?:new )?file in)?";
  const [, what, indirect = "", rest = ""] =
    new RegExp(`^${verbs} (.{1,80}?) ${joint} (${object})(.*)`, "i").exec(text) ?? [];
  return (
    what && `${/regression/i.test(indirect) ? "regression" : ""} ${what} ${rest.replace(PLAIN_PURPOSE, "")}`
  );
}

/** That a file changed does not show how it was written, so a clause that says how is not read. */
function demandFor(clause: Clause, object: string): string | undefined {
  const said = occasionFor(clause, object);
  return said !== undefined && MANNER.test(said.replace(/\b(?:for|when|whenever|if|unless)\b.*/i, ""))
    ? undefined
    : said;
}

function onlyChangesVersions({ added, removed }: ChangedFile): boolean {
  const shape = (lines: Line[]): string =>
    lines.map(({ text }) => text.replace(/(?<!\d)\d+\.\d+\.\d[\w.-]*/g, "0")).join("\n");
  return shape(added) === shape(removed);
}

function companionCheck(clause: Clause, said: string, companion: Companion | string[]): Check {
  const words = `${clause.condition} ${said}`
    .replace(/,? not in .*| ?\(in ‹\d+›\)/g, "")
    .replace(/:? ?\(?‹(\d+)›\)?/g, (whole, at) =>
      isPathLike(clause.spans[Number(at)] ?? "", true) || !/^[: ]*\(|^:/.test(whole) ? whole : "",
    );
  let rest = words
    .replace(/\b(?:to|under)(?= (?:the )?‹)(?<!changes? to)/, "in")
    .replace(
      /\b(?:(?:when(?:ever)?|after|if) (?:you )?(?:chang|edit|modify|touch|updat)\w*|(?:in sync|up[ -]to[ -]date) with|for (?:any )?changes? to)(?: the)?(?= ‹)/i,
      "in",
    );
  const types: TaskType[] = [];
  for (const [pattern, meant] of OCCASIONS) {
    if (rest.search(pattern) >= 0) types.push(...meant);
    rest = rest.replace(pattern, "");
  }
  const limits = limitsOf(
    clause,
    rest.replace(/\bfor(?= +(?!Every|Each|All|Any|New)[A-Z‹])/, "in").replace(FILLER, ""),
    "",
  );
  const isTriggered =
    limits.paths.length > 0 && /\b(?:when|after|if|whenever|in sync|date with|changes? to)\b/i.test(words);
  // Otherwise a path says where the companion goes, not which changes call for it.
  const places = isTriggered ? [] : limits.paths.splice(0);
  // A step under "Creating a plugin" is not owed for every edit to a plugin.
  const isForNewThings = clause.context.some((heading) =>
    /^\W*(?:adding|creating|implementing)\b/i.test(heading),
  );
  return {
    limits,
    async run({ files, allFiles, doubtfulPaths, taskType, pathTest }) {
      const { name, matches, isInline } = Array.isArray(companion)
        ? { name: "named file", matches: await pathTest(companion), isInline: undefined }
        : companion;
      const causes = files.filter(
        (file) =>
          (isTriggered ||
            (file.role === "source" && !onlyChangesVersions(file)) ||
            (Array.isArray(companion) && file.status === "added")) &&
          !matches(file.path) &&
          file.addedCode.length > 0,
      );
      const [cause] = causes;
      const isOtherWork = types.length > 0 && taskType !== undefined && !types.includes(taskType);
      if (!cause || isOtherWork) return UNRELATED;
      const done = allFiles.filter(
        (file) => file.added.length > 0 && (matches(file.path) || isInline?.(file)),
      );
      const isInPlace = places.length > 0 ? await pathTest(places) : () => true;
      if (done.length > 0) {
        const verdict = done.some(({ path }) => isInPlace(path)) ? "followed" : "doubtful";
        return found(
          verdict,
          done.map((file) => atFile(file, `a ${name} changed with the source`)),
        );
      }
      const isExcused = doubtfulPaths.some(matches) || allFiles.some(({ path }) => matches(path));
      const isDue =
        !isForNewThings || taskType === "feature" || causes.some(({ status }) => status === "added");
      const isSure =
        isDue &&
        !isExcused &&
        (isTriggered || causes.some(({ family }) => family)) &&
        (types.length > 0 ? taskType !== undefined : taskType !== "refactor");
      return found(
        isSure ? "ignored" : "doubtful",
        causes.map((file) => atFile(file, `changed, and no ${name} did`)),
      );
    },
  };
}

/** "Always add tests for new code" and "bug fixes need a test". */
export const checkTests: Checker = (clause) => {
  const isTested =
    /^(?:unit[ -])?test (?:all |every |your )*(?:new|changes|code|bug)/i.test(clause.text) &&
    clause.force === "firm";
  const said = isTested ? clause.text.replace(/^\S+/, "") : demandFor(clause, TESTS);
  // "E2E tests go in `e2e/`" says where they go, if there are any.
  const isPlacing =
    /^add\b.* (?:in|to|under) (?:the )?‹\d+›(?: \w+)?$/i.test(clause.text) &&
    !/^(?:always )?add/i.test(clause.said);
  if (said === undefined || isPlacing || /\b(?:both (?!new|bug)|edge)/i.test(said)) return undefined;
  return companionCheck(clause, said, {
    name: "test",
    matches: (path) => classifyPath(path).role === "test",
    isInline: ({ added }) =>
      added.some(({ text }) => /^\s*(?:#\[(?:\w+::)?test\b|>>> |assert(?:_eq|_ne)!)/.test(text)),
  });
};

/** "Update the changelog", "update the docs" and "when changing `a`, update `b`". */
export const checkCompanions: Checker = (clause) => {
  const changelog = demandFor(clause, CHANGELOG);
  if (changelog !== undefined)
    return companionCheck(clause, changelog, {
      name: "changelog",
      matches: (path) => CHANGELOG_FILE.test(path) && classifyPath(path).role !== "source",
    });
  const docs =
    demandFor(clause, DOCS) ??
    (clause.mood === "order"
      ? /^document ((?:all |any |your )?(?:new features|changes)[^‹]*)$/i.exec(clause.text)?.[1]
      : undefined);
  if (docs !== undefined) {
    const check = companionCheck(clause, docs, {
      name: "document",
      matches: (path) => classifyPath(path).role === "docs" && !CHANGELOG_FILE.test(path),
    });
    // Most changes leave the docs true, so only "always" makes their absence a breach.
    check.limits.isHedged ||= !/\b(?:always|every)\b/i.test(clause.said);
    return check;
  }
  const named = demandFor(
    clause,
    `(?:${ENTRY}|${WHICH}(?:text|tests?|specs?|migration|file|page|docs?|documentation|example|fixture) (?:in|to|under) )(?:the |an? )?${SPANS}(?: files?| director(?:y|ies)| folder)?`,
  );
  if (named === undefined) return undefined;
  const paths = spansIn(clause.text, clause).filter((span) => !spansIn(named, clause).includes(span));
  const [path = ""] = paths;
  // In "update `a` and the schema (`b`)", either alone is not enough.
  const [, more = ""] = /^ *,? ?and (.*?)(?= when| if| for|$)/.exec(named) ?? [];
  const others = spansIn(more, clause).filter((span) => isPathLike(span, true));
  // What goes into a folder is placed there, unless the folder collects notes or docs.
  const isPlace =
    !/\.\w+$/.test(path) &&
    !CHANGELOG_FILE.test(path) &&
    !/^(?:update|document|describe|have)/i.test(clause.text) &&
    !clause.condition.includes("‹");
  if (!isPathLike(path, true) || isPlace) return undefined;
  const isChoice = / or ‹/.test(clause.text);
  const check = alsoChanging(
    companionCheck(clause, named, paths),
    isChoice ? [] : [...paths.slice(1), ...others],
  );
  // A step of a recipe, such as "update `index.ts`", holds only while that recipe is followed.
  check.limits.isHedged ||=
    check.limits.paths.length === 0 && !CHANGELOG_FILE.test(path) && !/^always/i.test(clause.said);
  return check;
};
