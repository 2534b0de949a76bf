import { defined } from "./fields.js";
import { unwrapShellResult } from "./shell-result.js";
import type { FileRead, ReadFormat } from "./tool-call.js";

/** The lines of a file that a result shows. A client may have cut a long line or the middle of a long result. */
export interface ShownLines {
  /** Absent when they are counted from the end of the file. */
  startLine?: number;
  /** Without numbers and line ends. */
  lines: string[];
}

function splitLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** The first run of lines whose numbers follow each other. */
function numberedRun(text: string, prefix: RegExp): ShownLines | undefined {
  let startLine: number | undefined;
  const lines: string[] = [];
  for (const line of splitLines(text)) {
    const match = prefix.exec(line);
    if (match) startLine ??= Number(match[1]);
    if (startLine === undefined) continue;
    if (!match || Number(match[1]) !== startLine + lines.length) break;
    lines.push(line.slice(match[0].length));
  }
  return startLine === undefined ? undefined : { startLine, lines };
}

type Reader = (output: string, startLine: number | undefined) => ShownLines | undefined;

const GEMINI_BANNER =
  /^\s*IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d+)-[\s\S]*?--- FILE CONTENT \(truncated\) ---\n/;
const PI_FOOTER = /\n\n\[(?:Showing lines \d+-\d+ of \d+|\d+ more lines in file)[^\n]*\]$/;

/** Not one pattern, which would scan to the end from every opening tag. */
function withoutHookContext(text: string): string {
  const start = text.trimEnd().endsWith("</hook_context>") ? text.indexOf("\n\n<hook_context>") : -1;
  return start < 0 ? text : text.slice(0, start);
}

/** Gemini appends a folder's rules to the first result that touches it. */
function withoutProjectContext(text: string): string {
  const isThere = text.trimEnd().endsWith("\n--- End Project Context ---");
  const start = isThere ? text.lastIndexOf("\n\n--- Newly Discovered Project Context ---\n") : -1;
  return start < 0 ? text : text.slice(0, start);
}

const READERS: Record<ReadFormat, Reader> = {
  plain: (output, startLine) => ({ startLine, lines: splitLines(unwrapShellResult(output).text) }),
  numbered: (output) => numberedRun(unwrapShellResult(output).text, /^ *(\d+)(?:\t|→|$)/),
  opencode: (output) =>
    output.includes("<type>directory</type>") ? undefined : numberedRun(output, /^(\d+)(?::|\|) ?/),
  copilot(output, startLine) {
    // Some releases number the lines.
    const isNumbered = output.startsWith(`${startLine}. `);
    return (
      (isNumbered ? numberedRun(output, /^(\d+)\. ?/) : undefined) ?? { startLine, lines: splitLines(output) }
    );
  },
  pi(output, startLine) {
    const text = output.replace(PI_FOOTER, "\n");
    return { startLine, lines: splitLines(text) };
  },
  gemini(output, startLine) {
    const banner = GEMINI_BANNER.exec(output);
    const text = withoutProjectContext(withoutHookContext(output.slice(banner?.[0].length)));
    return { startLine: banner ? Number(banner[1]) : startLine, lines: splitLines(text) };
  },
};

/** The lines that the result of a read shows. Undefined when they cannot be told from other output. */
export function shownLines(read: FileRead, output: string): ShownLines | undefined {
  const shown =
    read.format && READERS[read.format](output, read.lastLines ? undefined : (read.startLine ?? 1));
  return shown && defined(shown);
}
