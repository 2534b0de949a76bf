import { posix } from "node:path";
import type { Ecosystem } from "../ecosystem.js";
import { foldersAbove, pathArgument, relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine } from "../shell.js";
import { classOf, isAbstract, testClasses } from "../test-classes.js";

interface Build {
  cwd: string;
  words: string[];
  isModule: boolean;
}

function findBuild(project: Project, path: string): Build | undefined {
  const module = project.nearest(path, "pom.xml", "build.gradle", "build.gradle.kts");
  if (module === undefined || !project.has(module, "pom.xml")) return undefined;
  let cwd = module;
  for (const folder of foldersAbove(module)) {
    if (project.read(folder, "pom.xml").includes(`<module>${relativeTo(folder, cwd)}</module>`)) cwd = folder;
  }
  const program = project.has(cwd, "mvnw") ? "./mvnw" : "mvn";
  const isModule = cwd !== module;
  // `-am` builds the sibling modules that this one needs, which may not be installed.
  return { cwd, isModule, words: [program, ...(isModule ? ["-pl", pathArgument(cwd, module), "-am"] : [])] };
}

/** Maven's Surefire, and Failsafe for classes named as integration tests. */
export const maven: Ecosystem = {
  files: /\.(?:java|kt|scala|groovy)$|(?:^|\/)pom\.xml$/,

  runner(project, test) {
    const build = test.endsWith(".xml") || isAbstract(project, test) ? undefined : findBuild(project, test);
    if (!build) return undefined;
    const usesFailsafe =
      /IT(?:Case)?\.\w+$/.test(posix.basename(test)) &&
      foldersAbove(test).some((folder) => project.read(folder, "pom.xml").includes("maven-failsafe-plugin"));
    const run = (selectors: string[]): string => {
      const list = selectors.join(",");
      const words = usesFailsafe
        ? ["verify", `-Dit.test=${list}`, "-Dtest=none", "-Dfailsafe.failIfNoSpecifiedTests=false"]
        : ["test", `-Dtest=${list}`];
      return commandLine(
        build.words,
        words,
        build.isModule || usesFailsafe ? ["-Dsurefire.failIfNoSpecifiedTests=false"] : [],
      );
    };
    return {
      cwd: build.cwd,
      group: [...build.words, usesFailsafe].join(" "),
      runFiles: (tests) => run(tests.flatMap((path) => testClasses(project, path))),
      runCases(cases) {
        if (!cases.every(({ name }) => /^[\w$]+$/.test(name))) return undefined;
        // JUnit 4 reports a parameterised test as `name[0]`.
        const suffix = project.read(test).includes("Parameterized.class") ? "[*]" : "";
        const methods = new Map<string, string[]>();
        for (const entry of cases) {
          const owner = classOf(project, test, entry, "$");
          methods.set(owner, [...(methods.get(owner) ?? []), entry.name + suffix]);
        }
        return run([...methods].map(([owner, names]) => `${owner}#${names.join("+")}`));
      },
    };
  },

  allTests(project, path) {
    const build = findBuild(project, path);
    return build && { command: commandLine(build.words, "test"), cwd: build.cwd };
  },
};
