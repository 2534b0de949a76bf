import { posix } from "node:path";
import type { Ecosystem } from "../ecosystem.js";
import { foldersAbove, pathArgument } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine } from "../shell.js";
import { classOf, isAbstract, testClasses } from "../test-classes.js";

/** The nearest file above a path whose name matches, since projects and solutions can have any name. */
function nearestMatch(project: Project, path: string, name: RegExp): string | undefined {
  const matches = project.files.filter((file) => name.test(file.path)).map((file) => file.path);
  return foldersAbove(path).flatMap((folder) =>
    matches.filter((match) => posix.dirname(match) === folder),
  )[0];
}

function invocation(manifest: string): { cwd: string; words: string[] } {
  const cwd = posix.dirname(manifest);
  return { cwd, words: ["dotnet", "test", pathArgument(cwd, manifest)] };
}

/** `dotnet test`, for xUnit, NUnit and MSTest. */
export const dotnet: Ecosystem = {
  files: /\.(?:cs|fs|vb|csproj|fsproj|vbproj|slnx?)$/,

  runner(project, test) {
    const manifest = isAbstract(project, test)
      ? undefined
      : nearestMatch(project, test, /\.(?:cs|fs|vb)proj$/);
    if (manifest === undefined) return undefined;
    const { cwd, words } = invocation(manifest);
    // "Contains", because NUnit appends a case's arguments to its name.
    const run = (names: string[]): string =>
      commandLine(
        words,
        "--filter",
        names.map((name) => `FullyQualifiedName~${name.replace(/[\\()&|=!~]/g, "\\$&")}`).join("|"),
      );
    return {
      cwd,
      group: manifest,
      runFiles: (tests) => run(tests.flatMap((path) => testClasses(project, path))),
      runCases: (cases) => run(cases.map((entry) => `${classOf(project, test, entry, "+")}.${entry.name}`)),
    };
  },

  allTests(project, path) {
    const manifest =
      nearestMatch(project, path, /\.slnx?$/) ?? nearestMatch(project, path, /Tests?\.(?:cs|fs|vb)proj$/);
    if (manifest === undefined) return undefined;
    const { cwd, words } = invocation(manifest);
    return { command: commandLine(words), cwd };
  },
};
