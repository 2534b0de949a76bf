import { redactSecrets } from "@firstread/inventory";
import type { ChangedFile, Line } from "../changed-file.js";
import { atFile, type Checker, found, isInStyledLanguage, UNRELATED } from "../checker.js";
import { limitsOf } from "../reading/limits.js";
import { spansIn, spelledOut } from "../reading/spans.js";
import type { Evidence } from "../work.js";

const SECRETS =
  /^(?:never (?:commit|check|hard-?code|use hard-?coded|(?:put|include|use)(?=.*\bin (?:the )?(?:source|code|repo|git)))|(?:read|load|keep|store|take|use)(?=.*\benv))\b.{0,50}?\b(?:secrets?|credentials?|passwords?|tokens?|keys?)\b/i;
const FROM_ENVIRONMENT =
  /(?:process\.env|os\.environ|getenv|env::var|ENV\[).{0,20}(?:secret|token|password|key)/i;
const LINE_LENGTH =
  /\b(?:lines?[ -](?:length|width)|lines?\b.*\b(?:char(?:acter)?s?|col(?:umn)?s?)|(?:char(?:acter)?s?|col(?:umn)?s?)\b.*\b(?:lines?|limit)|^(?:wrap|max)\w*\b.*\bcolumns)\b/i;
const FILE_LENGTH =
  /(?=.*\b(?:files?|modules?)\b)^.*?(?:under|below|at most|shorter than|fewer than|less than|never exceed|max(?:imum)?|<) ?(\d+) lines\)?(?: of code)?(?: per file)?/i;
const MEASURE_FILLER =
  /\b(?:keep|limit(?:ed)?|wrap|use|have|be|is|of|for|all|max(?:imum)?|lines?|length|width|under|below|at most|at|to|within|never exceed|than|longer|char(?:acter)?s?|col(?:umn)?s?|long|per|a|hard|less|fewer|\d+)\b/gi;
const HEADER =
  /^(?:start|begin|add|include|have|put|use|declare) (?:(?:\w+ ){0,3}with )?(?:an? |the )?(‹\d+›|(?:\w+ ){0,2}(?:copyright|licen[sc]e|SPDX)(?: header| notice| comment| identifier)?)/i;
