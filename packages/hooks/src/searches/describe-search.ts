import { splitCommands, type ToolCall } from "@firstread/agents";

/** A search that an agent has just made. */
export interface Search {
  /** In files' text, or among their names. */
  kind: "text" | "name";
  pattern: string;
  /** How many matches it printed. */
  results: number;
  output: string;
  /** The folder or file that it looked in, as the agent wrote it. */
  place: string;
  /** Whether it looked in single files, as an agent does to learn what they hold. */
  isInFiles: boolean;
}

type Sought = Pick<Search, "kind" | "pattern" | "place">;

const TEXT_TOOLS = /^(?:grep|grep_search|search_file_content|search_files|ripgrep)$/i;
const NAME_TOOLS = /^(?:glob|find|find_by_name|file_search)$/i;
/** What clients print in place of an empty result, or around a result. */
const CHATTER =
  /^(?:No (?:matches|files|results)\b|Found \d+ |\(no output\)|\(Bash completed|Exit code|Chunk ID:|Wall time:|Process (?:exited|Group)|Original token count:|Output:\s*(?:\(empty\))?$|<\/?untrusted_context>|Command exited)/i;
/** Options of grep and rg that take the next word. */
const TAKES_VALUE =
  /^(?:-[ABCdDfgjmMrtT]|--(?:include|exclude|exclude-dir|glob|iglob|type|type-not|max-count|max-depth|context))$/;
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

function grepPattern([program, ...words]: string[]): string | undefined {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (word === "-e" || word === "--regexp" || word === "--") return words[at + 1];
    // A count prints a line for each file, and an inverted search finds what is not sought.
    if (/^-[a-zA-Z]*[cvq]|^--(?:files|count|invert-match|quiet)$/.test(word)) return undefined;
    if (takesValue(program, word)) at++;
    else if (!word.startsWith("-")) return word;
  }
  return undefined;
}

/** Only a line that is one search, so that its output is that search's. */
function inShell(line: string): Sought | undefined {
  if (line.length > LONGEST_COMMAND || !/\b(?:e?grep|rg|find)\b/.test(line)) return undefined;
  const [words, other] = splitCommands(line).filter(([program = ""]) => !HARMLESS.test(program));
  if (!words || other) return undefined;
  const command = words[0] === "git" ? words.slice(1) : words;
  const isFind = command[0] === "find";
  const nameAt = command.findIndex((word) => /^-i?name$/.test(word));
  const pattern = isFind
    ? nameAt > 0 && command[nameAt + 1]
    : /^(?:e?grep|rg)$/.test(command[0] ?? "") && grepPattern(command);
  const last = command.at(-1) ?? "";
  const isPlace =
    !isFind && last !== pattern && !/^-|\*/.test(last) && !takesValue(command[0], command.at(-2) ?? "");
  return pattern ? { kind: isFind ? "name" : "text", pattern, place: isPlace ? last : "." } : undefined;
}

function soughtBy({ name, input }: ToolCall): Sought | undefined {
  const fields = (typeof input === "object" && input) as Record<string, unknown> | false;
  if (!fields) return undefined;
  const line = fields.command ?? fields.cmd ?? fields.CommandLine;
  if (typeof line === "string") return inShell(line);
  const pattern = fields.pattern ?? fields.regex ?? fields.Query ?? fields.Pattern ?? fields.query;
  const kind = TEXT_TOOLS.test(name) ? "text" : NAME_TOOLS.test(name) ? "name" : undefined;
  return kind && typeof pattern === "string"
    ? { kind, pattern, place: typeof fields.path === "string" ? fields.path : "." }
    : undefined;
}

/** The search behind a search tool, or behind `rg`, `grep`, `git grep` or `find` in a shell. */
export function describeSearch(call: ToolCall): Search | undefined {
  const sought = call.output === undefined ? undefined : soughtBy(call);
  if (!sought) return undefined;
  const output = (call.output ?? "").slice(0, LONGEST_COUNTED);
  const matches = output
    .split("\n")
    .filter((line) => line.trim() && !CHATTER.test(line) && !CONTEXT_LINE.test(line));
  return { ...sought, output, results: matches.length, isInFiles: FILE.test(sought.place) };
}

/** With this many lines of results, the one that matters is hard to see. */
const TOO_MANY_RESULTS = 30;

/** The search behind a call, if it found nothing or too much. */
export function searchInNeed(call: ToolCall): Search | undefined {
  const search = describeSearch(call);
  return search && (search.results === 0 || search.results >= TOO_MANY_RESULTS) ? search : undefined;
}
