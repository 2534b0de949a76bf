import type { TestCase } from "@firstread/contracts";
import type { Ecosystem } from "../ecosystem.js";
import { foldersAbove, stem } from "../paths.js";
import type { Project } from "../project.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

const LIST_FILE = "CMakeLists.txt";

/** The outermost CMake project above a file, if it has tests. */
function findRoot(project: Project, path: string): string | undefined {
  const root = foldersAbove(path).findLast((folder) => project.has(folder, LIST_FILE));
  return root !== undefined && /enable_testing|include ?\( ?CTest/i.test(project.read(root, LIST_FILE))
    ? root
    : undefined;
}

/** CTest builds nothing, so the command has to. */
function buildAndTest(targets: readonly string[], pattern?: string): string {
  const build = commandLine("cmake", "--build", "build", targets.length > 0 ? ["--target", ...targets] : []);
  const test = commandLine(
    "ctest",
    "--test-dir",
    "build",
    "--output-on-failure",
    // By default, a pattern that matches nothing passes.
    "--no-tests=error",
    pattern === undefined ? [] : ["-R", pattern],
  );
  return `cmake -B build && ${build} && ${test}`;
}

/** Matches tests that GoogleTest's discovery registered, parameterised ones included. */
function discoveredPattern(cases: readonly TestCase[]): string {
  return `(^|/)${anyOf(cases.map(({ suites, name }) => `${escapeRegex(suites.join("."))}[./0-9]+${escapeRegex(name)}`))}($|[/<])`;
}

/** CMake with CTest. */
export const cmake: Ecosystem = {
  files: /\.(?:[ch]|cc|hh|[ch]pp|[ch]xx|cu|cmake)$|(?:^|\/)CMakeLists\.txt$/,

  runner(project, test) {
    const cwd = /\.(?:c|cc|cpp|cxx|cu)$/.test(test) ? findRoot(project, test) : undefined;
    if (cwd === undefined) return undefined;
    const lists = project.read(project.nearest(test, LIST_FILE) ?? cwd, LIST_FILE);
    const name = escapeRegex(stem(test));
    const own = project.facts(test)?.testCases ?? [];
    if (/gtest_(?:discover|add)_tests/.test(lists) && own.length > 0) {
      const suites = (path: string): string[] =>
        (project.facts(path)?.testCases ?? []).map((entry) => escapeRegex(entry.suites.join(".")));
      return {
        cwd,
        group: "discovered",
        runFiles: (tests) => buildAndTest([], `(^|/)${anyOf(tests.flatMap(suites))}[./]`),
        runCases: (cases) => buildAndTest([], discoveredPattern(cases)),
      };
    }
    // Either `add_test` itself or a project's wrapper around it, called with the file's name.
    if (
      stem(test).startsWith("-") ||
      !new RegExp(`test\\w* ?\\(\\s*(?:NAME\\s+)?${name}[\\s)]`, "i").test(lists)
    )
      return undefined;
    const isTarget = new RegExp(`^\\s*(?!add_test\\b)add_\\w+ ?\\(\\s*${name}[\\s)]`, "im").test(lists);
    return {
      cwd,
      group: isTarget ? "target" : "registered",
      runFiles: (tests) =>
        buildAndTest(
          isTarget ? tests.map(stem) : [],
          `^${anyOf(tests.map((path) => escapeRegex(stem(path))))}$`,
        ),
    };
  },

  allTests(project, path) {
    const cwd = findRoot(project, path);
    return cwd === undefined ? undefined : { command: buildAndTest([]), cwd };
  },
};
