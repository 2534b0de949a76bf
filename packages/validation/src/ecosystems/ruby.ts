import type { Ecosystem, Runner } from "../ecosystem.js";
import { pathArgument } from "../paths.js";
import type { Project } from "../project.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

function findBundle(project: Project, path: string): { cwd: string; exec: string[] } {
  const bundle = project.nearest(path, "Gemfile");
  const cwd = project.nearest(path, "Gemfile", ".rspec", "Rakefile") ?? ".";
  return { cwd, exec: bundle === undefined ? [] : ["bundle", "exec"] };
}

/** RSpec and Rails select a case by its line, which works whatever its title. */
function lineRunner(cwd: string, words: string[], test: string): Runner {
  return {
    cwd,
    group: words.join(" "),
    runFiles: (tests) =>
      commandLine(
        words,
        tests.map((path) => pathArgument(cwd, path)),
      ),
    runCases: (cases) =>
      commandLine(words, [pathArgument(cwd, test), ...cases.map(({ startLine }) => startLine)].join(":")),
  };
}

/** Minitest runs one file at a time, and derives a method's name from a title, with spaces or underscores. */
function minitestRunner(cwd: string, exec: string[], test: string): Runner {
  const words = [
    ...exec,
    "ruby",
    "-Ilib",
    /(?:^|\/)spec\//.test(test) ? "-Ispec" : "-Itest",
    pathArgument(cwd, test),
  ];
  return {
    cwd,
    group: test,
    runFiles: () => commandLine(words),
    runCases(cases) {
      if (cases.some(({ name }) => name === "" || name.includes("#{"))) return undefined;
      // A dot stands for a space or an underscore, and keeps the command readable.
      const names = cases.map(({ name }) =>
        escapeRegex(name).replace(/ +/g, (gap) => (gap === " " ? "." : "[ _]+")),
      );
      const prefix = cases.every(({ name }) => /^test_\w+$/.test(name)) ? "" : "(test_(\\d+_)?)?";
      return commandLine(words, "-n", `/^${prefix}${anyOf(names)}$/`);
    },
  };
}

/** RSpec, Rails and Minitest. */
export const ruby: Ecosystem = {
  files: /\.(?:rb|erb|rake|gemspec)$|(?:^|\/)Gemfile$/,

  runner(project, test) {
    if (!/(?:_spec|_test|(?:^|\/)(?:test|spec)_(?!helper)[^/]*)\.rb$/.test(test)) return undefined;
    const { cwd, exec } = findBundle(project, test);
    const usesMinitest =
      !project.has(cwd, ".rspec") &&
      /minitest\/(?:autorun|spec)/.test(project.read(test) + project.read(cwd, "spec/spec_helper.rb"));
    if (test.endsWith("_spec.rb") && !usesMinitest) return lineRunner(cwd, [...exec, "rspec"], test);
    return project.has(cwd, "bin/rails")
      ? lineRunner(cwd, ["bin/rails", "test"], test)
      : minitestRunner(cwd, exec, test);
  },

  allTests(project, path) {
    const { cwd, exec } = findBundle(project, path);
    if (project.has(cwd, ".rspec") || project.read(cwd, "spec/spec_helper.rb").includes("RSpec"))
      return { command: commandLine(exec, "rspec"), cwd };
    if (project.has(cwd, "bin/rails")) return { command: "bin/rails test", cwd };
    return /TestTask|task :test\b/.test(project.read(cwd, "Rakefile"))
      ? { command: commandLine(exec, "rake", "test"), cwd }
      : undefined;
  },

  checks(project, path) {
    const { cwd, exec } = findBundle(project, path);
    if (!project.has(cwd, ".rubocop.yml") || path.endsWith(".erb")) return [];
    return [{ kind: "lint", command: commandLine(exec, "rubocop", pathArgument(cwd, path)), cwd }];
  },
};
