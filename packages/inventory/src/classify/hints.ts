// What a file's first bytes settle where its path leaves a doubt.

/** Interpreters that `#!` may name. */
const INTERPRETERS: [RegExp, string][] = [
  [/^(?:python|pypy|uv)/, "python"],
  [/^(?:node|bun|deno|zx)/, "javascript"],
  [/^(?:tsx|ts-node)$/, "typescript"],
  [/^(?:ba|z|k|da|a)?sh$|^bats$/, "shell"],
  [/^ruby/, "ruby"],
  [/^php/, "php"],
  [/^lua/, "lua"],
  [/^elixir$/, "elixir"],
  [/^perl/, "perl"],
];
const SHEBANG = /^#! ?\S*\/(?:env +(?:-\S+ +|\w+=\S* +)*)?([\w.-]+)(?=\s|$)/;

/** Here `vendor` is beside assets, which is where libraries are copied to. */
const BESIDE_ASSETS =
  /(?:^|\/)(?:assets|static|public|www|js|javascripts?|css|styles?|stylesheets|scripts|resources|docs?)\//;
const INNER_VENDOR =
  /^((?:[^/]+\/)*?([\w-]+)\/vendor\/)((?:[\w-]+\/){0,2})[^/]+\.(?:py|rb|go|[jt]sx?|php|ex|rs|dart|cs|html)$/;

/** Runners collect such files by these names, but only for the tests in them. */
const TEST_BY_NAME_ALONE =
  /(?:^|\/)(?:test_\w+\.(?:py|rb)|\w+_tests?\.(?:py|rb|[jt]sx?)|\w+[a-z\d]Tests?\.(?:java|kt|cs|php|swift|scala))$/;
const IN_TEST_FOLDER = /(?:test|spec|e2e)[^/]*\//i;
const TEST_SIGN =
  /\b(?:def|function|func|fun|void) +[tT]est|\b(?:describe|it|test|expect)[ (]|assert|unittest|pytest|Test(?:Case|Base|Suite|Fixture|Method)|[@[]\w*(?:Test|Fact|Theory)|\bclass Test|(?:extends |[(:<] ?)\w*Tests?\b|junit|\btest_helper/;
const DEFINITION = /\b(?:def|class|function|func|fun|const|struct) +\w/;

/** A language, for a file with no known extension, or one of these two. */
export type Hint = "uses_project" | "holds_no_tests" | (string & {});

/** The `vendor` folder of a file that may be the project's own code about vendors. */
export function doubtfulVendorFolder(path: string): string | undefined {
  const folder = path.includes("/vendor/") ? INNER_VENDOR.exec(path)?.[1] : undefined;
  return folder === undefined || BESIDE_ASSETS.test(folder) ? undefined : folder;
}

/** A copied library knows nothing of the project that it was copied into. */
function usesProject(path: string, text: string): boolean {
  const [, , parent = "", below = ""] = INNER_VENDOR.exec(path) ?? [];
  const depth = below.split("/").length;
  const absolute = `^\\s*(?:from|import|use|using|alias|")[^\\n]*?\\b${parent}[./\\\\](?!vendor)\\w`;
  const relative = `\\bfrom \\.{${depth + 1},}(?!vendor)\\w|(?:from |require\\(|require_relative )["'](?:(?:\\.\\./){${depth},}|[@~]/)\\w`;
  return new RegExp(`${absolute}|${relative}`, "im").test(text);
}

/** What a text file's content adds to its path. `language` is the one that its name shows. */
export function hintOf(path: string, language: string, bytes: Buffer): Hint | undefined {
  if (language === "text") {
    const head = bytes.toString("latin1", 0, 200).replace(/^\xef\xbb\xbf/, "");
    if (head.startsWith("<?php")) return /\.(?:txt|stub|dist|phpt)$/.test(path) ? undefined : "php";
    const interpreter = SHEBANG.exec(head)?.[1] ?? "";
    return INTERPRETERS.find(([name]) => name.test(interpreter))?.[1];
  }
  if (doubtfulVendorFolder(path))
    return usesProject(path, bytes.toString("latin1")) ? "uses_project" : undefined;
  if (!TEST_BY_NAME_ALONE.test(path) || IN_TEST_FOLDER.test(path)) return undefined;
  const text = bytes.toString("latin1");
  return DEFINITION.test(text) && !TEST_SIGN.test(text) ? "holds_no_tests" : undefined;
}

/** The language that a hint names, if it names one. */
export function hintedLanguage(hint: Hint | undefined): string | undefined {
  return hint === "uses_project" || hint === "holds_no_tests" ? undefined : hint;
}
