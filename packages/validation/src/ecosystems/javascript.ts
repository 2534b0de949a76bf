import type { Check, Ecosystem, Invocation } from "../ecosystem.js";
import { chooseCall, opaqueScript } from "../javascript/choose-call.js";
import { isGlobLike, testCommand, testCommandThroughScript } from "../javascript/command.js";
import { type Manifest, manifestsAbove, scriptCommand } from "../javascript/manifest.js";
import { namePattern } from "../javascript/name-pattern.js";
import type { Project } from "../project.js";

const TEST_SCRIPTS = ["test", "test:unit", "test-unit", "unit", "test:lib"];
const TYPE_SCRIPTS = [
  "typecheck",
  "type-check",
  "check:types",
  "check-types",
  "types:check",
  "lint:types",
  "test:types",
  "tsc",
];
const LINT_SCRIPTS = ["lint", "lint:check", "check:lint", "test:lint", "test:eslint"];
/** The placeholder of `npm init`, and scripts that rewrite files or never end. */
const UNUSABLE_SCRIPT = /no test specified|--(?:fix|write|watch(?:All)?)(?: |$)/;

function nearestScript(
  project: Project,
  manifests: readonly Manifest[],
  names: readonly string[],
): Invocation | undefined {
  for (const [at, { folder, scripts }] of manifests.entries()) {
    const name = names.find(
      (candidate) => scripts.has(candidate) && !UNUSABLE_SCRIPT.test(scripts.get(candidate) ?? ""),
    );
    if (name === undefined) continue;
    // On a terminal, plain `vitest` keeps watching.
    const once = /(?:^|&& )vitest$/.test(scripts.get(name) ?? "") ? ["--run"] : [];
    return { command: scriptCommand(project, manifests.slice(at), name, once), cwd: folder };
  }
  return undefined;
}

/** Vitest, Jest, Mocha, Playwright, and the runners built into Node and Bun. */
export const javascript: Ecosystem = {
  files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro|s?css)$|(?:^|\/)(?:package|tsconfig[\w.-]*)\.json$/,

  runner(project, test) {
    const isNamedAsTest = /[._-](?:test|spec)\.\w+$/.test(test);
    const isHelper =
      !isNamedAsTest &&
      project.facts(test)?.testCases.length === 0 &&
      !/\b(?:describe|it|test|run)\(|\.run\b/.test(project.read(test));
    if (!/(?<!\.d)\.[cm]?[jt]sx?$/.test(test) || isHelper) return undefined;
    const manifests = manifestsAbove(project, test);
    const opaque = manifests[0] && opaqueScript(test, manifests[0]);
    const whole = opaque && nearestScript(project, manifests, [opaque]);
    if (whole) return { cwd: whole.cwd, group: whole.command, runFiles: () => whole.command };
    const chosen = chooseCall(project, test, manifests);
    if (!chosen) return undefined;
    const { tool, script, flags, lacks, entry } = chosen.call;
    const cwd = chosen.manifests[0]?.folder ?? ".";
    const isDirectOnly = tool.name === "node" && isGlobLike(test);
    // Only the script itself can supply a secret, or a value that the shell works out.
    const usesScript = lacks.length > 0 && chosen.selectsTest && entry !== undefined;
    const needsAll = usesScript && (isDirectOnly || !chosen.call.takesFiles);
    const all = needsAll && nearestScript(project, chosen.manifests.slice(0, 1), [entry]);
    if (all) {
      const caveat = `with the rest of the script, which alone can supply ${lacks.join(", ")}`;
      return { cwd, group: all.command, caveat, runFiles: () => all.command };
    }
    const command = usesScript && !needsAll ? testCommandThroughScript : testCommand;
    return {
      cwd,
      group: isDirectOnly ? test : [tool.name, script, command === testCommand, ...flags].join(" "),
      lacks: command === testCommand ? lacks : [],
      runFiles: (tests) => command(project, chosen, tests),
      runCases(cases) {
        const pattern = namePattern(project, test, tool, cases);
        return pattern && command(project, chosen, [test], pattern);
      },
    };
  },

  allTests: (project, path) => nearestScript(project, manifestsAbove(project, path), TEST_SCRIPTS),

  checks(project, path) {
    const manifests = manifestsAbove(project, path);
    const types = nearestScript(project, manifests, TYPE_SCRIPTS);
    const lint = nearestScript(project, manifests, LINT_SCRIPTS);
    const checks: Check[] = [];
    if (types) checks.push({ ...types, kind: "type check" });
    if (lint) checks.push({ ...lint, kind: "lint" });
    return checks;
  },
};
