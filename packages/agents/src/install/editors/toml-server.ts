// No TOML library writes a file back with its comments, so the text is edited by line, and the parser then
// confirms that nothing but our table has changed.
import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { type Editor, Uneditable } from "./editor.js";
import { appendBlock, lineEndOf, linesOf, type Range, removeBlock, splice } from "./lines.js";
import { isRecord, NAME, type ServerEntry, serverState } from "./server-entry.js";

const SECTION = "mcp_servers";

/** Our entry, and everything else. */
function read(text: string): { ours: unknown; others: unknown } {
  try {
    const json = JSON.stringify(parse(text, { integersAsBigInt: "asNeeded" }), (_, value: unknown) =>
      typeof value === "bigint" ? String(value) : value,
    );
    const { [SECTION]: servers = {}, ...settings } = JSON.parse(json) as Record<string, unknown>;
    if (!isRecord(servers)) throw new Uneditable(`has an "${SECTION}" that is not a table`);
    const { [NAME]: ours, ...otherServers } = servers;
    return { ours, others: [settings, otherServers] };
  } catch (error) {
    // The parser's own message quotes the file, which may hold a key.
    throw error instanceof TomlError ? new Uneditable(`is not valid TOML (line ${error.line})`) : error;
  }
}

function tryRead(text: string): ReturnType<typeof read> | undefined {
  try {
    return read(text);
  } catch {
    return undefined;
  }
}

/** Our table and its sub-tables, each up to its last value: a comment below belongs to what follows. */
function findTables(text: string): Range[] {
  const tables: Range[] = [];
  let open: Range | undefined;
  for (const line of linesOf(text)) {
    const isHeader = line.text.trimStart().startsWith("[");
    const isOurs = isHeader && tryRead(line.text)?.ours !== undefined;
    // A line inside a long string or list can look like a header; the text before a real one is valid TOML.
    if ((isOurs || (open && isHeader)) && tryRead(text.slice(0, line.start))) {
      open = isOurs ? { start: line.start, end: line.end } : undefined;
      if (open) tables.push(open);
    } else if (open && !/^\s*(?:#|$)/.test(line.text)) open.end = line.end;
  }
  return tables;
}

function confirmed(before: string, after: string, ours: ServerEntry | undefined): string {
  if (isDeepStrictEqual(tryRead(after), { ours, others: read(before).others })) return after;
  throw new Uneditable(`lists its servers inline, not as [${SECTION}.NAME] tables`);
}

/** Our server in Codex's `config.toml`. Each of the entry's values is a string or a list of strings. */
export function tomlServer(entry: Record<string, string | string[]>): Editor {
  const quote = (value: string): string => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const lines = [
    `[${SECTION}.${NAME}]`,
    ...Object.entries(entry).map(
      ([key, value]) =>
        `${key} = ${Array.isArray(value) ? `[${value.map(quote).join(", ")}]` : quote(value)}`,
    ),
  ];
  const state = (text: string) => serverState(read(text).ours, entry);
  return {
    snippet: lines.join("\n"),
    state,
    add(text, memo) {
      const found = state(text);
      if (found === "current" || found === "custom") return text;
      if (found === "absent") memo.notes.server = "added";
      const [table] = findTables(text);
      const result = table ? splice(text, table, lines.join(lineEndOf(text))) : appendBlock(text, lines);
      return confirmed(text, result, entry);
    },
    remove(text, memo) {
      const found = state(text);
      if (found === "absent" || (found === "custom" && !memo.notes.server)) return text;
      return confirmed(text, findTables(text).reduceRight(removeBlock, text), undefined);
    },
  };
}
