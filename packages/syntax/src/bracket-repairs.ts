import type { Node } from "web-tree-sitter";
import { lineAt, lineStartsOf, skipSpaceBack } from "./source-text.js";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const BRACKET_TOKENS = ["(", ")", "[", "]", "{", "}", "${", "#{", "#[", "%w(", "%i(", "{|", "|}", "[[", "]]"];
/** More faults than this are not a slip of the hand. */
const MAX_FAULTS = 8;

interface Bracket {
  index: number;
  /** The closing character of its kind. */
  closer: string;
  opens: boolean;
}

interface Opener extends Bracket {
  /** The indentation of the statement that it belongs to. */
  indent: number;
}

interface Edit {
  index: number;
  remove: number;
  insert: string;
}

/** The brackets that the parser saw, which leaves out those in strings and comments. */
function bracketsOf(root: Node, text: string): Bracket[] {
  return root.descendantsOfType(BRACKET_TOKENS).flatMap((node) => {
    const brackets: Bracket[] = [];
    for (let index = node.startIndex, end = node.endIndex; index < end; index++) {
      const character = text[index] ?? "";
      const closer = CLOSERS[character];
      if (closer || ")]}".includes(character))
        brackets.push({ index, closer: closer ?? character, opens: !!closer });
    }
    return brackets;
  });
}

function indentAt(text: string, lineStart: number): number {
  let end = lineStart;
  while (text[end] === " " || text[end] === "\t") end++;
  return end - lineStart;
}

/** Counting says how many brackets lack a partner; indentation says which. */
function findFaults(brackets: Bracket[], text: string): { unclosed: Opener[]; stray: Bracket[] } {
  const surplus = new Map<string, number>();
  const adjust = (closer: string, by: number) => surplus.set(closer, (surplus.get(closer) ?? 0) + by);
  for (const { closer, opens } of brackets) adjust(closer, opens ? 1 : -1);
  const lineStarts = lineStartsOf(text);
  const open: Opener[] = [];
  const unclosed: Opener[] = [];
  const stray: Bracket[] = [];
  let lineStart = -1;
  let indent = 0;
  for (const bracket of brackets) {
    const start = lineStarts[lineAt(lineStarts, bracket.index) - 1] ?? 0;
    if (start !== lineStart) indent = indentAt(text, start);
    const leadsLine = start !== lineStart && start + indent === bracket.index;
    lineStart = start;
    if (bracket.opens) {
      open.push({ ...bracket, indent });
      continue;
    }
    let top = open.at(-1);
    while (top && (surplus.get(top.closer) ?? 0) > 0) {
      if (top.closer === bracket.closer && !(leadsLine && indent < top.indent)) break;
      unclosed.push(top);
      adjust(top.closer, -1);
      open.pop();
      top = open.at(-1);
    }
    const fits = top?.closer === bracket.closer;
    if (!top || !fits || (leadsLine && indent > top.indent && (surplus.get(bracket.closer) ?? 0) < 0)) {
      stray.push(bracket);
      adjust(bracket.closer, 1);
    } else {
      indent = Math.min(indent, top.indent);
      open.pop();
    }
  }
  return { unclosed: [...unclosed, ...open.reverse()], stray };
}

function lineEnd(text: string, index: number): number {
  const end = text.indexOf("\n", index);
  return end < 0 ? text.length : end;
}

/** The end of the lines that are indented under an opener. */
function blockEnd(text: string, opener: Opener): number {
  let end = lineEnd(text, opener.index);
  for (let start = end + 1; start < text.length; start = lineEnd(text, start) + 1) {
    const indent = indentAt(text, start);
    const first = text[start + indent] ?? "\n";
    if (first === "\n" || first === "#") continue;
    const closesInner = indent === opener.indent && opener.closer !== "}" && ")]}".includes(first);
    if (indent <= opener.indent && !closesInner) break;
    end = lineEnd(text, start);
    if (closesInner) break;
  }
  return end;
}

/** Steps back over what ends a statement or opens its body, which belongs outside the bracket. */
function beforeTerminator(text: string, end: number): number {
  const visible = skipSpaceBack(text, end);
  return "{:;".includes(text[visible - 1] ?? " ") ? visible - 1 : visible;
}

function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let at = 0;
  for (const { index, remove, insert } of edits.toSorted((a, b) => a.index - b.index)) {
    result += text.slice(at, Math.max(at, index)) + insert;
    at = Math.max(at, index + remove);
  }
  return result + text.slice(at);
}

/** Versions of a text with its brackets balanced, likeliest first. Every line keeps its number. */
export function bracketRepairs(root: Node, text: string): string[] {
  const { unclosed, stray } = findFaults(bracketsOf(root, text), text);
  const faults = unclosed.length + stray.length;
  if (faults === 0 || faults > MAX_FAULTS) return [];
  const drop = ({ index }: Bracket): Edit => ({ index, remove: 1, insert: " " });
  const close = (opener: Opener, index: number): Edit => ({ index, remove: 0, insert: opener.closer });
  const strategies = [
    (opener: Opener) => {
      const end = blockEnd(text, opener);
      return close(opener, opener.closer === "}" ? end : beforeTerminator(text, end));
    },
    (opener: Opener) =>
      close(opener, Math.max(opener.index + 1, beforeTerminator(text, lineEnd(text, opener.index)))),
    drop,
  ];
  return [
    ...new Set(strategies.map((mend) => applyEdits(text, [...unclosed.map(mend), ...stray.map(drop)]))),
  ];
}
