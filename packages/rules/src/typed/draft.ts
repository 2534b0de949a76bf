import type { ChecksDraft } from "@firstread/contracts";
import type { Survey } from "../changes/survey.js";
import type { Check } from "../check/checker.js";
import { checksOf, opensSection } from "../check/checks-of.js";
import { loadRules } from "../find/load-rules.js";
import type { Rule } from "../rule.js";
import { expandBraces } from "../scope.js";
import { attachChecks } from "./attach.js";
import { exampleProblems } from "./examples.js";
import { KIND_NAMES } from "./kinds/table.js";
import { loadChecks } from "./load-checks.js";
import { quoteFinder } from "./quotes.js";
import { readRepositoryFile } from "./repository-file.js";
import { CHECK_FILE, type CheckBody, type CheckEntry, type Example, listOf } from "./spec.js";

const LONGEST_QUOTE = 200;
const RULE_FOLDER_FILE =
  /(?:^|\/)(?:(?:AGENTS|CLAUDE|GEMINI)[\w.]*\.md|\.cursorrules|\.(?:claude|cursor|agents?)\/rules\/.*)$/;
const EXTENSIONS: Record<string, string> = {
  javascript: "{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}",
  ...{ python: "py", rust: "rs", kotlin: "kt", csharp: "cs", ruby: "rb", c: "{c,h,cc,cpp,hpp}" },
};
const TEST_FILES = ["test/", "tests/", "spec/", "__tests__/", "*.test.*", "*.spec.*", "*_test.*", "test_*"];
/** Code that has the constructs which rules name in words. */
const SAMPLES = [
  ...[
    "let a: any;",
    "var a = 1;",
    "class A {}",
    "enum A { B }",
    "export default a;",
    "debugger;",
    "eval(a);",
  ],
  ...[
    "console.log(a);",
    "a!.b();",
    "const a = b as C;",
    "import * as a from './a';",
    "try { a(); } catch {}",
  ],
];

/** The extension that most of the repository's source has. */
function commonExtension({ files }: Survey): string {
  const counts = new Map<string, number>();
  for (const { path, role } of files) {
    const extension = role === "source" && /\.(tsx?|jsx?|py|rb|go|rs|php|java|kt|cs)$/.exec(path)?.[1];
    if (extension) counts.set(extension, (counts.get(extension) ?? 0) + 1);
  }
  return [...counts].sort((first, second) => second[1] - first[1])[0]?.[0] ?? "ts";
}

