import type { Span } from "../ledger/model.js";
import type { Excerpt, Row } from "./observation.js";
import { isSealed, sealOf } from "./seal.js";

/** A file as it may have been when an excerpt that no longer matches it was printed. */
interface Reconstruction {
  lines: string[];
  /** Where the excerpt begins in it. */
  start: number;
}

/** A shown row, and the line of the file that has its text. */
interface Anchor {
  row: number;
  line: number;
}

/** What an excerpt claims of the file. */
type Claim = Pick<Excerpt, "rows" | "startLine" | "isWhole">;

const TAB_WIDTH = 8;
/** In a file that repeats itself, nearly all of an excerpt matches at nearly every line. */
const MAX_COMPARED = 2_000_000;

/** Some editors show tabs as Python's `expandtabs` does. */
function expandTabs(line: string): string {
  let expanded = "";
  for (const [at, part] of line.split("\t").entries()) {
    expanded += (at === 0 ? "" : " ".repeat(TAB_WIDTH - (expanded.length % TAB_WIDTH))) + part;
  }
  return expanded;
}

/** What is left of a line in another encoding when a tool has read it as UTF-8. */
function asciiOf(line: string): string {
  return line.replace(/[^\t -~]/g, "");
}

function shows({ text, cut }: Row, line: string): boolean {
  if (text === line) return true;
  if (isSealed(line)) return cut !== undefined || line.endsWith(sealOf(text));
  if (cut === "end" ? line.startsWith(text) : cut === "start" && line.endsWith(text)) return true;
  if (text.includes("\uFFFD") && asciiOf(text) === asciiOf(line)) return true;
  if (cut === "space" && line.trim() === text.trim()) return true;
  return line.includes("\t") && shows({ text, cut }, expandTabs(line));
}

/** Whether the file shows the rows from this line on. */
function matchesAt(rows: Row[], lines: string[], start: number): boolean {
  if (start < 0 || start + rows.length > lines.length) return false;
  return rows.every((row, at) => shows(row, lines[start + at] ?? ""));
}

/** The line at which the excerpt claims to begin. */
export function expectedStart({ rows, startLine }: Claim, lines: string[]): number {
  return startLine === undefined ? lines.length - rows.length : startLine - 1;
}

/** Where the file holds the excerpt unchanged: the nearest such place to where it claims to be. */
export function findExact(excerpt: Claim, lines: string[]): number | undefined {
  const { rows, isWhole } = excerpt;
  if (isWhole) {
    // Tools differ in whether they print blank lines at the end.
    const isAll = matchesAt(rows, lines, 0) && lines.slice(rows.length).every((line) => line.trim() === "");
    return isAll ? 0 : undefined;
  }
  const expected = Math.max(0, Math.min(expectedStart(excerpt, lines), lines.length));
  let compared = 0;
  for (let distance = 0; distance <= lines.length && compared < MAX_COMPARED; distance++) {
    for (const start of [expected - distance, expected + distance]) {
      if (start < 0 || start + rows.length > lines.length) continue;
      const differs = rows.findIndex((row, at) => !shows(row, lines[start + at] ?? ""));
      if (differs < 0) return start;
      compared += differs;
    }
  }
  return undefined;
}

/** The rows as the snapshot would hold them, so that a diff sees only real differences. */
function inSnapshotForm(rows: Row[], lines: string[]): string[] {
  const plain = new Set(lines);
  const special = lines.filter((line) => isSealed(line) || line.includes("\t"));
  const expanded = new Map(special.map((line) => [expandTabs(line), line]));
  const sealed = new Map(special.filter(isSealed).map((line) => [line.slice(-sealOf("").length), line]));
  let byAscii: Map<string, string> | undefined;
  return rows.map(({ text }) => {
    if (plain.has(text)) return text;
    if (text.includes("\uFFFD")) {
      byAscii ??= new Map(lines.toReversed().map((line) => [asciiOf(line), line]));
      return byAscii.get(asciiOf(text)) ?? text;
    }
    return expanded.get(text) ?? (sealed.size > 0 ? sealed.get(sealOf(text)) : undefined) ?? text;
  });
}

/** The longest choice of anchors that the file holds in the order in which they were shown. */
function inOrder(anchors: Anchor[]): Anchor[] {
  type Chain = { anchor: Anchor; previous: Chain | undefined };
  const best: Chain[] = [];
  for (const anchor of anchors) {
    const length = best.findLastIndex((chain) => chain.anchor.line < anchor.line) + 1;
    best[length] = { anchor, previous: best[length - 1] };
  }
  const ordered: Anchor[] = [];
  for (let chain = best.at(-1); chain; chain = chain.previous) ordered.push(chain.anchor);
  return ordered.reverse();
}

/** The part of the file that the shown lines most likely stood in, going by whole lines that it holds once. */
function findWindow(rows: Row[], shown: string[], lines: string[], expected: number): Span {
  const places = new Map<string, number>();
  for (const [at, line] of lines.entries()) places.set(line, places.has(line) ? -1 : at);
  const anchors = shown.flatMap((text, row) => {
    const line = places.get(text) ?? -1;
    return line >= 0 && !rows[row]?.cut && /\w/.test(text) ? [{ row, line }] : [];
  });
  // A line that has moved must neither shrink the window, nor stretch it over all that lies between.
  const offsets = inOrder(anchors).map(({ row, line }) => line - row);
  const median = offsets.toSorted((a, b) => a - b)[offsets.length >> 1] ?? expected;
  const near = offsets.filter((offset) => Math.abs(offset - median) <= Math.max(shown.length, 50));
  const clamp = (line: number) => Math.max(0, Math.min(line, lines.length));
  const start = clamp(near[0] ?? median);
  return { start, end: Math.max(start, clamp((near.at(-1) ?? median) + shown.length)) };
}

/** The line that a cut row is a part of. Many may begin alike, so it is the one nearest to `expected`. */
function completed(row: Row, lines: string[], expected: number): string | undefined {
  const start = findExact({ rows: [row], startLine: expected + 1, isWhole: false }, lines);
  return start === undefined ? undefined : lines[start];
}

/** Puts an excerpt back into the file, in place of whatever has become of it. */
export function reconstruct(excerpt: Excerpt, lines: string[]): Reconstruction {
  const { rows, isWhole } = excerpt;
  const shown = inSnapshotForm(rows, lines);
  const { start, end } = isWhole
    ? { start: 0, end: lines.length }
    : findWindow(rows, shown, lines, expectedStart(excerpt, lines));
  // A redacted line matches any cut row, so it says nothing about one.
  const open = lines.map((line) => (isSealed(line) ? "\0" : line));
  for (const [at, row] of rows.entries()) {
    const expected = at < rows.length / 2 ? start + at : end - rows.length + at;
    if (row.cut) shown[at] = completed(row, open, expected) ?? row.text;
  }
  return { lines: lines.slice(0, start).concat(shown, lines.slice(end)), start };
}
