import { lineFinder } from "../check/lexical.js";
import type { LoadedCheck } from "./spec.js";

const MAX_RULE_FILE_LENGTH = 1024 * 1024;

/** Text without what wrapping, emphasis, code marks or an editor's typography add. Line breaks stay. */
function withoutMarks(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/^[ \t]*(?:>|[-+] |\d+\. )/gm, "")
    .replace(/[`*_\\"'‘’“”]|[^\S\n]/g, "");
}

/** What two spellings of one quote share. */
export const gistOf = (text: string): string => withoutMarks(text).replaceAll("\n", "");

/** Finds the line of a quote in a file, and reads each file once. */
export function quoteFinder(
  read: (path: string) => string | undefined,
): (path: string, quote: string) => LoadedCheck["rule"] | undefined {
  const files = new Map<string, { gist: string; lineAt(offset: number): number }>();
  return (path, quote) => {
    let file = files.get(path);
    if (!file) {
      const lines = withoutMarks(read(path)?.slice(0, MAX_RULE_FILE_LENGTH) ?? "");
      const lineOf = lineFinder(lines);
      const lineAt = (offset: number): number => {
        // Each line break before the offset moves it on by one.
        let line = 1;
        while (lineOf(offset + line) > line) line = lineOf(offset + line);
        return line;
      };
      file = { gist: lines.replaceAll("\n", ""), lineAt };
      files.set(path, file);
    }
    const gist = gistOf(quote);
    const at = gist ? file.gist.indexOf(gist) : -1;
    return at < 0 ? undefined : { path, line: file.lineAt(at), text: quote.trim() };
  };
}
