// What each client's tools mean. Names hardly clash between clients, so one table serves a caller that
// has only a message list and does not know whose it is.
import { defined, type Fields, fieldsOf, integerOf, textOf } from "./fields.js";
import { manyFilesRead } from "./many-files.js";
import { patchEdits } from "./patch.js";
import { commandsOf } from "./shell/commands.js";
import { editsOf } from "./shell/edits.js";
import { readsOf } from "./shell/reads.js";
import { readSteps } from "./shell/steps.js";
import { unwrapShellResult } from "./shell-result.js";
import type { FileEdit, McpTool, ReadFormat, ToolCall, ToolUse } from "./tool-call.js";

type Describe = (input: Fields, call: ToolCall) => Partial<ToolUse>;

const MAX_ITEMS = 200;
const MAX_STEPS = 1000;

function pathOf(input: Fields): string | undefined {
  return textOf(
    input.file_path,
    input.filePath,
    input.path,
    input.AbsolutePath,
    input.TargetFile,
    input.absolute_path,
    input.notebook_path,
    input.target_file,
  );
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function read(
  input: Fields,
  format: ReadFormat | undefined,
  first?: number,
  last?: number,
): Partial<ToolUse> {
  const path = pathOf(input);
  if (path === undefined) return {};
  if (first !== undefined && first < 0) return { reads: [{ path, lastLines: -first, format }] };
  const startLine = first === undefined && last === undefined ? undefined : Math.max(first ?? 1, 1);
  const endLine = last !== undefined && last >= (startLine ?? 1) ? last : undefined;
  return { reads: [defined({ path, startLine, endLine, format })] };
}

function readByOffset(input: Fields, format: ReadFormat): Partial<ToolUse> {
  const [offset, limit] = [integerOf(input.offset), integerOf(input.limit)];
  return read(input, format, offset, limit && Math.max(offset ?? 1, 1) + limit - 1);
}

function readByRange(input: Fields, format: ReadFormat, range: unknown): Partial<ToolUse> {
  const [first, last] = listOf(range);
  return read(input, format, integerOf(first), integerOf(last));
}

function readByLines(input: Fields, format?: ReadFormat): Partial<ToolUse> {
  return read(
    input,
    format,
    integerOf(input.start_line, input.startLine),
    integerOf(input.end_line, input.endLine),
  );
}

/** Describes a call that does one thing for each item of a list. A bare string is the item's `key`. */
function each(listName: string, key: string, describe: Describe): Describe {
  return (input, call) => {
    const items = listOf(input[listName]);
    const own = items.length === 1 ? call : { name: call.name, input };
    const uses = items
      .slice(0, MAX_ITEMS)
      .map((item) => describe(typeof item === "string" ? { [key]: item } : fieldsOf(item), own));
    return {
      // The result then holds the output of them all.
      reads: uses.flatMap(({ reads = [] }) =>
        own === call ? reads : reads.map(({ format: _, ...rest }) => rest),
      ),
      edits: uses.flatMap(({ edits = [] }) => edits),
      commands: uses.flatMap(({ commands = [] }) => commands),
    };
  };
}

function edit(change: FileEdit["change"]): Describe {
  return (input) => {
    const path = pathOf(input);
    return path === undefined ? {} : { edits: [{ path, change }] };
  };
}

const applyPatch: Describe = (input, call) => ({
  edits: patchEdits(textOf(input.command, input.patchText, input.input, input.patch, call.input) ?? ""),
});

function runLine(command: unknown, folder: string | undefined, status: number | undefined): ToolUse {
  const isLine =
    typeof command === "string" ||
    (Array.isArray(command) && command.every((word) => typeof word === "string"));
  const steps = isLine ? readSteps(command, folder) : [];
  // Summing a program up is the costly part, and the last ones decide the exit status.
  const commands = commandsOf(steps.slice(-MAX_STEPS), status);
  return { reads: readsOf(steps), edits: editsOf(steps), commands };
}

const shell: Describe = (input, { name, output = "", exitCode }) => {
  const line = input.command ?? input.cmd ?? input.CommandLine ?? input.command_line;
  // To PowerShell a backslash divides a path, and escapes nothing.
  const isPowerShell =
    typeof line === "string" && (/^powershell$/i.test(name) || /^\s*Get-Content /i.test(line));
  return runLine(
    isPowerShell ? line.replaceAll("\\", "/") : Array.isArray(input.args) ? [line, ...input.args] : line,
    textOf(input.workdir, input.dir_path, input.working_directory, input.Cwd, input.cwd),
    exitCode ?? unwrapShellResult(output).exitCode,
  );
};

const shells = each("commands", "command", shell);

/** OpenAI's own shell tool takes a list of lines, and others of that name take one. */
const anyShell: Describe = (input, call) => (Array.isArray(input.commands) ? shells : shell)(input, call);

/** Codex's `exec` runs a script that the model wrote. Only commands given as a plain string literal can be seen. */
const script: Describe = (input, call) => {
  const source = textOf(input.input, call.input) ?? "";
  const literal = (key: string, text: string): string | undefined =>
    textOf(
      fieldsOf(`{"value":${new RegExp(`\\b${key}"?\\s*:\\s*("(?:[^"\\\\]|\\\\.)*")`).exec(text)?.[1]}}`)
        .value,
    );
  const uses = source
    .split("tools.exec_command(")
    .slice(1)
    .map((text) => runLine(literal("cmd", text), literal("workdir", text), undefined));
  return {
    // The script chooses what to print.
    reads: uses.flatMap(({ reads }) => reads.map(({ format: _, ...rest }) => rest)),
    edits: [...uses.flatMap(({ edits }) => edits), ...patchEdits(source.replaceAll("\\n", "\n"))],
    commands: uses.flatMap(({ commands }) => commands),
  };
};

/** The one tool with which OpenHands views, creates and edits. */
const editor: Describe = (input, call) => {
  if (input.command !== "view") return edit(input.command === "create" ? "write" : "modify")(input, call);
  return readByRange(input, "numbered", input.view_range);
};

const TOOLS: [names: string[], Describe][] = [
  [
    ["Read"],
    (input) =>
      input.read_range ? readByRange(input, "opencode", input.read_range) : readByOffset(input, "numbered"),
  ],
  [["read"], (input) => readByOffset(input, "filePath" in input ? "opencode" : "pi")],
  [["read_file"], (input) => readByLines(input, "gemini")],
  [["read_code", "fs_read"], (input) => readByLines(input)],
  [["read_files"], each("files", "path", (input) => readByLines(input))],
  [["read_many_files"], (_, { output = "" }) => ({ reads: manyFilesRead(output) })],
  [["view"], (input) => readByRange(input, "copilot", input.view_range)],
  [["view_file"], (input) => read(input, "opencode", integerOf(input.StartLine), integerOf(input.EndLine))],
  [["str_replace_editor", "str_replace_based_edit_tool", "file_editor"], editor],
  [
    [
      "Edit",
      "MultiEdit",
      "NotebookEdit",
      "StrReplace",
      "edit",
      "multiedit",
      "replace",
      "replace_file_content",
      "multi_replace_file_content",
      "editor",
      "edit_file",
      "fs_append",
      "insert_edit_into_file",
      "replace_in_file",
      "replace_string_in_file",
      "str_replace",
      "write_code",
    ],
    edit("modify"),
  ],
  [["Write", "write", "write_file", "write_to_file", "create", "create_file", "fs_write"], edit("write")],
  [["multi_replace_string_in_file"], each("replacements", "path", edit("modify"))],
  [["editFiles"], each("files", "path", edit("modify"))],
  [["Delete"], edit("delete")],
  [["apply_patch", "patch"], applyPatch],
  [
    [
      "Bash",
      "PowerShell",
      "Shell",
      "bash",
      "shell",
      "shell_command",
      "exec_command",
      "run_shell_command",
      "run_command",
      "execute_bash",
      "terminal",
      "execute_command",
      "local_shell",
      "powershell",
      "run_commands",
      "run_in_terminal",
    ],
    anyShell,
  ],
  [["exec"], script],
];

/** The tools of the common file servers. What they return is their own affair, so a read has no format. */
function mcpFiles(tool: string, input: Fields): Partial<ToolUse> {
  const given: unknown[] = Array.isArray(input.paths) ? input.paths : [input.path ?? input.relative_path];
  const paths = given.filter((path) => typeof path === "string");
  if (/^read_(?:text_file|file|multiple_files)$/.test(tool))
    return { reads: paths.map((path) => ({ path })) };
  const change = tool === "edit_file" ? "modify" : tool === "write_file" ? "write" : undefined;
  return change ? { edits: paths.map((path) => ({ path, change })) } : {};
}

function mcpToolOf(name: string): McpTool | undefined {
  // OpenCode and Copilot join server and tool with one sign, so only our own server's name can be split off.
  const [, server, tool] =
    /^mcp__(.+?)__(.+)$/.exec(name) ?? /^(?:mcp_)?(firstread)[_-](.+)$/.exec(name) ?? [];
  return tool === undefined ? undefined : { server, tool };
}

/** The reads, edits, commands or MCP tool behind any supported client's tool call. An unknown tool did none of them. */
export function describeTool(call: ToolCall): ToolUse {
  const nothing: ToolUse = { reads: [], edits: [], commands: [] };
  const mcp = call.mcp ?? mcpToolOf(call.name);
  if (mcp) return { ...nothing, mcp, ...(!call.failed && mcpFiles(mcp.tool, fieldsOf(call.input))) };
  const describe = TOOLS.find(([names]) => names.includes(call.name))?.[1];
  // A command line that fails may have done part of its work; any other failed tool did nothing.
  if (!describe || (call.failed && describe !== anyShell)) return nothing;
  return { ...nothing, ...describe(fieldsOf(call.input), call) };
}

/** The paths that a call is about: the files that it read or changed, else the one in its arguments. */
export function pathsNamedBy(call: ToolCall): string[] {
  const { reads, edits } = describeTool(call);
  return [...edits, ...reads].map(({ path }) => path).concat(pathOf(fieldsOf(call.input)) ?? []);
}
