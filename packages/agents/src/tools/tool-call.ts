import type { CommandSummary } from "@firstread/contracts";

/** One finished call of an agent's tool. */
export interface ToolCall {
  /** The client's own name for the tool, such as `Read` or `run_shell_command`. */
  name: string;
  /** Its arguments: an object, the JSON text of one, or a free-form tool's text. */
  input: unknown;
  /** The result as the model sees it, as far as the client tells. */
  output?: string;
  id?: string;
  /** Whether the client reported an error. */
  failed?: boolean;
  /** A shell tool's exit status, when the client gives it apart from the output. */
  exitCode?: number;
  /** Set when the client says that this is an MCP tool. */
  mcp?: McpTool;
}

/** A tool of an MCP server. */
export interface McpTool {
  server?: string;
  tool: string;
}

/**
 * How a result lays out the lines of a file: `plain` as they are, `numbered` after a number and a tab,
 * or in the wrapping of one client's read tool.
 */
export type ReadFormat = "plain" | "numbered" | "gemini" | "opencode" | "pi" | "copilot";

/** Lines of a file that a call asked to see. With no range, it asked for the whole file. */
export interface FileRead {
  /** Absolute, or relative to the agent's working folder. A `cd` before it has been applied. */
  path: string;
  /** 1-based. */
  startLine?: number;
  /** Inclusive; it may lie past the end of the file. */
  endLine?: number;
  /** This many lines from the end, as with `tail`. */
  lastLines?: number;
  /** Absent when the result holds other output too, as that of `cat a b` does. */
  format?: ReadFormat;
}

/** A file that a call changed. */
export interface FileEdit {
  /** Absolute, or relative to the agent's working folder. */
  path: string;
  /** `write` replaces or creates the whole file. */
  change: "modify" | "write" | "delete";
}

/** One program of a shell command line. */
export interface CommandRun {
  /** Safe to store. */
  summary: CommandSummary;
  /** Its own exit status, when that follows from the line's: in `npm test | tail` it does not. */
  exitCode?: number;
  /** The arguments that could be paths, like {@link FileRead.path}. These are the user's text: do not store them unchecked. */
  operands: string[];
}

/** What a tool call did. */
export interface ToolUse {
  reads: FileRead[];
  edits: FileEdit[];
  commands: CommandRun[];
  mcp?: McpTool;
}
