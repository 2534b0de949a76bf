import type { Ecosystem } from "../ecosystem.js";
import { manifestsAbove, programWords } from "../javascript/manifest.js";
import { pathArgument } from "../paths.js";
import { commandLine } from "../shell.js";

const CONFIGS = [
  "cypress.json",
  ...["ts", "js", "mjs", "cjs", "mts"].map((ending) => `cypress.config.${ending}`),
];

/** Cypress, whose specs look like Jest's or Mocha's but run only in its browser. */
export const cypress: Ecosystem = {
  files: /\.cy\.[jt]sx?$|(?:^|\/)cypress\/(?:e2e|integration|component)\/.*\.[jt]sx?$/,

  runner(project, test) {
    const cwd = project.nearest(test, ...CONFIGS) ?? project.nearest(test, "package.json") ?? ".";
    const kind = /\bcy\.mount\(/.test(project.read(test)) ? ["--component"] : [];
    const words = [
      ...programWords(project, manifestsAbove(project, test), "cypress"),
      "run",
      ...kind,
      "--spec",
    ];
    return {
      cwd,
      group: words.join(" "),
      runFiles: (tests) => commandLine(words, tests.map((path) => pathArgument(cwd, path)).join(",")),
    };
  },

  allTests: () => undefined,
};
