import type { Ecosystem } from "../ecosystem.js";
import { pathArgument } from "../paths.js";
import { commandLine } from "../shell.js";

/** `mix test`, which selects a case by its line. */
export const mix: Ecosystem = {
  files: /\.(?:exs?|[hl]?eex)$/,

  runner(project, test) {
    const cwd = project.nearest(test, "mix.exs");
    if (cwd === undefined || !test.endsWith("_test.exs")) return undefined;
    return {
      cwd,
      group: "mix",
      runFiles: (tests) =>
        commandLine(
          "mix",
          "test",
          tests.map((path) => pathArgument(cwd, path)),
        ),
      runCases: (cases) =>
        commandLine(
          "mix",
          "test",
          [pathArgument(cwd, test), ...cases.map(({ startLine }) => startLine)].join(":"),
        ),
    };
  },

  allTests(project, path) {
    const cwd = project.nearest(path, "mix.exs");
    return cwd === undefined ? undefined : { command: "mix test", cwd };
  },
};
