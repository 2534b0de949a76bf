import { posix } from "node:path";
import type { TestCase, ValidationCommand } from "@firstread/contracts";
import { declaredCommands } from "./declared-commands.js";
import type { Ecosystem, Runner } from "./ecosystem.js";
import { cargo } from "./ecosystems/cargo.js";
import { cmake } from "./ecosystems/cmake.js";
import { dotnet } from "./ecosystems/dotnet.js";
import { go } from "./ecosystems/go.js";
import { gradle } from "./ecosystems/gradle.js";
import { javascript } from "./ecosystems/javascript.js";
import { make } from "./ecosystems/make.js";
import { maven } from "./ecosystems/maven.js";
import { php } from "./ecosystems/php.js";
import { python } from "./ecosystems/python.js";
import { ruby } from "./ecosystems/ruby.js";
import { type CommandIndex, Project } from "./project.js";

/** The first that has an answer for a file wins, so make, which claims every file, is last. */
const ECOSYSTEMS: readonly Ecosystem[] = [
  javascript,
  python,
  go,
  cargo,
  maven,
  gradle,
  ruby,
  php,
  dotnet,
  cmake,
  make,
];

const MAX_COMMANDS = 4;
const MAX_CASES = 5;
const MAX_TEST_FILES = 3;
/** Helpers and fixtures among the related tests cannot be run, so a few more than that are looked at. */
const MAX_FILES_TRIED = 8;

/** What a change touches. Paths are relative to the root, and the lists are best first. */
interface CommandInput {
  targets: readonly string[];
  /** The targets that will probably be edited; all of them by default. */
  likely?: readonly string[];
  tests: readonly { path: string; cases: readonly TestCase[] }[];
}

interface RunnableTest {
  path: string;
  cases: readonly TestCase[];
  runner: Runner;
}

/**
 * Suggests how to validate a change: the project's declared commands, then the related tests from
 * narrowest to widest, then its type check and linter. Nothing is run.
 */
export async function suggestCommands(
  index: CommandIndex,
  input: CommandInput,
): Promise<ValidationCommand[]> {
  const project = new Project(index);
  const testPaths = input.tests.map((test) => test.path);
  const declared = await declaredCommands(index.settings.commands ?? [], input.targets, testPaths);
  const edited = (input.likely ?? input.targets).filter((path) => project.file(path)?.role !== "docs");
  // Tests share words and commits with the docs, but do not check them.
  if (edited.length === 0 && input.targets.length > 0) return distinct(declared);
  const runnable = findRunnable(project, input.tests);
  const code = [...edited, ...testPaths].slice(0, MAX_FILES_TRIED);
  const tests = runnable.length > 0 ? testCommands(runnable) : packageTests(project, code);
  const commands = distinct([...declared, ...tests.slice(0, MAX_COMMANDS - 1), ...checks(project, code[0])]);
  return commands.slice(0, Math.max(MAX_COMMANDS, declared.length));
}

function firstAnswer<T>(path: string, ask: (ecosystem: Ecosystem) => T | undefined): T | undefined {
  for (const ecosystem of ECOSYSTEMS) {
    const answer = ecosystem.files.test(path) ? ask(ecosystem) : undefined;
    if (answer !== undefined) return answer;
  }
  return undefined;
}

function findRunnable(project: Project, tests: CommandInput["tests"]): RunnableTest[] {
  const runnable: RunnableTest[] = [];
  for (const test of tests.slice(0, MAX_FILES_TRIED)) {
    const runner = firstAnswer(test.path, (ecosystem) => ecosystem.runner(project, test.path));
    if (runner && runnable.push({ ...test, runner }) === MAX_TEST_FILES) break;
  }
  return runnable;
}

function testCommands(tests: readonly RunnableTest[]): ValidationCommand[] {
  const commands: ValidationCommand[] = [];
  for (const test of tests) {
    const { runner } = test;
    const { cwd } = runner;
    const name = posix.basename(test.path);
    const cases = test === tests[0] ? test.cases.slice(0, MAX_CASES) : [];
    const narrowest = cases.length > 0 ? runner.runCases?.(cases) : undefined;
    if (narrowest) {
      const reason = `Runs the closest test ${cases.length === 1 ? "case" : "cases"} in ${name}`;
      commands.push({ command: narrowest, cwd, reason });
    }
    const group = tests.filter((other) => other.runner.cwd === cwd && other.runner.group === runner.group);
    if (group[0] !== test) continue;
    const reason = `Runs the related tests in ${group.length === 1 ? name : `${group.length} files`}`;
    commands.push({ command: runner.runFiles(group.map((member) => member.path)), cwd, reason });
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

function distinct(commands: readonly ValidationCommand[]): ValidationCommand[] {
  return commands.filter(
    ({ command, cwd }, at) =>
      commands.findIndex((other) => other.command === command && other.cwd === cwd) === at,
  );
}
