import { type FileFacts, keyPosting, type LineRange } from "@firstread/contracts";

/** One passage of a file: its own lines, and what the parser's facts say about it. */
interface Passage {
  /** Offsets in the file's text, in order. */
  spans: { start: number; end: number }[];
  /** That of its definition or test case; empty for the file's remaining text. */
  name: string;
  isDefinition: boolean;
  /** The names that it calls, uses as types or inherits from. */
  references: string[];
  /** The terms of the keys that it declares or uses. */
  keys: string[];
}

function emptyPassage(name: string, isDefinition: boolean): Passage {
  return { spans: [], name, isDefinition, references: [], keys: [] };
}

/** Each line's passage, by line number. */
function ownersOf(lineCount: number, { symbols, testCases }: FileFacts): Uint32Array {
  const ranges: (LineRange & { passage: number })[] = [];
  for (const { docLine, startLine, endLine } of symbols)
    ranges.push({ startLine: docLine ?? startLine, endLine, passage: ranges.length + 1 });
  for (const { startLine, endLine } of testCases)
    ranges.push({ startLine, endLine, passage: ranges.length + 1 });
  // The sort is stable, so of two ranges of one size the later wins.
  ranges.sort((a, b) => b.endLine - b.startLine - (a.endLine - a.startLine));
  const owners = new Uint32Array(lineCount + 1);
  for (const { passage, startLine, endLine } of ranges) owners.fill(passage, startLine, endLine + 1);
  return owners;
}

/** Cuts a file as `TextIndex` numbers it. Each line belongs to the innermost definition around it. */
export function splitPassages(text: string, facts: FileFacts | undefined): Passage[] {
  const rest = emptyPassage("", false);
  const passages = [rest];
  if (!facts) {
    rest.spans.push({ start: 0, end: text.length });
    return passages;
  }
  for (const { name } of facts.symbols) passages.push(emptyPassage(name, true));
  for (const { name } of facts.testCases) passages.push(emptyPassage(name, false));

  const lineEnds = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineEnds.push(at + 1);
  lineEnds.push(text.length);
  const owners = ownersOf(lineEnds.length - 1, facts);
  for (let line = 1, start = 0; line < owners.length; line++) {
    if (line + 1 < owners.length && owners[line + 1] === owners[line]) continue;
    const end = lineEnds[line] ?? 0;
    passages[owners[line] ?? 0]?.spans.push({ start, end });
    start = end;
  }
  for (const { name, line } of facts.references) passages[owners[line] ?? 0]?.references.push(name);
  for (const key of facts.keys ?? []) passages[owners[key.line] ?? 0]?.keys.push(keyPosting(key));
  return passages;
}
