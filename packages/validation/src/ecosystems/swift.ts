import { posix } from "node:path";
import type { TestCase } from "@firstread/contracts";
import type { Ecosystem } from "../ecosystem.js";
import { foldersAbove, relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

/** The nearest Swift package or Xcode project, and the words that test it. */
function findProject(project: Project, path: string): { cwd: string; words: string[] } | undefined {
  for (const cwd of foldersAbove(path)) {
    if (project.has(cwd, "Package.swift")) return { cwd, words: ["swift", "test"] };
    const inside = project.files.flatMap(({ path: other }) =>
      other.includes(".xcodeproj/") && posix.dirname(other.replace(/\.xcodeproj\/.*/, "")) === cwd
        ? other
        : [],
    );
    const name = posix.basename(inside[0]?.replace(/\.xcodeproj\/.*/, "") ?? "");
    if (!name) continue;
    const schemes = inside
      .filter((other) => other.endsWith(".xcscheme"))
      .map((other) => posix.parse(other).name);
    const scheme = schemes.includes(name) ? name : (schemes[0] ?? name);
    return { cwd, words: ["xcodebuild", "test", "-scheme", scheme] };
  }
  return undefined;
}

/** Swift Package Manager and Xcode. A test target is taken to be named after its folder. */
export const swift: Ecosystem = {
  files: /\.(?:swift|mm?)$/,

  runner(project, test) {
    const casesIn = (path: string): TestCase[] => project.facts(path)?.testCases ?? [];
    const found = casesIn(test).length > 0 ? findProject(project, test) : undefined;
    if (!found) return undefined;
    const { cwd, words } = found;
    const target = relativeTo(cwd, test).split("/")[0] ?? "";
    const select = (names: readonly string[]): string =>
      words[0] === "swift"
        ? commandLine(words, "--filter", `\\.${anyOf(names.map(escapeRegex))}\\b`)
        : commandLine(
            words,
            [...new Set(names)].map((name) => `-only-testing:${target}/${name}`),
          );
    return {
      cwd,
      group: `${words.join(" ")} ${target}`,
      runFiles: (tests) => select(tests.flatMap(casesIn).map(({ suites, name }) => suites[0] ?? name)),
      // Xcode spells a case of Swift Testing with its parameters, and passes when a name matches nothing.
      runCases: (cases) =>
        words[0] !== "swift" && project.read(test).includes("import Testing")
          ? undefined
          : select(cases.map(({ suites, name }) => [...suites, name].join("/"))),
    };
  },

  allTests(project, path) {
    const found = findProject(project, path);
    return found && { command: commandLine(found.words), cwd: found.cwd };
  },
};
