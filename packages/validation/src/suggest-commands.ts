import { posix } from "node:path";
import {
  type CommandSetting,
  type Diagnostic,
  refuseUnknownOptions,
  type TestCase,
  type ValidationCommand,
} from "@firstread/contracts";
import { declaredCommands } from "./declared-commands.js";
import type { Ecosystem, Runner } from "./ecosystem.js";
import { cargo } from "./ecosystems/cargo.js";
import { cmake } from "./ecosystems/cmake.js";
import { cypress } from "./ecosystems/cypress.js";
import { dart } from "./ecosystems/dart.js";
import { dotnet } from "./ecosystems/dotnet.js";
import { busted, shell, terraform, zig } from "./ecosystems/file-runners.js";
import { go } from "./ecosystems/go.js";
import { gradle } from "./ecosystems/gradle.js";
import { javascript } from "./ecosystems/javascript.js";
import { make } from "./ecosystems/make.js";
import { maven } from "./ecosystems/maven.js";
import { mix } from "./ecosystems/mix.js";
import { php } from "./ecosystems/php.js";
import { python } from "./ecosystems/python.js";
import { ruby } from "./ecosystems/ruby.js";
import { sbt } from "./ecosystems/sbt.js";
import { swift } from "./ecosystems/swift.js";
import { type CommandSource, Project } from "./project.js";
import { holdsSecret, withoutSecrets } from "./secrets.js";
import { isSkipped } from "./skipped-cases.js";

/** The first that has an answer for a file wins, so make, which claims every file, is last. */
const ECOSYSTEMS: readonly Ecosystem[] = [
  cypress,
  javascript,
  python,
  go,
  cargo,
  maven,
  gradle,
  ruby,
  php,
  dotnet,
  dart,
  mix,
  swift,
  sbt,
  busted,
  zig,
  shell,
  terraform,
  cmake,
  make,
];

const MAX_COMMANDS = 4;
const MAX_CASES = 5;
const MAX_TEST_FILES = 3;
/** Helpers and fixtures among the related tests cannot be run, so a few more than that are looked at. */
const MAX_FILES_TRIED = 8;

/** What a change touches. Paths are relative to the root, and the lists are best first. */
export interface Change {
  /** The files that may be edited. */
  targets?: readonly string[];
  /** The targets that will probably be edited; all of them by default. */
  likely?: readonly string[];
  /** The related tests, each perhaps with its closest cases. */
  tests: readonly { path: string; cases?: readonly TestCase[] }[];
  /** Gives commands for all the tests, not just the best three, and warns of each that none runs. */
  everyTest?: boolean;
}

/** Commands to run in order, and what stood in the way of better ones. */
export interface Suggestions {
  commands: ValidationCommand[];
  diagnostics: Diagnostic[];
}

/** A command, and the variables or flags that it would need but cannot carry. */
type Draft = ValidationCommand & Pick<Runner, "lacks">;

interface RunnableTest {
  path: string;
  cases?: readonly TestCase[];
  runner: Runner;
}

/**
 * Suggests how to validate a change: the project's declared commands, then the related tests from
 * narrowest to widest, then its type check and linter. Nothing is run.
 */
export async function suggestCommands(source: CommandSource, change: Change): Promise<Suggestions> {
  refuseUnknownOptions("suggestCommands", change, {
    targets: true,
    likely: true,
    tests: true,
    everyTest: true,
  });
  const project = new Project(source);
  const drafts = await draftCommands(project, source.settings.commands ?? [], change);
  const commands = drafts.map((draft) => finish(project, draft));
  return { commands, diagnostics: project.diagnostics };
}

async function draftCommands(
  project: Project,
  settings: readonly CommandSetting[],
  change: Change,
): Promise<Draft[]> {
  const { targets = [], likely = targets, everyTest } = change;
  const testPaths = change.tests.map((test) => test.path);
  const declared = await declaredCommands(
    settings,
    targets,
    testPaths,
    everyTest ? testPaths.length : undefined,
  );
  const edited = likely.filter((path) => project.file(path)?.role !== "docs");
  // Tests share words and commits with the docs, but do not check them.
  if (edited.length === 0 && targets.length > 0) return distinct(declared);
  const runnable = findRunnable(project, change);
  const code = [...edited, ...testPaths].slice(0, MAX_FILES_TRIED);
  const tests = runnable.length > 0 ? testCommands(project, runnable) : packageTests(project, code);
  const limit = everyTest ? Number.POSITIVE_INFINITY : MAX_COMMANDS;
  const commands = distinct([...declared, ...tests.slice(0, limit - 1), ...checks(project, code[0])]);
  return commands.slice(0, Math.max(limit, declared.length));
}

