import type { FileRead } from "@firstread/agents";
import type { Sighting } from "../ledger/model.js";
import { isSealed } from "./seal.js";

const SAMPLE_LINES = 5;

/**
 * Recognises a read whose lines are mixed with other output, as those of `cat a b` are, or escaped, as a
 * script prints them. Only lines found verbatim get a place, so only they can be rewritten. Without the output,
 * the read is taken to have shown the lines that it asked for.
 */
export function findInOutput(
  { startLine = 1, endLine, lastLines }: FileRead,
  output: string | undefined,
  lines: string[],
): Pick<Sighting, "runs" | "place"> | undefined {
  const start = lastLines === undefined ? startLine - 1 : Math.max(0, lines.length - lastLines);
  const asked = lines.slice(start, endLine);
  const telling = asked.filter((line) => /\w/.test(line) && !isSealed(line));
  if (telling.length === 0) return undefined;
  const runs = [{ row: 0, start, end: start + asked.length }];
  if (output === undefined) return { runs };

  for (const text of [asked.join("\n"), asked.join("\r\n")]) {
    const from = `\n${output}`.indexOf(`\n${text}`);
    const to = from + text.length;
    if (from >= 0 && /^[\r\n]?$/.test(output.charAt(to)))
      return { runs, place: { from, to, rows: asked.length } };
  }
  // A client that shortens output keeps its start or its end.
  const isPrinted = (line: string) =>
    output.includes(line) || output.includes(JSON.stringify(line).slice(1, -1));
  const ends = [telling.slice(0, SAMPLE_LINES), telling.slice(-SAMPLE_LINES)];
  return ends.some((sample) => sample.every(isPrinted)) ? { runs } : undefined;
}
