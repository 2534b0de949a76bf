import type { Ecosystem } from "../ecosystem.js";
import { pathArgument } from "../paths.js";
import type { Project } from "../project.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

function findPackage(project: Project, path: string): { cwd: string; tool: string } | undefined {
  const cwd = project.nearest(path, "pubspec.yaml");
  if (cwd === undefined) return undefined;
  return { cwd, tool: /\bsdk: *["']?flutter\b/.test(project.read(cwd, "pubspec.yaml")) ? "flutter" : "dart" };
}

/** `dart test` and `flutter test`. */
export const dart: Ecosystem = {
  files: /\.(?:dart|arb)$|(?:^|\/)pubspec\.yaml$/,

  runner(project, test) {
    const found = test.endsWith("_test.dart") ? findPackage(project, test) : undefined;
    if (!found) return undefined;
    const { cwd, tool } = found;
    return {
      cwd,
      // Flutter refuses to run tests for a device together with others.
      group: `${tool} ${test.includes("integration_test/")}`,
      runFiles: (tests) =>
        commandLine(
          tool,
          "test",
          tests.map((path) => pathArgument(cwd, path)),
        ),
      runCases(cases) {
        const names = cases.map(({ suites, name }) => [...suites, name].join(" "));
        if (names.some((name) => name.includes("$"))) return undefined;
        return commandLine(
          tool,
          "test",
          pathArgument(cwd, test),
          "--name",
          `${anyOf(names.map(escapeRegex))}$`,
        );
      },
    };
  },

  allTests(project, path) {
    const found = findPackage(project, path);
    return found && { command: `${found.tool} test`, cwd: found.cwd };
  },

  checks(project, path) {
    const found = findPackage(project, path);
    return found ? [{ kind: "type check", command: `${found.tool} analyze`, cwd: found.cwd }] : [];
  },
};
