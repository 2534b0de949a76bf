import { quoteForShell } from "@firstread/contracts";
import { fieldsOf } from "../fields.js";
import { isInside, pathArgument, relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine, escapeRegex } from "../shell.js";
import type { ChosenCall } from "./choose-call.js";
import { programWords, scriptCommand } from "./manifest.js";

const GLOB_CHARACTER = /[*?[\]{}()!+@,]/g;
const MAX_EXCLUSIONS = 5;

/** The command that runs test files with a chosen runner, narrowed to a name pattern if there is one. */
export function testCommand(
  project: Project,
  chosen: ChosenCall,
  tests: readonly string[],
  pattern?: string,
): string {
  const assignments = [...chosen.call.environment].map(([name, value]) => `${name}=${quoteForShell(value)} `);
  return (
    assignments.join("") +
    commandLine(runnerWords(project, chosen, tests), selectionWords(project, chosen, tests, pattern))
  );
}

/** The same through the script that holds the call, which must take files. */
export function testCommandThroughScript(
  project: Project,
  chosen: ChosenCall,
  tests: readonly string[],
  pattern?: string,
): string {
  const { tool, script, program } = chosen.call;
  const once =
    tool.name === "vitest"
      ? ["--run"]
      : tool.name === "jest" && program !== "jest"
        ? ["--watchAll=false"]
        : [];
  return scriptCommand(project, chosen.manifests, script, [
    ...once,
    ...selectionWords(project, chosen, tests, pattern),
  ]);
}

/** Whether Node 21 and later would read a path as a glob. Such a file is run directly, and so alone. */
export function isGlobLike(path: string): boolean {
  return /[*?[\]{}]|[!+@]\(/.test(path);
}

/** The program and its set-up flags. */
function runnerWords(project: Project, { call, manifests }: ChosenCall, tests: readonly string[]): string[] {
  const { tool, flags } = call;
  const isRuntime = call.program === "node" || call.program === "bun";
  const program = isRuntime ? [call.program] : programWords(project, manifests, call.program);
  switch (tool.name) {
    case "vitest":
      return [...program, "run", ...flags];
    case "jest":
      return [...program, ...(call.program === "jest" ? [] : ["test", "--watchAll=false"]), ...flags];
    case "mocha":
      return [...program, ...flags];
    case "node": {
      const isDirect = tests.some((test) => isGlobLike(relativeTo(manifests[0]?.folder ?? ".", test)));
      return [...program, ...flags, ...(isDirect ? [] : ["--test"])];
    }
    case "bun":
      return [...program, "test", ...flags];
    case "playwright":
      // Its flags follow the files, which `--project` would otherwise take for more projects.
      return [...program, "test"];
  }
}

/** The arguments that select the files and cases. */
function selectionWords(
  project: Project,
  chosen: ChosenCall,
  tests: readonly string[],
  pattern?: string,
): string[] {
  const cwd = chosen.manifests[0]?.folder ?? ".";
  const files = tests.map((test) => pathArgument(cwd, test));
  const filter = (flag: string): string[] => (pattern === undefined ? [] : [flag, pattern]);
  switch (chosen.call.tool.name) {
    case "vitest":
      return [...files, ...filter("-t"), ...vitestExclusions(project, cwd, tests)];
    case "jest":
      return ["--runTestsByPath", ...files, ...filter("-t")];
    case "mocha":
      return [...files, ...filter("--grep"), ...mochaExclusion(project, chosen, tests)];
    case "node":
      return [...filter("--test-name-pattern"), ...files];
    case "bun":
      return [...tests.map((test) => `./${relativeTo(cwd, test)}`), ...filter("-t")];
    case "playwright":
      return [
        ...files.map((file) => escapeRegex(file.replace(/^\.\/-/, "/-"))),
        ...chosen.call.flags,
        ...filter("-g"),
      ];
  }
}

/** A glob that stands for one path. `?` replaces special characters, as runners disagree on how to escape them. */
function globFor(path: string): string {
  return path.replace(GLOB_CHARACTER, "?").replace(/^-/, "?");
}

/** Vitest runs every file whose path contains an argument, so `a.test.ts` would bring `data.test.ts` along. */
function vitestExclusions(project: Project, cwd: string, tests: readonly string[]): string[] {
  const filters = tests.map((test) => relativeTo(cwd, test).toLowerCase());
  const start = cwd === "." ? 0 : cwd.length + 1;
  return project.files
    .filter(
      ({ path, role }) =>
        role === "test" && isInside(cwd, path) && !tests.includes(path) && /\.[cm]?[jt]sx?$/.test(path),
    )
    .map(({ path }) => path.slice(start))
    .filter((path) => filters.some((filter) => path.toLowerCase().includes(filter)))
    .slice(0, MAX_EXCLUSIONS)
    .flatMap((path) => ["--exclude", globFor(path)]);
}

/** Mocha adds its arguments to a configured `spec`, so the other files have to be ignored. */
function mochaExclusion(
  project: Project,
  { call, manifests }: ChosenCall,
  tests: readonly string[],
): string[] {
  const cwd = manifests[0]?.folder ?? ".";
  const configs = call.config === undefined ? call.tool.configFiles : [call.config];
  const hasSpec =
    "spec" in fieldsOf(manifests[0]?.fields.mocha) ||
    configs.some((file) => /(?:^|[\s{,"'])spec["']? *:/.test(project.read(cwd, file)));
  const globs = tests.map((test) => globFor(relativeTo(cwd, test)));
  return hasSpec ? ["--ignore", `!{${globs.flatMap((glob) => [glob, `./${glob}`]).join(",")}}`] : [];
}
