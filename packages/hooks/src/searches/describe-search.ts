import { isAbsolute, join } from "node:path";
import { splitCommands, type ToolCall } from "@firstread/agents";

/** A search that an agent has just made. */
export interface Search {
  /** In files' text, or among their names. */
  kind: "text" | "name";
  pattern: string;
  /** How many matches it printed. */
  results: number;
  output: string;
  /** The folders or files that it looked in: absolute, or relative to the agent's working folder. */
  places: string[];
  /** The globs and file types that it kept to. */
  filters: string[];
  /** Whether it looked in single files, as an agent does to learn what they hold. */
  isInFiles: boolean;
}

type Sought = Pick<Search, "kind" | "pattern" | "places" | "filters">;

const TEXT_TOOLS = /^(?:grep|grep_search|search_file_content|search_files|ripgrep)$/i;
const NAME_TOOLS = /^(?:glob|find|find_by_name|file_search)$/i;
/** What clients print in place of an empty result, or around a result. */
const CHATTER =
  /^(?:No (?:matches|files|results)\b|Found \d+ |\(no output\)|\(Bash completed|Exit code|Chunk ID:|Wall time:|Process (?:exited|Group)|Original token count:|Output:\s*(?:\(empty\))?$|<\/?untrusted_context>|Command exited)/i;
/** Options of grep and rg that choose files, and the others that take the next word. */
const FILTER = /^(?:-[gt]|--(?:include|glob|iglob|type))$/;
const TAKES_VALUE = /^(?:-[ABCdDfjmMrT]|--(?:exclude|exclude-dir|type-not|max-count|max-depth|context))$/;
/** These may follow a search in a pipe without changing whether it found something. */
const HARMLESS = /^(?:cd|head|tail|sort|uniq|true)$/;
const LONGEST_COMMAND = 2000;
const LONGEST_COUNTED = 100_000;

/** The lines around a match, and those between its groups. */
const CONTEXT_LINE = /^(?:--$|(?:[^\s:]+-)?\d+-)/;

const FILE = /^[^*=]*\w\.\w+$/;

/** To grep, `-r` only means "recursive". */
function takesValue(program: string | undefined, option: string): boolean {
  return TAKES_VALUE.test(option) && (option !== "-r" || program === "rg");
}

function byGrep([program, ...words]: string[], isGit: boolean): Sought | undefined {
  const [patterns, operands, filters]: [string[], string[], string[]] = [[], [], []];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const [option = "", value] = word.split(/(?<=^--[\w-]+)=/);
    if (word === "--") {
      // What stands before it is a revision, and so another tree.
      if (isGit && patterns.length + operands.length > 1) return undefined;
      operands.push(...words.splice(at + 1));
    } else if (!word.startsWith("-")) operands.push(word);
    // A count prints a line for each file, and an inverted search finds what is not sought.
    else if (/^-[a-zA-Z]*[cvq]|^--(?:files|count|invert-match|quiet)$/.test(word)) return undefined;
    else if (option === "-e" || option === "--regexp") patterns.push(value ?? words[++at] ?? "");
    else if (FILTER.test(option)) filters.push(value ?? words[++at] ?? "");
    else if (takesValue(program, word)) at++;
  }
  const pattern = patterns[0] ?? operands.shift();
  if (!pattern) return undefined;
  filters.push(...operands.filter((operand) => operand.includes("*")));
  return {
    kind: "text",
    pattern,
    filters,
    places: operands.map((operand) => operand.replace(/[^/]*\*.*/, "")),
  };
}

function byFind([, ...words]: string[]): Sought | undefined {
  const pattern = words.find((_, at) => /^-i?name$/.test(words[at - 1] ?? ""));
  const places = words.slice(
    0,
    words.findIndex((word) => /^[-(!]/.test(word)),
  );
  return pattern ? { kind: "name", pattern, places, filters: [] } : undefined;
}

/** Only a line that is one search, so that its output is that search's. */
function inShell(line: string): Sought | undefined {
  if (line.length > LONGEST_COMMAND || !/\b(?:e?grep|rg|find)\b/.test(line)) return undefined;
  const commands = splitCommands(line);
  const [words, other] = commands.filter(([program = ""]) => !HARMLESS.test(program));
  if (!words || other) return undefined;
  const isGit = words[0] === "git";
  const command = isGit ? words.slice(1) : words;
  const isGrep = /^(?:e?grep|rg)$/.test(command[0] ?? "");
  const sought = isGrep ? byGrep(command, isGit) : command[0] === "find" ? byFind(command) : undefined;
  if (!sought) return undefined;
  const folders = commands
    .slice(0, commands.indexOf(words))
    .flatMap(([program, folder = "~"]) => (program === "cd" ? folder : []));
  const below = (inner: string, outer: string): string => (isAbsolute(inner) ? inner : join(outer, inner));
  const places = sought.places.length > 0 ? sought.places : ["."];
  // Only the shell knows where these lead.
  if ([...folders, ...places].some((place) => /^[~$-]/.test(place))) return undefined;
  return { ...sought, places: places.map((place) => folders.reduceRight(below, place)) };
}

function soughtBy({ name, input }: ToolCall): Sought | undefined {
  const fields = (typeof input === "object" && input) as Record<string, unknown> | false;
  if (!fields) return undefined;
  const texts = (...names: string[]): string[] =>
    names.map((field) => fields[field]).filter((value) => typeof value === "string");
  const [line] = texts("command", "cmd", "CommandLine");
  if (line !== undefined) return inShell(line);
  const [pattern] = texts("pattern", "regex", "Query", "Pattern", "query");
  const [place = "."] = texts("path", "dir_path", "SearchPath", "SearchDirectory");
  const filters = texts("glob", "type", "include", "include_pattern", "includePattern", "file_pattern");
  const kind = TEXT_TOOLS.test(name) ? "text" : NAME_TOOLS.test(name) ? "name" : undefined;
  return kind && pattern !== undefined ? { kind, pattern, places: [place], filters } : undefined;
}

/** The search behind a search tool, or behind `rg`, `grep`, `git grep` or `find` in a shell. */
export function describeSearch(call: ToolCall): Search | undefined {
  const sought = call.output === undefined ? undefined : soughtBy(call);
  if (!sought) return undefined;
  const output = (call.output ?? "").slice(0, LONGEST_COUNTED);
  const matches = output
    .split("\n")
    .filter((line) => line.trim() && !CHATTER.test(line) && !CONTEXT_LINE.test(line));
  return {
    ...sought,
    output,
    results: matches.length,
    isInFiles: sought.places.every((place) => FILE.test(place)),
  };
}

/** With this many lines of results, the one that matters is hard to see. */
const TOO_MANY_RESULTS = 30;

/** The search behind a call, if it found nothing or too much. */
export function searchInNeed(call: ToolCall): Search | undefined {
  const search = describeSearch(call);
  return search && (search.results === 0 || search.results >= TOO_MANY_RESULTS) ? search : undefined;
}
