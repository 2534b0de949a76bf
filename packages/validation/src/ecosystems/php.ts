import type { Ecosystem } from "../ecosystem.js";
import { fieldsOf, stringsOf } from "../fields.js";
import { pathArgument } from "../paths.js";
import type { Project } from "../project.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

const PHPUNIT_FILES = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"];

function findSetup(project: Project, path: string): { cwd: string; program: string; isDeclared: boolean } {
  // The parts of a monorepo have manifests of their own, but the programs are installed at its top.
  const cwd =
    project.nearest(path, "composer.lock") ?? project.nearest(path, "composer.json", ...PHPUNIT_FILES) ?? ".";
  const manifest = project.read(cwd, "composer.json");
  const name = manifest.includes('"pestphp/pest"') ? "pest" : "phpunit";
  const [binDir = ""] = stringsOf(fieldsOf(project.manifest(cwd, "composer.json").config)["bin-dir"]);
  const folder = /^(\w[\w./-]*?)\/?$/.exec(binDir)?.[1] ?? "vendor/bin";
  return {
    cwd,
    program: manifest === "" ? name : `${folder}/${name}`,
    isDeclared: /phpunit|pestphp/.test(manifest) || PHPUNIT_FILES.some((file) => project.has(cwd, file)),
  };
}

/** PHPUnit, and Pest, which is built on it. */
export const php: Ecosystem = {
  files: /\.php$|(?:^|\/)composer\.json$/,

  runner(project, test) {
    if (!/Test\.php$/.test(test)) return undefined;
    const { cwd, program } = findSetup(project, test);
    const file = pathArgument(cwd, test);
    return {
      cwd,
      // Before version 10, PHPUnit ignores every path after the first.
      group: test,
      runFiles: () => commandLine(program, file),
      runCases(cases) {
        if (!cases.every(({ name, suites }) => suites.length > 0 && /^\w+$/.test(name))) return undefined;
        return commandLine(
          program,
          "--filter",
          `/::${anyOf(cases.map(({ name }) => escapeRegex(name)))}\\b/`,
          file,
        );
      },
    };
  },

  allTests(project, path) {
    const { cwd, program, isDeclared } = findSetup(project, path);
    return isDeclared ? { command: commandLine(program), cwd } : undefined;
  },

  checks(project, path) {
    const { cwd } = findSetup(project, path);
    const isDeclared = ["phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon"].some((file) =>
      project.has(cwd, file),
    );
    if (!isDeclared || !path.endsWith(".php") || !project.read(cwd, "composer.json").includes("stan"))
      return [];
    return [
      {
        kind: "type check",
        command: commandLine("vendor/bin/phpstan", "analyse", pathArgument(cwd, path)),
        cwd,
      },
    ];
  },
};