/** Short renderings leave a command's reason out, so what it lacks is a warning too. */
function finish(project: Project, { lacks: known = [], ...draft }: Draft): ValidationCommand {
  const { command, lacks } = withoutSecrets(draft.command);
  const needed = [...known, ...lacks].join(", ");
  if (!needed) return draft;
  const message = `\`${command}\` lacks ${needed}, which cannot be copied from the project's own command. Add that before you run it.`;
  project.warn("command_incomplete", message, []);
  return { command, cwd: draft.cwd, reason: `${draft.reason}; it lacks ${needed}` };
}

function firstAnswer<T>(path: string, ask: (ecosystem: Ecosystem) => T | undefined): T | undefined {
  for (const ecosystem of ECOSYSTEMS) {
    const answer = ecosystem.files.test(path) ? ask(ecosystem) : undefined;
    if (answer !== undefined) return answer;
  }
  return undefined;
}

function findRunnable(project: Project, { tests, everyTest }: Change): RunnableTest[] {
  const runnable: RunnableTest[] = [];
  for (const test of everyTest ? tests : tests.slice(0, MAX_FILES_TRIED)) {
    const runner = firstAnswer(test.path, (ecosystem) => ecosystem.runner(project, test.path));
    if (runner) runnable.push({ ...test, runner });
    else if (everyTest) {
      const message = `No command is known to run ${test.path}. Declare one in firstread.json.`;
      project.warn("no_test_command", message, [test.path]);
    }
    if (!everyTest && runnable.length === MAX_TEST_FILES) break;
  }
  return runnable;
}

function testCommands(project: Project, tests: readonly RunnableTest[]): Draft[] {
  const commands: Draft[] = [];
  for (const test of tests) {
    const { runner } = test;
    const { cwd, lacks, caveat } = runner;
    const name = posix.basename(test.path);
    const closest = test === tests[0] ? (test.cases ?? []).slice(0, MAX_CASES) : [];
    const cases = closest.filter((each) => !isSkipped(project.read(test.path).split("\n"), each));
    const narrowest = cases.length > 0 ? runner.runCases?.(cases) : undefined;
    // A filter with a redacted name would match no test, and pass.
    if (narrowest && !holdsSecret(narrowest)) {
      const reason = `Runs the closest test ${cases.length === 1 ? "case" : "cases"} in ${name}`;
      commands.push({ command: narrowest, cwd, reason, lacks });
    }
    const group = tests.filter((other) => other.runner.cwd === cwd && other.runner.group === runner.group);
    if (group[0] !== test) continue;
    const files = group.length === 1 ? name : `${group.length} files`;
    const reason = `Runs the related tests in ${files}${caveat ? `, ${caveat}` : ""}`;
    commands.push({ command: runner.runFiles(group.map((member) => member.path)), cwd, reason, lacks });
  }
  return distinct(commands);
}

function packageTests(project: Project, paths: readonly string[]): ValidationCommand[] {
  for (const path of paths) {
    const found = firstAnswer(path, (ecosystem) => ecosystem.allTests(project, path));
    if (found) return [{ ...found, reason: "Runs the package's tests, as no narrower command was found" }];
  }
  return [];
}

function checks(project: Project, path: string | undefined): ValidationCommand[] {
  const found = path === undefined ? [] : firstAnswer(path, (ecosystem) => ecosystem.checks?.(project, path));
  return (found ?? []).map(({ command, cwd, kind }) => ({ command, cwd, reason: `The project's ${kind}` }));
}

function distinct(commands: readonly Draft[]): Draft[] {
  return commands.filter(
    ({ command, cwd }, at) =>
      commands.findIndex((other) => other.command === command && other.cwd === cwd) === at,
  );
}
