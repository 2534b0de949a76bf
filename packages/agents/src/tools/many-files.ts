import type { FileRead } from "./tool-call.js";

/** Gemini's `read_many_files` takes globs, so only its result tells which files it read. */
const HEADING = /^--- ((?:\/|[A-Za-z]:[\\/]|\\\\).*) ---\n\n/m;
const CUT = /^\[WARNING: .*\n\n?/;

/** The files in a result of `read_many_files`. */
export function manyFilesRead(output: string): FileRead[] {
  const [, ...parts] = output.split(HEADING);
  return parts.flatMap((path, at): FileRead[] => {
    const text = parts[at + 1] ?? "";
    if (at % 2 === 1) return [];
    if (!CUT.test(text)) return [{ path }];
    const [shown = ""] = text.replace(CUT, "").split("\n--- End of content ---");
    return [{ path, startLine: 1, endLine: shown.trimEnd().split("\n").length }];
  });
}
