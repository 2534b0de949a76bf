import { posix } from "node:path";
import { isPathLike } from "../../mentions.js";
import { type ChangedFile, isNamedAsTest } from "../changed-file.js";
import { alsoChanging, atFile, type Check, type Checker, found, UNRELATED } from "../checker.js";
import { limitsOf } from "../reading/limits.js";
import { SPANS, spansIn } from "../reading/spans.js";

const ORDER = new RegExp(
  `^(?:put|place|add|create|keep|store|locate|define|write|save|implement)\\b(.{0,60}?) (?:in|into|to|under|inside|at) (?:the |an? )?(${SPANS})(?: director(?:y|ies)| folders?)?(.*)`,
  "i",
);
const BESIDE =
  /^(?:(?:put|place|keep|add|write) (?:unit |new )?(?:tests?(?: files?)? )?(?:next to|beside|alongside|in the same (?:directory|folder|package) as)|co-?locate (?:unit )?tests?(?: files?)?(?: with)?)(?: (?:the|their|its|source|code|files?|modules?|implementation|they|it|tests?|cover|under|for|unit)\b)*(.*)/i;
const NEW_FILES =
  /^never (?:create|add|write|generate|put|place) (?:any )?(?:new )?(markdown |documentation |doc |‹\d+› )?files?(.*)/i;

const isNew = ({ status }: ChangedFile): boolean => status === "added";

/** "Put tests in `tests/`". Only for tests in general can a file elsewhere be known to be one of those meant. */
export const checkPlacement: Checker = (clause) => {
  // "Unit tests: `tests/unit/`" says where they go.
  const label = clause.isLabelled && /^‹\d+›$/.test(clause.text) ? clause.context.at(-1) : undefined;
  const [, object = "", list = "", tail = ""] =
    ORDER.exec(label && /\btests\b/i.test(label) ? `put ${label} in ${clause.text}` : clause.text) ?? [];
  const paths = spansIn(list, clause);
  if (paths.length === 0 || !paths.every((path) => isPathLike(path, true) && /\/|\w\.\w+$/.test(path)))
    return undefined;
  // "Tests go in `a/`" has become "put in `a/` for tests".
  const [, subject = "", rest = tail] = (!object && /^ for (.*)()$/.exec(tail)) || [];
  const what = object || subject;
  const isForTests = /\b(?:tests?|specs?)\b/i.test(what);
  const isForAllTests = /^\s*(?:all |new )*tests?(?: files?)?$/i.test(what);
  const check: Check = {
    // Further paths in the sentence are other places, and do not confine this one.
    limits: { ...limitsOf(clause, rest), ...(/‹/.test(rest) && { paths: [], isHedged: true }) },
    async run({ files, pathTest }) {
      const isThere = await pathTest(paths);
      const fresh = files.filter(isNew);
      const strays = isForAllTests
        ? fresh.filter((file) => file.role === "test" && file.family && !isThere(file.path))
        : [];
      if (strays.length > 0)
        return found(
          "ignored",
          strays.map((file) => atFile(file, "is a new test somewhere else")),
        );
      const isFile = (path: string): boolean => /\.\w+$/.test(path) && !/[*<]/.test(path);
      const placed = (paths.every(isFile) ? files : fresh).filter(
        (file) => isThere(file.path) && (!isForTests || file.role === "test"),
      );
      return placed.length > 0
        ? found(
            "followed",
            placed.map((file) => atFile(file, "is new, and in that place")),
          )
        : UNRELATED;
    },
  };
  const companions = /^,? (?:each |along )?(?:with|and) /.test(rest) ? spansIn(rest, clause) : [];
  return alsoChanging(
    check,
    companions.filter((path) => isPathLike(path, true)),
  );
};

/** "Keep tests next to the code that they test". */
export const checkTestsBeside: Checker = (clause) => {
  const [, rest] = BESIDE.exec(clause.text) ?? [];
  if (rest === undefined || !/\btests?\b/i.test(clause.text)) return undefined;
  return {
    limits: limitsOf(clause, rest),
    run({ files, allFiles }) {
      const tests = files.filter((file) => isNew(file) && isNamedAsTest(file.path));
      const isApart = ({ path }: ChangedFile): boolean => /(?:^|\/)(?:tests?|specs?|e2e)\//.test(path);
      const stem = (path: string): string =>
        posix.basename(path).replace(/^test_|(?:[._-](?:test|spec))?\.\w+$/g, "");
      // A test that is apart and has no namesake may be an integration test.
      const strays = tests.filter(
        (test) =>
          isApart(test) &&
          allFiles.some(({ path, role }) => role === "source" && stem(path) === stem(test.path)),
      );
      if (strays.length > 0)
        return found(
          "ignored",
          strays.map((file) => atFile(file, "is a new test somewhere else")),
        );
      return tests.length > 0 && !tests.some(isApart)
        ? found(
            "followed",
            tests.map((file) => atFile(file, "is new, and among the source")),
          )
        : UNRELATED;
    },
  };
};

/** "Do not create Markdown files" and "never add files to `legacy/`". */
export const checkBannedFiles: Checker = (clause) => {
  // "Avoid `app/services/`" is about what goes there.
  const isFolder =
    /^never use ‹\d+›$/.test(clause.text) &&
    spansIn(clause.text, clause).every((span) => /^[\w.-]+\/(?:[\w.-]+\/)*$/.test(span));
  const [, kind = "", rest] =
    NEW_FILES.exec(isFolder ? clause.text.replace("use", "add files in") : clause.text) ?? [];
  if (rest === undefined) return undefined;
  const patterns = kind.includes("‹") ? spansIn(kind, clause) : [kind ? "*.md" : "*"];
  return {
    limits: limitsOf(clause, rest.replace(/^ to(?= (?:the )?‹)/, " in")),
    async run({ files, pathTest }) {
      const isBanned = await pathTest(patterns);
      const fresh = files.filter(
        (file) => isNew(file) && isBanned(file.path) && !/(?:^|\/)\.?change/i.test(file.path),
      );
      return fresh.length > 0
        ? found(
            "ignored",
            fresh.map((file) => atFile(file, "is a new file of that kind")),
          )
        : UNRELATED;
    },
  };
};
