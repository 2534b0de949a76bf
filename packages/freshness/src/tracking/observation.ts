import type { FileRead } from "@firstread/agents";

/** One displayed line, without its number. */
export interface Row {
  text: string;
  /** What the tool may have left off: the line's `start` or `end`, or the `space` around it. */
  cut?: "start" | "end" | "space";
}

/** Consecutive lines of a file in a tool's result. */
export interface Excerpt {
  rows: Row[];
  /** The line that the tool says it starts at, which may be wrong. Undefined means the end of the file. */
  startLine: number | undefined;
  numbered: boolean;
  /** Whether it claims to be the whole file. */
  isWhole: boolean;
  /** Where the rows are in the result's text, numbers included. */
  from: number;
  to: number;
}

/** What an edit tool was asked to do. */
export type Edit =
  | { kind: "write"; text: string }
  | { kind: "replace"; replacements: { oldText: string; newText: string; all: boolean }[] }
  | { kind: "insert"; afterLine: number; text: string }
  | { kind: "unknown" };

/** What one tool call showed of a file, or did to it. */
export interface Observation {
  /** As the agent wrote it. */
  path: string;
  /** Undefined for a read. */
  edit?: Edit;
  excerpts: Excerpt[];
  /** False when the text may not be this file's: a shell may be in another folder, or add words of its own. */
  isCertain: boolean;
  /** What a read asked for, and all that came back, if the host tells. It is used when no excerpt can be placed. */
  request?: { read: FileRead; output: string | undefined };
}
