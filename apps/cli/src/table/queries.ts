import { SEARCH_KINDS } from "@firstread/contracts";
import type { Command } from "../command.js";
import { format, limit, taskOptions } from "./options.js";

const { "debug-scores": _, ...inspectedOptions } = taskOptions;

const snippets = {
  snippets: { summary: "Give each line of source in JSON too" },
  "no-snippets": { summary: "Show no source" },
} as const;

/** Questions about a repository. */
export const QUERY_COMMANDS = [
  {
    name: "plan",
    aliases: ["prepare-task"],
    operands: "TASK",
    summary: "Say what to read first for a task, and how to validate the change",
    description:
      "TASK is a sentence, an issue or a stack trace, up to 1 MB; - reads it from standard input. " +
      "Text fits one screen; markdown and json hold the whole plan.",
    options: { ...taskOptions, format },
    examples: [
      'plan "Login redirects in a loop after the session expires"',
      'plan "Retry on timeout" --path src/http --diff',
      "plan - --format json < issue.md",
    ],
  },
  {
    name: "pack",
    aliases: ["get-pack"],
    operands: "TASK",
    summary: "Print the plan and its source, fitted to a token budget",
    description:
      "The budget covers the whole output, counted in o200k tokens. Text is the same as markdown. " +
      "TASK is as for plan.",
    options: {
      budget: {
        value: "SIZE",
        summary: "brief (2000), standard (8000, the default), deep (24000) or a number",
      },
      audit: { summary: "Say which stage dropped what" },
      ...taskOptions,
      format,
    },
    examples: [
      'pack "Login redirects in a loop" --budget brief',
      "pack - --budget 12000 --format json < issue.md",
    ],
  },
  {
    name: "search",
    operands: "QUERY",
    summary: "Find files by their words, and definitions by a rough name",
    options: {
      kind: { choices: SEARCH_KINDS, repeats: true, summary: "What to look for (default: both)" },
      limit: limit("results of each kind"),
      ...snippets,
      format,
    },
    examples: ['search "session expiry"', "search parsHeader --kind symbol", "search Session::refresh"],
  },
  {
    name: "related",
    operands: "[PATH|SYMBOL]",
    summary: "Show the callers, imports, tests and co-changes of a file or definition",
    options: {
      path: { value: "PATH", summary: "The file or folder; with a symbol, where it is defined" },
      symbol: { value: "NAME", summary: "The definition, when its name could be read as a path" },
      diff: { summary: "Start from the files with uncommitted changes too" },
      limit: limit("entries in each list"),
      offset: { value: "N", summary: "Pass over this many of a definition's uses" },
      format,
    },
    examples: ["related src/session.ts", "related Session.refresh", "related refresh --path src/auth"],
  },
  {
    name: "references",
    operands: "NAME",
    summary: "List every line that uses a name: in code, markup and strings",
    description:
      "NAME is a definition, bare or with its class, or a key such as a translation's or a variable of the environment.",
    options: {
      path: { value: "PATH", summary: "The file or folder that defines it" },
      limit: { value: "N", summary: "How many uses (default: 50)" },
      offset: { value: "N", summary: "Pass over this many uses" },
      ...snippets,
      format,
    },
    examples: ["references Session.refresh", "references DATABASE_URL", "references refresh --offset 50"],
  },
  {
    name: "outline",
    operands: "PATH",
    summary: "List a file's definitions with their signatures and lines",
    options: { format },
    examples: ["outline src/session.ts"],
  },
  {
    name: "overview",
    summary: "Say what the repository is: stack, layout, routes, models, commands",
    options: { format },
  },
  {
    name: "tests",
    operands: "PATH...",
    summary: "Find the tests for files or folders, and the commands that run them",
    description: "The commands are suggestions. Firstread never runs them.",
    options: { limit: limit("test files"), format },
    examples: ["tests src/session.ts src/cookies.ts"],
  },
  {
    name: "diff",
    summary: "List uncommitted changes, the definitions they touch, and their tests",
    options: {
      "no-untracked": { summary: "Leave out files that git does not track" },
      limit: { value: "N", summary: "How many changed files (default: 100)" },
      format,
    },
  },
  {
    name: "inspect",
    operands: "TASK",
    summary: "Write an HTML page that shows how a task's plan and pack came about",
    description: "The page is one file with no script. It holds paths, names and figures, and no source.",
    options: {
      out: {
        value: "FILE",
        summary: "Where to write it, or - for standard output (default: the data folder)",
      },
      "show-task": { summary: "Include the task's first line and the words that matched" },
      budget: {
        value: "SIZE",
        summary: "The pack's size: brief, standard, deep or tokens (default: standard)",
      },
      ...inspectedOptions,
      format,
    },
    examples: ['inspect "Login redirects in a loop" --out plan.html'],
  },
] as const satisfies Command[];
