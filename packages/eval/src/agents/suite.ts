import { parse, posix } from "node:path";
import { InputError } from "@firstread/contracts";
import * as z from "zod/mini";
import { isRecord, parseJson, readText } from "../read-text.js";
import { isRepoName } from "../suite/task.js";

/** A task for a coding agent. Paths are relative to the repository's root, with `/`. */
export interface AgentTask {
  id: string;
  /** All that the agent is told. */
  prompt: string;
  /** `owner/name`. Without it, the caller says which repository is meant. */
  repo?: string;
  /** Where the agent starts; by default the repository's `HEAD`. */
  baseCommit?: string;
  /** Shell commands that run before the agent. */
  setupCommands: string[];
  /** The files that a right answer changes. */
  expectedFiles: string[];
  expectedTests: string[];
  /** A shell command that exits 0 when the task is solved. */
  successCommand?: string;
  /** The limit for the agent, and for each of the task's commands. */
  timeoutSeconds: number;
  /** The real fix, which the agent never sees. */
  fixCommit?: string;
  /** Files that are taken from `fixCommit` after the agent has ended, for the success command. */
  checkFiles: string[];
}

/** A suite as read. */
interface AgentSuite {
  name: string;
  tasks: AgentTask[];
}

/** The time limit of a task that names none. */
export const DEFAULT_TIMEOUT_SECONDS = 900;

const words = z.string().check(z.regex(/^[^\0]*$/), z.regex(/\S/));
const path = z.pipe(
  z.pipe(
    words,
    z.transform((given) => posix.normalize(given.trim().replaceAll("\\", "/"))),
  ),
  z.string().check(z.refine((each) => !/^(?:\/|\.\.?(?:\/|$)|\.git(?:\/|$)|[A-Za-z]:\/)/.test(each))),
);
const paths = z.pipe(
  z._default(z.array(path), []),
  z.transform((list) => [...new Set(list)]),
);
const commit = z.optional(z.string().check(z.trim(), z.toLowerCase(), z.regex(/^[0-9a-f]{7,64}$/)));

const TASK = z.object({
  id: z.pipe(z.union([words, z.number()]), z.transform(String)),
  prompt: words,
  repo: z.optional(z.string().check(z.refine(isRepoName))),
  baseCommit: commit,
  setupCommands: z._default(z.array(words), []),
  expectedFiles: paths,
  expectedTests: paths,
  successCommand: z.optional(words),
  timeoutSeconds: z._default(z.number().check(z.positive()), DEFAULT_TIMEOUT_SECONDS),
  fixCommit: commit,
  checkFiles: paths,
});

const PATH_LIST = "a list of paths inside the repository";
const EXPECTED: Record<keyof AgentTask, string> = {
  id: "a name",
  prompt: "text that is not empty",
  repo: "a name like owner/name",
  baseCommit: "a commit id",
  setupCommands: "a list of shell commands",
  expectedFiles: PATH_LIST,
  expectedTests: PATH_LIST,
  successCommand: "a shell command",
  timeoutSeconds: "a number above 0",
  fixCommit: "a commit id",
  checkFiles: PATH_LIST,
};

const squeezed = (name: string): string => name.replace(/[^a-z]|s$/gi, "").toLowerCase();

/** The task, or what is wrong with it. No value is quoted, since it may be a prompt or a command. */
function parseTask(row: unknown): AgentTask | string {
  if (!isRecord(row)) return "it must be a JSON object";
  const given = Object.entries(row).filter(([, value]) => value !== null);
  for (const [name] of given) {
    // Other tools' fields are ignored, but a misspelt one of ours would quietly change what is measured.
    const meant = Object.keys(EXPECTED).find((field) => squeezed(field) === squeezed(name));
    if (meant && meant !== name) return `${JSON.stringify(name)} must be spelt "${meant}"`;
  }
  const { data: task, error } = TASK.safeParse(Object.fromEntries(given));
  if (error) {
    const field = error.issues[0]?.path[0] as keyof AgentTask;
    return `"${field}" must be ${EXPECTED[field]}`;
  }
  if (task.checkFiles.length > 0 && !task.fixCommit) return '"checkFiles" needs a "fixCommit"';
  if (task.fixCommit && !task.baseCommit) return '"fixCommit" needs a "baseCommit"';
  if (task.fixCommit && task.prompt.toLowerCase().includes(task.fixCommit.slice(0, 7)))
    return '"prompt" must not name the fix\'s commit';
  if (!task.successCommand && task.expectedFiles.length === 0)
    return 'it needs a "successCommand" or "expectedFiles"';
  return task;
}

/** Reads our suite JSON or HelmBench's. Runs cost money, so one bad task is an `InputError` for the whole file. */
export function readAgentSuite(file: string): AgentSuite {
  const suite = parseJson(readText(file, "suite"));
  const bad = (problem: string): InputError => new InputError("bad_suite", `${file}: ${problem}.`);
  if (suite === undefined) throw bad("it is not one JSON value. Check its commas, quotes and brackets");
  const { formatVersion = 1, name, tasks: rows } = isRecord(suite) ? suite : { tasks: suite };
  if (formatVersion !== 1) throw bad("it was written by a newer release. Upgrade to read it");
  if (!Array.isArray(rows) || rows.length === 0) throw bad('it needs a list of "tasks" that is not empty');

  const tasks: AgentTask[] = [];
  for (const [at, row] of rows.entries()) {
    const task = parseTask(row);
    if (typeof task === "string") throw bad(`in task ${at + 1}, ${task}`);
    const twin = tasks.findIndex(({ id }) => id === task.id);
    if (twin >= 0) throw bad(`tasks ${twin + 1} and ${at + 1} have the same id. Give each its own`);
    tasks.push(task);
  }
  return { name: typeof name === "string" && name.trim() ? name : parse(file).name, tasks };
}
