import type { Ecosystem, Invocation } from "../ecosystem.js";
import { foldersAbove, stem } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine, escapeRegex } from "../shell.js";

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

/** The nearest Makefile that has a rule for one of the targets. */
function findRule(project: Project, path: string, targets: readonly string[]): Invocation | undefined {
  for (const cwd of foldersAbove(path)) {
    const rules = MAKEFILES.map((name) => project.read(cwd, name)).find(Boolean) ?? "";
    const target = targets.find((name) =>
      new RegExp(`^(?:[\\w-]+ )*${escapeRegex(name)}(?: [\\w-]+)* *:(?!=)`, "m").test(rules),
    );
    if (target !== undefined) return { command: commandLine("make", target), cwd };
  }
  return undefined;
}

/** Make: a `test-NAME` rule for a test file, or else the general `test` or `check`. */
export const make: Ecosystem = {
  files: /./,

  runner(project, test) {
    // A rule with the file's own name only builds it, so that one is not offered.
    const name = stem(test);
    const subjects = [name.replace(/^test[_-]|[_-]?[Tt]ests?$/, ""), name];
    const rules = [...subjects.flatMap((each) => [`test-${each}`, `check-${each}`]), `run-${name}`].filter(
      (rule) => rule !== name,
    );
    const found = /^[\w-]+$/.test(name) ? findRule(project, test, rules) : undefined;
    return found && { cwd: found.cwd, group: found.command, runFiles: () => found.command };
  },

  allTests: (project, path) => findRule(project, path, ["test", "check", "tests"]),
};
