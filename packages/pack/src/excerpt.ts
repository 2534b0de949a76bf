import type { LineRange, PackExcerpt } from "@firstread/contracts";
import { spellOutControls } from "@firstread/report/internal";
import { truncateField } from "@firstread/shaping";
import type { Candidate } from "./candidates/candidate.js";
import { type SourceFile, subtract, textOf } from "./source-file.js";

/** Longer lines are data or minified code. Tokenizing one unbroken run also takes quadratic time. */
export const MAX_LINE_LENGTH = 4000;
/** How a partial excerpt shortens a line, in characters. */
export const LINE_CUT = { maxTokens: 400, suffix: " [… rest of line left out]" };
const MAX_NAME_LENGTH = 120;

function byLength(text: string): number {
  return text.length;
}

function cutLines(file: SourceFile, { startLine, endLine }: LineRange): string[] {
  const records = file.lines.slice(startLine - 1, endLine).map((line) => ({ line }));
  return truncateField(records, { field: "line", tokenizer: byLength, ...LINE_CUT }).map(({ line }) => line);
}

function partialText(candidate: Candidate, shown: readonly LineRange[]): string {
  const gaps = subtract(candidate, shown).map(({ startLine, endLine }) => ({
    startLine,
    lines: [startLine === endLine ? `[… line ${startLine}]` : `[… lines ${startLine}-${endLine}]`],
  }));
  return [
    ...shown.map((range) => ({ startLine: range.startLine, lines: cutLines(candidate.file, range) })),
    ...gaps,
  ]
    .sort((first, second) => first.startLine - second.startLine)
    .flatMap(({ lines }) => lines)
    .join("\n");
}

/** A name short enough for a heading; a test's title can be a paragraph. */
export function shortName(name: string): string {
  const options = { field: "name", maxTokens: MAX_NAME_LENGTH, tokenizer: byLength };
  return truncateField([{ name }], options)[0]?.name ?? name;
}

/** A candidate's text as the file has it: whole, or only the `shown` lines with each gap marked. */
export function rawText(candidate: Candidate, shown?: readonly LineRange[]): string {
  return shown ? partialText(candidate, shown) : textOf(candidate.file, candidate);
}

/** A candidate as it appears in a pack. */
export function toExcerpt(candidate: Candidate, shown?: LineRange[], flagged = false): PackExcerpt {
  const { section, file, startLine, endLine, name, signatures } = candidate;
  return {
    section,
    path: file.path,
    startLine,
    endLine,
    names: name === undefined ? [] : [shortName(name)],
    language: file.language,
    form: signatures ? "signatures" : shown ? "outline" : "whole",
    ...(shown && { shown }),
    ...(flagged && { flagged }),
    text: spellOutControls(rawText(candidate, shown)),
  };
}
