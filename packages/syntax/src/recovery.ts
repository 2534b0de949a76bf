import type { FileFacts, LineRange } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import { bracketRepairs } from "./bracket-repairs.js";
import { removeBrokenStatement } from "./broken-statement.js";
import type { Deadline } from "./deadline.js";
import type { LanguageSupport } from "./language.js";
import { readTree } from "./read-tree.js";
import type { Parse } from "./runtime.js";

/** How many characters the search for a broken statement may parse in all. */
const SEARCH_BUDGET = 1_500_000;
const MIN_SEARCH_PARSES = 10;
const WIDE_ERROR_LINES = 20;

/** How many definitions, tests and imports there are, outside `ignored`. */
function worth(facts: FileFacts, ignored?: LineRange): number {
  const lines = [
    ...facts.symbols.filter(({ kind }) => kind !== "constant").map(({ startLine }) => startLine),
    ...facts.testCases.map(({ startLine }) => startLine),
    ...facts.imports.map(({ line }) => line),
  ];
  return lines.filter((line) => !ignored || line < ignored.startLine || line > ignored.endLine).length;
}

function hasWideError(root: Node): boolean {
  return root
    .descendantsOfType("ERROR")
    .some((node) => node.endPosition.row - node.startPosition.row > WIDE_ERROR_LINES);
}

/** Puts back what the first reading found in the removed lines. */
function restore(mended: FileFacts, original: FileFacts, { startLine, endLine }: LineRange): FileFacts {
  const inside = (line: number) => line >= startLine && line <= endLine;
  const ranges = <T extends LineRange>(kept: T[], found: T[]) =>
    [
      ...kept,
      ...found
        .filter((entry) => inside(entry.startLine))
        .map((entry) => ({ ...entry, endLine: Math.min(entry.endLine, endLine) })),
    ].sort((a, b) => a.startLine - b.startLine);
  const points = <T extends { line: number }>(kept: T[], found: T[]) =>
    [...kept, ...found.filter(({ line }) => inside(line))].sort((a, b) => a.line - b.line);
  return {
    ...original,
    ...mended,
    symbols: ranges(mended.symbols, original.symbols),
    testCases: ranges(mended.testCases, original.testCases),
    imports: points(mended.imports, original.imports),
    references: points(mended.references, original.references),
    hasSyntaxErrors: true,
  };
}

/**
 * Reads a text. Tree-sitter confines most errors by itself, but an unclosed bracket, string or block can
 * swallow the rest of the file, so a text with errors is mended and read again.
 */
export function readWithRepairs(
  text: string,
  language: LanguageSupport,
  parse: Parse,
  deadline: Deadline,
): FileFacts {
  const read = (source: string) =>
    parse(source, deadline, (root) => readTree(root, source, language, deadline));
  const original = parse(text, deadline, (root) => ({
    facts: readTree(root, text, language, deadline),
    repairs: root.hasError ? bracketRepairs(root, text) : [],
    isDamaged: root.hasError && (!language.hasRoutineErrors || hasWideError(root)),
  }));
  let best = original.facts;
  for (const repaired of original.repairs) {
    const facts = read(repaired);
    if (!facts.hasSyntaxErrors && worth(facts) >= worth(best)) return { ...facts, hasSyntaxErrors: true };
    if (worth(facts) >= worth(best)) best = facts;
  }
  if (!original.isDamaged || text.length * MIN_SEARCH_PARSES > SEARCH_BUDGET) return best;

  let budget = SEARCH_BUDGET;
  const mended = removeBrokenStatement(text, (candidate) => {
    budget -= candidate.length;
    return budget > 0 && parse(candidate, deadline, (root) => !root.hasError);
  });
  if (!mended) return best;
  const facts = read(mended.text);
  return worth(facts) >= worth(best, mended.removed) ? restore(facts, best, mended.removed) : best;
}