const pathLike = (glob: string): string =>
  (expandBraces(glob)[0] ?? glob)
    .replace(/^\.?\//, "")
    .replace(/\*\*\//g, "")
    .replace(/\*+|<[^>]*>/g, "example");

/** Sets of examples to try, since what a code span looks like in use depends on the language. */
function candidates(body: CheckBody, files: string[], extension: string): CheckEntry["examples"][] {
  if (body.neverRun) return [{ breach: listOf(body.neverRun), fine: ["git status"] }];
  if (body.protect) {
    const paths =
      typeof body.protect === "object" && "paths" in body.protect ? body.protect.paths : body.protect;
    return [
      {
        breach: listOf(paths).map((glob) => pathLike(glob).replace(/\/$/, "/example.txt")),
        fine: ["notes/other.txt"],
      },
    ];
  }
  const place = pathLike(files[0] ?? "src/");
  const paths = /\.\w+$/.test(place)
    ? [place]
    : [extension, "ts", "py"].map((each) => `${place.replace(/\/?$/, "/")}example.${each}`);
  const [first] = [...listOf(body.forbidImport).map((code) => ({ code })), ...listOf(body.forbid)];
  const span = first && "code" in first ? `${first.code}`.replace(/\.\.\.|…/g, "a") : undefined;
  const uses =
    span === undefined
      ? SAMPLES
      : body.forbidImport
        ? [`import a from "${span}";`, `import ${span}`, `import "${span}"`, `require "${span}"`]
        : [span, `${span}(a)`, `a${span}`, `import a from "${span}";`, ...SAMPLES];
  return paths.flatMap((path) =>
    uses.map((code): { breach: Example[]; fine: Example[] } => ({
      breach: [{ path, code }],
      fine: [{ path, code: `${/\.(?:py|rb)$/.test(path) ? "#" : "//"} Not ${code.replace(/^\W+/, "")}` }],
    })),
  );
}

/** A plain form as an entry whose examples pass; undefined if it has a condition, or none do. */
async function entryFor(
  { typed, limits }: Check,
  head: Pick<CheckEntry, "id" | "rule">,
  extension: string,
): Promise<CheckEntry | undefined> {
  const kind = KIND_NAMES.find((name) => typed?.[name]);
  const isConfined = limits.hints.length > 0 || !limits.isSureFor("");
  if (!typed || !kind || limits.isHedged || isConfined) return undefined;
  const languages = limits.languages.map((family) => `*.${EXTENSIONS[family] ?? family}`);
  const files =
    [limits.paths, limits.role === "test" ? TEST_FILES : [], languages].find((each) => each.length > 0) ?? [];
  const except = [...limits.exceptPaths, ...(limits.role === "source" ? TEST_FILES : [])];
  const scope = { ...(files.length > 0 && { files }), ...(except.length > 0 && { except }) };
  for (const examples of candidates(typed, files, extension)) {
    const entry = { ...head, ...scope, ...typed, examples };
    if ((await exampleProblems(entry, kind).catch(() => ["invalid"])).length === 0) return entry;
  }
  return undefined;
}

function idFor({ typed }: Check, taken: Set<string>): string {
  const [[kind, demand] = []] = Object.entries(typed ?? {});
  const words = JSON.stringify(demand).replace(/"(?:code|construct|paths|allow)":|"(?:add|generate)"/g, "");
  const stem = [
    kind === "protect" ? "protect" : "no",
    ...(words.toLowerCase().match(/[a-z\d]+/g) ?? []).slice(0, 4),
  ]
    .join("-")
    .slice(0, 70);
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  return id;
}

/** Proposes checks for the plain forms among the rules that have none, and lists the rules that are left. */
export async function draftChecks(root: string, inventory: Survey): Promise<ChecksDraft> {
  const paths = inventory.files.map(({ path }) => path).filter((path) => RULE_FOLDER_FILE.test(path));
  const [found, set] = await Promise.all([loadRules(root, { paths, userFiles: false }), loadChecks(root)]);
  const rules = found.rules.filter(({ path }) => !path.startsWith("../"));
  const findQuote = quoteFinder((path) => readRepositoryFile(root, path));
  const quoteOf = ({ path, text }: Rule): string | undefined => {
    const [statement = ""] = text.split("\n");
    const shorter = [LONGEST_QUOTE, 80, 40].map((most) =>
      statement.length > most ? statement.slice(0, most).replace(/\s\S*$/, "") : statement,
    );
    return shorter.find((quote) => findQuote(path, quote));
  };
  const taken = new Set([...set.checks.map(({ entry }) => entry.id), ...set.refused.map(({ id }) => id)]);
  const extension = commonExtension(inventory);
  const entries: CheckEntry[] = [];
  const left: ChecksDraft["left"] = [];
  for (const [at, [rule, written]] of attachChecks(rules, set.checks).entries()) {
    if (written.length > 0) continue;
    const { checks, isWhole, isDemand } = checksOf(rule, opensSection(rules, at));
    const quote = isDemand ? quoteOf(rule) : undefined;
    const own: CheckEntry[] = [];
    for (const { check } of quote && isWhole ? checks : []) {
      const entry =
        check.typed &&
        (await entryFor(
          check,
          { id: idFor(check, taken), rule: { file: rule.path, quote: `${quote}` } },
          extension,
        ));
      if (entry) {
        own.push(entry);
        taken.add(entry.id);
      }
    }
    if (own.length > 0) entries.push(...own);
    else if (isDemand) left.push({ path: rule.path, line: rule.line, text: rule.text });
  }
  const items = (await import("./parse-check-file.js")).formatEntries(entries);
  // `checks draft > FILE` has made the file before it is read.
  const isBlank = readRepositoryFile(root, CHECK_FILE)?.trim() === "";
  const hasFile = set.file !== undefined && !isBlank;
  return {
    schemaVersion: 1,
    yaml: hasFile ? items : `version: 1\nchecks:\n${items}`,
    hasFile,
    proposed: entries.length,
    left,
    diagnostics: [...found.diagnostics, ...(isBlank ? [] : set.diagnostics)],
  };
}
