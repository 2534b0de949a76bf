import { type FileFacts, PARSED_LANGUAGES } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import { extractFacts } from "@firstread/syntax";
import type { Span } from "../ledger/model.js";
import { unsealed } from "./seal.js";

/** A definition that is shown whole: a function, a method, or a short type or constant. */
export interface Unit extends Span {
  /** With its containers, as `Cart.total`. */
  name: string;
}

/** A file's units, outer ones first. A file without a parser has none, and is handled by lines. */
export interface Outline {
  units: Unit[];
  /** Every definition's name, those of long classes included. */
  names: Set<string>;
  hasSyntaxErrors: boolean;
  isParsed?: boolean;
}

const MAX_TYPE_LINES = 40;
/** A hook's deadline cannot interrupt a parse, and a change needs two. */
const PARSE_TIMEOUT_MS = 1000;
const MAX_PARSED_LINES = 10_000;
const MAX_PARSED_LENGTH = 400_000;

/** Snapshots are never changed in place, so each is parsed once, and its outline goes when it does. */
const outlines = new WeakMap<string[], Outline>();

async function parse(path: string, lines: string[]): Promise<FileFacts | undefined> {
  const { language } = classifyPath(path);
  if (
    lines.length > MAX_PARSED_LINES ||
    lines.reduce((sum, line) => sum + line.length, 0) > MAX_PARSED_LENGTH
  )
    return undefined;
  if (lines.length === 0 || !(PARSED_LANGUAGES as readonly string[]).includes(language)) return undefined;
  try {
    return await extractFacts(lines.map(unsealed).join("\n"), language, { timeoutMs: PARSE_TIMEOUT_MS });
  } catch {
    // Lines do the job too, only less neatly.
    return undefined;
  }
}

function toOutline(facts: FileFacts | undefined, lineCount: number): Outline {
  const symbols = (facts?.symbols ?? []).map(({ name, container, kind, startLine, endLine }) => ({
    name: container ? `${container}.${name}` : name,
    start: startLine - 1,
    end: Math.min(endLine, lineCount),
    isFunction: kind === "function" || kind === "method",
  }));
  const units = symbols.filter(({ start, end, isFunction }, at) => {
    if (isFunction) return start < end;
    const holdsAnother = (symbols[at + 1]?.start ?? end) < end;
    return start < end && end - start <= MAX_TYPE_LINES && !holdsAnother;
  });
  const names = new Set(symbols.map(({ name }) => name));
  return { units, names, isParsed: facts !== undefined, hasSyntaxErrors: facts?.hasSyntaxErrors ?? false };
}

/** The outline of a snapshot. */
export async function outlineOf(path: string, lines: string[]): Promise<Outline> {
  const outline = outlines.get(lines) ?? toOutline(await parse(path, lines), lines.length);
  outlines.set(lines, outline);
  return outline;
}