const EVERY_FILE = /\b(?:(?:all|every|each|new) )+(?:([\w+#]+) )??(?:source )?(?:files?|modules?)\b/i;
/** Lines that only one language has. */
const PRAGMAS: [RegExp, string][] = [
  [/^declare\(/, "php"],
  [/frozen_string_literal/, "ruby"],
  [/^from __future__/, "python"],
  [/^["']use strict/, "javascript"],
];
const EMOJI = /\p{Emoji_Presentation}/u;

function linesWhere(
  files: ChangedFile[],
  test: (line: Line, file: ChangedFile) => boolean,
  note: string,
): Evidence[] {
  return files.flatMap((file) =>
    file.added.filter((line) => test(line, file)).map(({ line }) => ({ path: file.path, line, note })),
  );
}

/** "Never commit secrets". Tests, docs and examples hold made-up ones, and are left alone. */
export const checkSecrets: Checker = (clause) => {
  if (!SECRETS.test(clause.text)) return undefined;
  return {
    limits: limitsOf(clause, ""),
    run({ files }) {
      const real = files.filter(
        ({ role, path }) =>
          (role === "source" || role === "config") && !/example|sample|template/i.test(path),
      );
      const leaks = real.flatMap((file) => {
        const redacted = redactSecrets(file.after, file.path).split("\n");
        return linesWhere(
          [file],
          ({ line, text }) => redacted[line - 1] !== text,
          "adds what looks like a secret",
        );
      });
      if (leaks.length > 0) return found("ignored", leaks);
      const reads = linesWhere(
        real,
        (line, file) => FROM_ENVIRONMENT.test(line.text) && file.addedCode.includes(line),
        "takes a secret from the environment",
      );
      return reads.length > 0 ? found("followed", reads) : UNRELATED;
    },
  };
};

/** "Keep lines under 100 characters". */
export const checkLineLength: Checker = (clause) => {
  const said = /\d/.test(clause.text.replace(/‹\d+›/g, ""))
    ? clause.text.replace(/‹\d+›/g, "")
    : spelledOut(clause);
  const [most, other] = said.match(/\b\d{2,3}\b/g) ?? [];
  const label = clause.context.at(-1) ?? "";
  if (!most || other || !(LINE_LENGTH.test(said) || /line[ -](?:length|width)/i.test(label)))
    return undefined;
  const limits = limitsOf(clause, said.replace(MEASURE_FILLER, ""));
  if (limits.hasUnread && !/\b(?:where|when|unless|except|if)\b/i.test(said)) return undefined;
  // Such a rule under another heading is about commit messages or prose.
  if (clause.context.some((heading) => /commit|message|markdown|doc/i.test(heading))) return undefined;
  return {
    limits,
    run(view) {
      const code = view.files.filter(
        (file) =>
          file.family &&
          isInStyledLanguage(file, limits, view) &&
          (file.role === "source" || file.role === "test") &&
          file.addedCode.length > 0,
      );
      const isLong = ({ text }: Line): boolean => [...text.trimEnd()].length > Number(most);
      const breakable = linesWhere(
        code,
        (line) => isLong(line) && !/:\/\/|noqa|disable/.test(line.text),
        "the line is too long",
      );
      if (breakable.length > 0) return found("ignored", breakable);
      const long = linesWhere(code, isLong, "the line is too long, but may be exempt");
      if (long.length > 0) return found("doubtful", long);
      return code.length > 0
        ? found(
            "followed",
            code.map((file) => atFile(file, "the new lines fit")),
          )
        : UNRELATED;
    },
  };
};

/** "Keep files under 300 lines". Only a file that this work took past the limit counts. */
export const checkFileLength: Checker = (clause) => {
  const [asked, most] = (clause.mood !== "statement" && FILE_LENGTH.exec(clause.text)) || [];
  if (!asked || /\b(?:functions?|methods?|class\w*)\b/i.test(clause.text)) return undefined;
  const length = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return {
    limits: limitsOf(
      clause,
      `${asked.replace(/\b(?:files?|modules?|source|small|short|than|shorter)\b/gi, "")} ${clause.text.slice(asked.length)}`.replace(
        MEASURE_FILLER,
        "",
      ),
    ),
    run({ files }) {
      const grown = files.filter(
        ({ role, family, before }) => role === "source" && family && length(before, /\n/g) < Number(most),
      );
      const long = grown.filter(({ after }) => length(after, /^[ \t]*[^\s/*#]/gm) > Number(most));
      if (long.length > 0)
        return found(
          "ignored",
          long.map((file) => atFile(file, "has grown too long")),
        );
      const fresh = grown.filter(({ status }) => status === "added");
      return fresh.length > 0 && grown.every(({ after }) => length(after, /\n/g) < Number(most))
        ? found(
            "followed",
            fresh.map((file) => atFile(file, "the new file is short enough")),
          )
        : UNRELATED;
    },
  };
};

/** "No emojis". A file that had some, or a test, may be about them. */
export const checkEmoji: Checker = (clause) => {
  const [, rest] = /^never (?:use|add|include|put) (?:any )?emojis?(.*)/i.exec(clause.text) ?? [];
  if (
    rest === undefined ||
    clause.context.some((heading) => /commit|respon|communicat|tone|PR/i.test(heading))
  )
    return undefined;
  return {
    limits: limitsOf(
      clause,
      rest.replace(/\bin code,? (?:or |and )?(?:comments,? )?(?:or |and )?(?:docs|documentation)/i, ""),
    ),
    run({ files }) {
      const ours = files.filter(
        ({ role, before }) =>
          (role === "source" || (role === "docs" && !/\bcode$/.test(rest))) && !EMOJI.test(before),
      );
      const uses = linesWhere(ours, ({ text }) => EMOJI.test(text), "adds an emoji");
      return uses.length > 0 ? found("ignored", uses) : UNRELATED;
    },
  };
};

/** "New files must start with a licence header", or with a given line. */
export const checkHeader: Checker = (clause) => {
  const [opening = "", header] = HEADER.exec(clause.text) ?? [];
  const [everyFile = "", language] = EVERY_FILE.exec(clause.text) ?? [];
  if (!header || !(everyFile || /^(?:start|begin)\b.*\bfiles\b|header/i.test(clause.text))) return undefined;
  const plain = (text: string): string => text.replaceAll("'", '"').replace(/\s+/g, " ");
  const [line] = spansIn(header, clause);
  const hasHeader = ({ after }: ChangedFile): boolean =>
    line
      ? plain(after).includes(plain(line).replace(/;$/, ""))
      : /copyright|licen[sc]e/i.test(after.slice(0, 1000));
  const rest = clause.text
    .slice(opening.length)
    .replace(everyFile, "")
    .replace(/\b(?:(?:at|to) the (?:top|start|beginning)|of|for|in|to|on)\b(?! +(?:the )?‹)/gi, "");
  const limits = limitsOf(clause, `${rest} ${language && !/source/i.test(language) ? `in ${language}` : ""}`);
  const own = PRAGMAS.find(([pattern]) => pattern.test(line ?? ""))?.[1];
  if (own) limits.languages = [own];
  // Any other code that "every module must have" is a construct.
  else if (line && !(everyFile && /^(?:start|begin)|\btop\b/i.test(clause.text))) return undefined;
  return {
    limits,
    run(view) {
      const fresh = view.files.filter(
        (file) =>
          isInStyledLanguage(file, limits, view) &&
          file.status === "added" &&
          file.role === "source" &&
          file.family &&
          file.addedCode.length > 0,
      );
      const bare = fresh.filter((file) => !hasHeader(file));
      const cite = (list: ChangedFile[], note: string): Evidence[] =>
        list.map(({ path }) => ({ path, line: 1, note }));
      if (bare.length > 0) return found("ignored", cite(bare, "the new file lacks the header"));
      return fresh.length > 0 ? found("followed", cite(fresh, "the new file has the header")) : UNRELATED;
    },
  };
};
