import type { Ecosystem } from "../ecosystem.js";
import { pathArgument, relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine } from "../shell.js";
import { classOf, isAbstract, testClasses } from "../test-classes.js";

const BUILD_FILES = ["build.gradle", "build.gradle.kts"];
const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];

function taskName(script: string, sourceSet: string): string {
  if (/^android *\{/m.test(script) && sourceSet === "test") return "testDebugUnitTest";
  if (sourceSet === "commonTest") return "jvmTest";
  return sourceSet.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function findTask(project: Project, path: string): { cwd: string; words: string[] } | undefined {
  const scripted = project.nearest(path, ...BUILD_FILES, ...SETTINGS_FILES);
  if (scripted === undefined) return undefined;
  const cwd = project.nearest(path, ...SETTINGS_FILES) ?? scripted;
  const settings = SETTINGS_FILES.map((file) => project.read(cwd, file)).join("\n");
  const projectPath = (folder: string): string => relativeTo(cwd, folder).replaceAll("/", ":");
  const isIncluded = (folder: string): boolean =>
    (settings.match(/(?<=["']:?)[\w.][\w.:-]*(?=["'])/g) ?? ([] as string[])).includes(projectPath(folder));
  // A module needs no build script of its own when the root configures it.
  const [, holder = ".", sourceSet = "test"] = /^(?:(.*?)\/)?src\/(?:([\w-]*[tT]est)\/)?/.exec(path) ?? [];
  const module = isIncluded(holder) ? holder : scripted;
  const task = taskName(BUILD_FILES.map((file) => project.read(module, file)).join("\n"), sourceSet);
  const program = project.has(cwd, "gradlew") ? "./gradlew" : "gradle";
  if (module === cwd) return { cwd, words: [program, settings.includes("include") ? `:${task}` : task] };
  // Settings can name a project anything, but its folder always selects it.
  const selector = isIncluded(module)
    ? [`:${projectPath(module)}:${task}`]
    : ["-p", pathArgument(cwd, module), task];
  return { cwd, words: [program, ...selector] };
}

/** Gradle, with the test task of the file's module and source set. */
export const gradle: Ecosystem = {
  files: /\.(?:java|kts?|scala|groovy|gradle)$/,

  runner(project, test) {
    // Android's device tests take no `--tests`.
    const task =
      /\.(?:kts|gradle)$|\/androidTest\//.test(test) || isAbstract(project, test)
        ? undefined
        : findTask(project, test);
    if (!task) return undefined;
    const run = (filters: string[]): string =>
      commandLine(
        task.words,
        filters.flatMap((filter) => ["--tests", filter]),
      );
    return {
      cwd: task.cwd,
      group: task.words.join(" "),
      runFiles: (tests) => run(tests.flatMap((path) => testClasses(project, path))),
      runCases: (cases) => run(cases.map((entry) => `${classOf(project, test, entry, "$")}.${entry.name}`)),
    };
  },

  allTests(project, path) {
    const task = findTask(project, path);
    return task && { command: commandLine(task.words), cwd: task.cwd };
  },
};
