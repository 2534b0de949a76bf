import { posix } from "node:path";
import type { TestCase } from "@firstread/contracts";
import type { Ecosystem } from "../ecosystem.js";
import { relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

/** Constraints that the toolchain sets by itself. */
const BUILT_IN_TAG =
  /^(?:go1\.\d+|cgo|gc|gccgo|race|ignore|unix|linux|darwin|windows|\w+bsd|solaris|aix|plan9|android|ios|js|wasm|wasip1|amd64|arm|arm64|386)$/;

function packageOf(cwd: string, path: string): string {
  const folder = relativeTo(cwd, posix.dirname(path));
  return folder === "." ? folder : `./${folder}`;
}

function tagFlags(source: string): string[] {
  const constraint = /^\/\/go:build (.+)/m.exec(source)?.[1]?.replace(/!\([^()]*\)/g, "") ?? "";
  const tags = (constraint.match(/!?[\w.]+/g) ?? []).filter(
    (tag) => !tag.startsWith("!") && !BUILT_IN_TAG.test(tag),
  );
  return tags.length > 0 ? ["-tags", tags.join(",")] : [];
}

/** `-run` takes one pattern for each level of subtests, separated by slashes. */
function runPattern(project: Project, test: string, cases: readonly TestCase[]): string | undefined {
  const level = (names: readonly string[]): string =>
    `^${anyOf(names.map((name) => escapeRegex(name.replaceAll(" ", "_"))))}$`;
  const functions = (project.facts(test)?.testCases ?? [])
    .filter(({ suites }) => suites.length === 0)
    .map(({ name }) => name);
  const chains = cases
    .map(({ suites, name }) => [...suites, name])
    .filter(([top]) => !top?.startsWith("Benchmark"));
  const tops = chains.map(([top = ""]) => top);
  const [only] = chains;
  if (!only) return undefined;
  if (tops.every((top) => functions.includes(top))) {
    const isPlainChain = chains.length === 1 && only.every((name) => /^[ -.0-[\]-~]+$/.test(name));
    return isPlainChain ? only.map((name) => level([name])).join("/") : level(tops);
  }
  // A method of a testify suite is a subtest of whichever function starts the suite.
  if (functions.length === 0 || tops.some((top) => functions.includes(top))) return undefined;
  return `${level(functions)}/${level(chains.map(([, method = ""]) => method))}`;
}

/** `go test`, whose unit is the package. */
export const go: Ecosystem = {
  files: /\.go$|(?:^|\/)go\.mod$/,

  runner(project, test) {
    if (!test.endsWith("_test.go")) return undefined;
    const cwd = project.nearest(test, "go.mod") ?? ".";
    const words = ["go", "test", ...tagFlags(project.read(test))];
    return {
      cwd,
      group: words.join(" "),
      runFiles: (tests) => commandLine(words, [...new Set(tests.map((path) => packageOf(cwd, path)))]),
      runCases(cases) {
        const pattern = runPattern(project, test, cases);
        return pattern && commandLine(words, packageOf(cwd, test), "-run", pattern);
      },
    };
  },

  allTests(project, path) {
    const cwd = project.nearest(path, "go.mod");
    if (cwd === undefined) return undefined;
    const folder = posix.dirname(path);
    const isTested =
      path.endsWith(".go") &&
      project.files.some((file) => file.path.endsWith("_test.go") && posix.dirname(file.path) === folder);
    return { command: commandLine("go", "test", isTested ? packageOf(cwd, path) : "./..."), cwd };
  },

  checks(project, path) {
    const cwd = project.nearest(path, "go.mod") ?? ".";
    if (project.nearest(path, ".golangci.yml", ".golangci.yaml", ".golangci.toml") === undefined) return [];
    return [{ kind: "lint", command: commandLine("golangci-lint", "run", packageOf(cwd, path)), cwd }];
  },
};
