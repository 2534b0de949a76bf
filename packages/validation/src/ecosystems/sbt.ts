import type { Ecosystem } from "../ecosystem.js";
import { foldersAbove, stem } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine } from "../shell.js";

/** A subproject may have a `build.sbt` too, but only the outermost can be run. */
const rootOf = (project: Project, path: string): string | undefined =>
  foldersAbove(path).findLast((folder) => project.has(folder, "build.sbt"));

/** sbt. How a single case is selected depends on the test library, so whole suites are run. */
export const sbt: Ecosystem = {
  files: /\.(?:scala|java|sbt)$/,

  runner(project, test) {
    const cwd = rootOf(project, test);
    if (cwd === undefined) return undefined;
    const suitesIn = (path: string): string[] => {
      const { namespace, testCases = [] } = project.facts(path) ?? {};
      const names =
        testCases.length > 0 ? testCases.map(({ suites }) => suites[0] ?? stem(path)) : [stem(path)];
      return names.map((name) => (namespace ? `${namespace}.${name}` : name));
    };
    return {
      cwd,
      group: "sbt",
      runFiles: (tests) => commandLine("sbt", ["testOnly", ...new Set(tests.flatMap(suitesIn))].join(" ")),
    };
  },

  allTests(project, path) {
    const cwd = rootOf(project, path);
    return cwd === undefined ? undefined : { command: "sbt test", cwd };
  },
};
