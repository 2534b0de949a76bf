import { isAbsolute, join } from "node:path";
import { describeTool, type FileRead, type ToolCall } from "@firstread/agents";
import type { Observation } from "../tracking/observation.js";
import { argumentsOf, editOf } from "./edits.js";
import { excerptsOf } from "./excerpts.js";

/** Chat Completions and Responses cannot flag a failed call, so its words have to tell. */
const FAILURE =
  /^\s*(?:<tool_use_error>|\[An error occurred|(?:error|ENOENT|EISDIR|EACCES)(?::| executing)|could not (?:find|read) |failed to |file not found|file does not exist|(?:cat|sed|head|tail|nl|awk|bat): )/i;
const NOT_TEXT =
  /^Read image file \[|^Cannot display content of binary file|^\(no output\)$|^\[Old tool result content cleared\]$/;
const SHELL_FOLDER = /^\[Current working directory: (.+)\]$/m;

/** No file that can be tracked prints as much, and no client shows its model as much. */
const MAX_OUTPUT = { characters: 3 << 20, lines: 50_000 };
/** Each read is looked for in the whole output, so their number and its size share one limit. */
const MAX_READS = 200;
const SEARCH_BUDGET = 20 << 20;

function isReadable(output: string): boolean {
  return (
    output.length <= MAX_OUTPUT.characters &&
    output.split("\n", MAX_OUTPUT.lines + 1).length <= MAX_OUTPUT.lines
  );
}

function distinct<Item>(items: Item[], most: number): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()].slice(0, most);
}

/** Hosts give their own read tools the same names as the clients do, and many of those number their lines. */
function withTrueFormat(read: FileRead, output: string): FileRead {
  if ((read.format !== "gemini" && read.format !== "pi") || /\.(?:tsv|tab|txt)$/i.test(read.path))
    return read;
  const [, first, separator, second] =
    /^ *(\d+)(\t|→|: |\| ?).*\r?\n *(\d+)(?:\2|:?\r?$)/m.exec(output.slice(0, 2000)) ?? [];
  if (Number(first) !== (read.startLine ?? 1) || Number(second) !== Number(first) + 1) return read;
  return /^ *\d/.test(output)
    ? { ...read, format: /^[:|]/.test(separator ?? "") ? "opencode" : "numbered" }
    : read;
}

/** What a finished tool call showed of files, or did to them. */
export function observationsOf(call: ToolCall): Observation[] {
  const { reads, edits, commands } = describeTool(call);
  const known = call.output !== undefined && isReadable(call.output) ? call.output : undefined;
  const output = known ?? "";
  const isShell = commands.length > 0;
  const looksFailed = call.failed !== false && FAILURE.test(output);
  const observations: Observation[] = [];

  // A shell that stays open may have left the folder that it started in.
  const folder =
    isShell && !/\bcd\b/.test(JSON.stringify(call.input)) ? SHELL_FOLDER.exec(output)?.[1] : undefined;
  const isDoubtful = looksFailed || NOT_TEXT.test(output) || commands.some(({ exitCode }) => exitCode);
  const isBlind = known === undefined;
  const most = Math.min(MAX_READS, SEARCH_BUDGET / output.length);
  for (const asked of isBlind && (isDoubtful || call.failed) ? [] : distinct(reads, most)) {
    const read = withTrueFormat(asked, output);
    const hasNumbers = read.format === "numbered" || read.format === "opencode";
    observations.push({
      path: folder === undefined || isAbsolute(read.path) ? read.path : join(folder, read.path),
      excerpts: isDoubtful || isBlind ? [] : excerptsOf(read, output, isShell ? "shell" : "tool"),
      isCertain: hasNumbers && !isShell,
      request: { read, output: known },
    });
  }

  for (const change of looksFailed || call.failed ? [] : distinct(edits, MAX_READS)) {
    const edit = editOf(call.input, change);
    const hasSnippet = !isShell && edits.length === 1;
    const excerpts = hasSnippet ? excerptsOf({ path: change.path, format: "numbered" }, output, "edit") : [];
    if (edit.kind !== "unknown" || excerpts.length > 0) {
      observations.push({ path: change.path, edit, excerpts, isCertain: true });
    }
  }
  return observations;
}

/** The files that a shell command names as it edits them, each with that command. */
export function shellEditsOf(call: ToolCall): { path: string; command: string }[] {
  const { edits, commands } = describeTool(call);
  const fields = argumentsOf(call.input);
  const command = [fields.command ?? fields.cmd].flat().join(" ");
  if (commands.length === 0 || call.failed) return [];
  // A patch is played instead.
  return edits
    .slice(0, MAX_READS)
    .flatMap((edit) => (editOf(call.input, edit).kind === "unknown" ? { path: edit.path, command } : []));
}
