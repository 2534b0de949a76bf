// Runners that take test files as arguments, and need little else.
import { posix } from "node:path";
import type { Ecosystem } from "../ecosystem.js";
import { pathArgument } from "../paths.js";
import { anyOf, commandLine, escapeRegex } from "../shell.js";

/** Lua's busted, whose filter is a Lua pattern for the titles joined by spaces. */
export const busted: Ecosystem = {
  files: /\.(?:lua|rockspec)$/,
  runner(project, test) {
    if (!/_spec\.lua$/.test(test)) return undefined;
    const cwd = project.nearest(test, ".busted") ?? ".";
    return {
      cwd,
      group: "busted",
      runFiles: (tests) =>
        commandLine(
          "busted",
          tests.map((path) => pathArgument(cwd, path)),
        ),
      runCases: (cases) =>
        commandLine(
          "busted",
          pathArgument(cwd, test),
          cases.map(({ name }) => `--filter=${name.replace(/[$%()*+.?[\]^-]/g, "%$&")}$`),
        ),
    };
  },
  allTests(project, path) {
    const cwd = project.nearest(path, ".busted");
    return cwd === undefined ? undefined : { command: "busted", cwd };
  },
};

/** Zig. A file that imports a module of the build can be tested only through the build. */
export const zig: Ecosystem = {
  files: /\.zig$/,
  runner(project, test) {
    const build = project.nearest(test, "build.zig");
    const cwd = build ?? ".";
    const isAlone = project
      .facts(test)
      ?.imports.every(({ specifier }) => /^(?:std|builtin)$/.test(specifier));
    if (build !== undefined && !isAlone) return { cwd, group: "build", runFiles: () => "zig build test" };
    const words = ["zig", "test", pathArgument(cwd, test)];
    return {
      cwd,
      group: test,
      runFiles: () => commandLine(words),
      runCases: (cases) =>
        commandLine(
          words,
          cases.flatMap(({ name }) => ["--test-filter", name]),
        ),
    };
  },
  allTests(project, path) {
    const cwd = project.nearest(path, "build.zig");
    return cwd === undefined ? undefined : { command: "zig build test", cwd };
  },
};

/** Bats and shUnit2. */
export const shell: Ecosystem = {
  files: /\.(?:bats|sh|bash)$/,
  runner(project, test) {
    const path = pathArgument(".", test);
    if (!test.endsWith(".bats"))
      return project.facts(test)?.testCases.length
        ? { cwd: ".", group: test, runFiles: () => commandLine("bash", path) }
        : undefined;
    return {
      cwd: ".",
      group: "bats",
      runFiles: (tests) =>
        commandLine(
          "bats",
          tests.map((each) => pathArgument(".", each)),
        ),
      runCases: (cases) =>
        cases.some(({ name }) => /[$\\]/.test(name))
          ? undefined
          : commandLine("bats", "--filter", `^${anyOf(cases.map(({ name }) => escapeRegex(name)))}$`, path),
    };
  },
  allTests: () => undefined,
};

/** Terraform. The runs of a test file build on each other, so none is selected alone. */
export const terraform: Ecosystem = {
  files: /\.(?:tf|tftest\.hcl)$/,
  runner(_, test) {
    if (!test.endsWith(".tftest.hcl")) return undefined;
    const cwd = posix.dirname(test).replace(/(?:^|\/)tests$/, "") || ".";
    return {
      cwd,
      group: "terraform",
      caveat: "which may create real infrastructure",
      runFiles: (tests) =>
        commandLine(
          "terraform",
          "test",
          tests.map((path) => `-filter=${pathArgument(cwd, path)}`),
        ),
    };
  },
  allTests: () => undefined,
  checks: (_, path) =>
    path.endsWith(".tf")
      ? [{ kind: "type check", command: "terraform validate", cwd: posix.dirname(path) }]
      : [],
};
