import { type RepoIndex, warnOfUnknownOptions } from "@firstread/contracts";
import { type GoldFunction, goldFunctions } from "../suite/gold-functions.js";
import { type SuiteTask, type TaskStyle, taskText } from "../suite/task.js";
import { type MissCause, missCause } from "./miss-cause.js";
import { protectedFiles } from "./protected-files.js";
import { type Answer, BUDGET, type Question, type System } from "./system.js";

/** Where one system put a task's answers. Ranks start at 1; 0 means outside the budget. */
export interface Outcome {
  /** One rank for each of `goldFiles`. */
  files: number[];
  /** One rank for each changed function. Like the next two, absent if the system offers no such list. */
  functions?: number[];
  tests?: number[];
  companions?: number[];
  confidence?: number;
  milliseconds: number;
  /** The system threw, which counts as finding nothing. */
  failed?: true;
  /** For the subject, when its first file is wrong. */
  miss?: { cause: MissCause; first?: string };
}

/** One task in one style. It holds paths and numbers, never the task's text or any source. */
export interface TaskResult {
  suite: string;
  id: string;
  style: TaskStyle;
  repo: string;
  language: string;
  goldFiles: string[];
  /** The changed files that the task names, or that alone define a name in it. */
  protectedFiles: string[];
  /** By system name. */
  outcomes: Record<string, Outcome>;
}

/** How to measure one task. */
export interface MeasureOptions {
  suite: string;
  style: TaskStyle;
  systems: readonly System[];
  /** Lends a new checkout of the base commit to a system that needs one. */
  withTree?: <Result>(work: (tree: string) => Promise<Result>) => Promise<Result>;
  onFailure?: (system: System, error: unknown) => void;
}

interface Gold {
  files: string[];
  functions: GoldFunction[];
  tests: string[];
  companions: string[];
}

function ranksOf(gold: readonly string[], offered: readonly string[]): number[] {
  const counted = [...new Set(offered)].slice(0, BUDGET);
  return gold.map((each) => counted.indexOf(each) + 1);
}

function symbolKey({ path, name, startLine }: NonNullable<Answer["symbols"]>[number]): string {
  return `${path}\0${name}\0${startLine}`;
}

function judge(
  gold: Gold,
  { files, symbols, tests, companions, confidence }: Answer,
): Omit<Outcome, "milliseconds"> {
  return {
    files: ranksOf(gold.files, files),
    ...(symbols && { functions: ranksOf(gold.functions.map(symbolKey), symbols.map(symbolKey)) }),
    ...(tests && { tests: ranksOf(gold.tests, tests) }),
    ...(companions && { companions: ranksOf(gold.companions, companions) }),
    ...(confidence !== undefined && { confidence }),
  };
}

async function ask(
  system: System,
  question: Question,
  gold: Gold,
  options: MeasureOptions,
): Promise<Outcome> {
  // A failure must not drop the task from any metric that the system might be judged on.
  let answer: Answer = system.needsTree
    ? { files: [] }
    : { files: [], symbols: [], tests: [], companions: [] };
  let failed = false;
  const start = performance.now();
  try {
    answer = await system.answer(question);
  } catch (error) {
    failed = true;
    options.onFailure?.(system, error);
  }
  const milliseconds = Math.round((performance.now() - start) * 10) / 10;
  const cause = system.kind === "subject" ? missCause(question, answer, gold.files) : undefined;
  return {
    ...judge(gold, answer),
    milliseconds,
    ...(failed && { failed }),
    ...(cause && { miss: { cause, first: answer.files[0] } }),
  };
}

/** Puts a task to each system and records where the real fix's files, functions and tests were ranked. */
export async function measureTask(
  task: SuiteTask,
  index: RepoIndex,
  options: MeasureOptions,
): Promise<TaskResult> {
  warnOfUnknownOptions("measureTask", options, {
    suite: true,
    style: true,
    systems: true,
    withTree: true,
    onFailure: true,
  });
  const { suite, style, systems, withTree } = options;
  const { id, repo, language, goldFiles } = task;
  const question = { text: taskText(task, style), repo, index };
  const existed = (path: string): boolean =>
    index.fileId(path) !== undefined || index.skipped.some((each) => `${path}/`.startsWith(`${each.path}/`));
  const gold: Gold = {
    files: goldFiles,
    functions: goldFunctions(index, task),
    tests: task.goldTests,
    companions: task.goldOther.filter(existed),
  };
  const outcomes: [string, Outcome][] = [];
  for (const system of systems) {
    const outcome =
      system.needsTree && withTree
        ? withTree((tree) => ask(system, { ...question, tree }, gold, options))
        : ask(system, question, gold, options);
    outcomes.push([system.name, await outcome]);
  }
  return {
    suite,
    id,
    style,
    repo,
    language,
    goldFiles,
    protectedFiles: protectedFiles(index, question.text, goldFiles),
    outcomes: Object.fromEntries(outcomes),
  };
}
