import type { LineRange } from "@firstread/contracts";
import type { Candidate } from "./candidates/candidate.js";
import { estimateTokens } from "./count-tokens.js";
import { definitionsWithin, signatureOf } from "./definitions.js";
import { LINE_CUT } from "./excerpt.js";
import type { Matcher } from "./match-task.js";
import { contains, isBlank, joinRanges, type SourceFile, splitBlocks } from "./source-file.js";

const WINDOW_LINES = 6;
const GAP_TOKENS = 8;
/** The most of an outline that goes to structure rather than to the best lines. */
const STRUCTURE_SHARE = 0.25;
/** How much of a window's score spreads to the next, so that what is shown reads on. */
const SPREAD = 0.4;
const BRANCH =
  /^\s*(?:\} ?)?(?:if|elif|else|for|foreach|while|loop|switch|match|case|when|try|catch|except|with|return)\b/;

function costOf({ lines }: SourceFile, { startLine, endLine }: LineRange): number {
  const kept = lines.slice(startLine - 1, endLine).map((line) => line.slice(0, LINE_CUT.maxTokens));
  return estimateTokens(kept.join("\n")) + GAP_TOKENS;
}

/** From the start of the candidate's own definition to the end of its signature. */
function headOf({ file, startLine, endLine }: Candidate): LineRange {
  const own = file.facts?.symbols.find(
    (symbol) => symbol.endLine === endLine && symbol.startLine >= startLine,
  );
  return own ? signatureOf(file, own) : { startLine, endLine: startLine };
}

/** Nested signatures, or else the branches, outermost first. */
function structureOf(candidate: Candidate): LineRange[] {
  const { file } = candidate;
  const ranges = definitionsWithin(file, candidate).map((symbol) => signatureOf(file, symbol));
  for (let line = candidate.startLine; !candidate.ownLines && line <= candidate.endLine; line++) {
    if (BRANCH.test(file.lines[line - 1] ?? "")) ranges.push({ startLine: line, endLine: line });
  }
  const indent = ({ startLine }: LineRange): number => file.lines[startLine - 1]?.search(/\S/) ?? 0;
  return ranges.sort((first, second) => indent(first) - indent(second));
}

function bestWindows(candidate: Candidate, match: Matcher): LineRange[] {
  const windows = splitBlocks(candidate.file, candidate.ownLines ?? [candidate], WINDOW_LINES);
  const scores = match(candidate.file, windows);
  return windows
    .map((range, at) => ({
      range,
      score: (scores[at] ?? 0) + SPREAD * ((scores[at - 1] ?? 0) + (scores[at + 1] ?? 0)),
    }))
    .sort((first, second) => second.score - first.score)
    .map(({ range }) => range);
}

/** Makes a function that picks a candidate's outline and best lines, for roughly a number of tokens. */
export function createOutliner(candidate: Candidate, match: Matcher): (tokens: number) => LineRange[] {
  const { file } = candidate;
  const [head, structure, windows] = [
    headOf(candidate),
    structureOf(candidate),
    bestWindows(candidate, match),
  ];
  return (tokens) => {
    const chosen = [head];
    let spent = costOf(file, head);
    const take = (ranges: readonly LineRange[], limit: number): void => {
      for (const range of ranges) {
        const cost = costOf(file, range);
        if (spent + cost > limit || isBlank(file, range.startLine)) continue;
        chosen.push(range);
        spent += cost;
      }
    };
    take(windows, tokens * (1 - STRUCTURE_SHARE));
    const unshown = (range: LineRange): boolean => !chosen.some((shown) => contains(shown, range));
    take(structure.filter(unshown), Math.min(tokens, spent + tokens * STRUCTURE_SHARE));
    take(windows.filter(unshown), tokens);
    return joinRanges(file, chosen);
  };
}
