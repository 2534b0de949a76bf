import type { TestCase } from "@firstread/contracts";
import type { Project } from "./project.js";

/** A command line and the folder to run it in. */
export interface Invocation {
  command: string;
  cwd: string;
}

/** A type check or a linter that the project declares. */
export interface Check extends Invocation {
  kind: "type check" | "lint";
}

/** How to run one test file. Paths are relative to the repository's root. */
export interface Runner {
  cwd: string;
  /** Test files can share a command when their runners have the same folder and group. */
  group: string;
  /** The variables and flags that the tests may need, and that the commands cannot carry. */
  lacks?: readonly string[];
  /** Why the commands run more than the given tests, when that is not plain to see. */
  caveat?: string;
  /** The command for this file and others of its group. */
  runFiles(paths: readonly string[]): string;
  /** The command for some of this file's cases; undefined when they cannot be selected with certainty. */
  runCases?(cases: readonly TestCase[]): string | undefined;
}

/** One language's or build tool's way of running tests. Each answer is undefined where it doesn't apply. */
export interface Ecosystem {
  /** Matches the source files and manifests that belong to it. */
  files: RegExp;
  runner(project: Project, test: string): Runner | undefined;
  /** The command for all tests of the package that holds a file. */
  allTests(project: Project, path: string): Invocation | undefined;
  /** The declared checks that cover a file, most useful first. */
  checks?(project: Project, path: string): Check[];
}
