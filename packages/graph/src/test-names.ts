import { memoize } from "./collections.js";
import { folderOf, moduleNameOf, nameOf, stemOf } from "./paths.js";

const TEST_PREFIX = /^(?:tests?[-_]|Test(?=[A-Z]))/;
const TEST_SUFFIX =
  /(?:[-_.](?:unit|integration|internal|e2e))?[-_.](?:tests?|specs?|unittest|cy|test-d)$|(?<=[a-z\d])(?:Integration)?(?:Tests?|Spec|IT|TestCase)$/;
const STANDS_FOR_FOLDER = /^(?:tests?|spec|index|mod|main)$/;
const LAYOUT_WORDS = new Set([
  "src",
  "lib",
  "main",
  "test",
  "spec",
  "unit",
  "java",
  "kotlin",
  "index",
  "init",
]);

const SUPPORT_FILE = /^tests?[-_](?:setup|utils?|helpers?|support|config|settings)$/;

/** Whether a file is named as test runners expect, and not as their helpers are. */
export function isNamedLikeTest(path: string): boolean {
  const stem = stemOf(path);
  if (SUPPORT_FILE.test(stem)) return false;
  return TEST_PREFIX.test(stem) || TEST_SUFFIX.test(stem) || /^(?:tests?|spec)$/.test(stem);
}

/** What a test is named after: `tax` for `tax.test.ts`, `test_tax.py`, `TaxTest.java` and `tax/tests.py`. */
export function subjectOf(path: string): string {
  const bare = (name: string): string => name.replace(TEST_SUFFIX, "").replace(TEST_PREFIX, "");
  const subject = bare(stemOf(path));
  if (!STANDS_FOR_FOLDER.test(subject)) return subject;
  const folder = folderOf(path).replace(/(?:(?:^|\/)(?:__tests__|tests?|spec|src))+$/, "");
  return bare(nameOf(folder)) || subject;
}

/** The lower-case, singular words of a path or name, without those that only describe a layout. */
function wordsOf(text: string): string[] {
  return text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s/_.-]+/)
    .map((word) => (word.length > 3 ? word.replace(/s$/, "") : word))
    .filter((word) => word !== "" && !LAYOUT_WORDS.has(word));
}

/** Compares the paths of tests with one source file's. */
export interface NameMatcher {
  /** A cheap check that passes every path for which `match` can be defined. */
  mayMatch(path: string): boolean;
  /** `exact` when the test is named after the file; `partial` when its name holds the file's and more. */
  match(path: string): "exact" | "partial" | undefined;
  /** How alike the two files' folders are, from 0 to 1, ignoring `src`, `tests` and the like. */
  folderLikeness(path: string): number;
  /** The share of the source path's last words that the test's path repeats. */
  wordOverlap(path: string): number;
}

/** Prepares to compare many paths with one. */
export function createNameMatcher(source: string): NameMatcher {
  const key = (name: string): string => wordsOf(name).join(" ") || name.toLowerCase();
  const name = key(moduleNameOf(source));
  const longest = name.split(" ").reduce((best, word) => (word.length > best.length ? word : best));
  const quote = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // `req.fresh.js` tests a member of `request.js`.
  const clipped = /\.[cm]?[jt]sx?$/.test(source)
    ? new RegExp(`(?:^|/)(${quote(name.slice(0, 3))}\\w*)\\.(?!test|spec)\\w+\\.[^/]+$`, "i")
    : undefined;
  // The word is in the file's name, or in a folder's if the file's name says nothing.
  const hint = new RegExp(`${quote(longest)}(?:[^/]*$|.*/(?:tests?|spec|index|mod|main)\\.[^/]+$)`, "i");
  const folderWords = memoize(
    (folder: string) => new Set(wordsOf(folder).filter((word) => !name.split(" ").includes(word))),
  );
  const folders = folderWords(folderOf(source));
  const lastWords = [...new Set(wordsOf(`${nameOf(folderOf(source))}/${stemOf(source)}`))];
  return {
    mayMatch: (path) => hint.test(path) || (clipped?.test(path) ?? false),
    match(path) {
      const subject = key(subjectOf(path));
      if (subject.replaceAll(" ", "") === name.replaceAll(" ", "")) return "exact";
      const short = clipped?.exec(path)?.[1];
      return ` ${subject} `.includes(` ${name} `) || (short && name.startsWith(short))
        ? "partial"
        : undefined;
    },
    folderLikeness(path) {
      const others = folderWords(folderOf(path));
      const shared = [...others].filter((word) => folders.has(word)).length;
      return folders.size + others.size === 0 ? 1 : (2 * shared) / (folders.size + others.size);
    },
    wordOverlap(path) {
      const lower = path.toLowerCase();
      let shared = 0;
      for (const word of lastWords) if (lower.includes(word)) shared++;
      return shared / Math.max(1, lastWords.length);
    },
  };
}
