import type { CodeSymbol, FileId, FileRole, SourceTree } from "@firstread/contracts";

/** Raise this whenever the same file would give other passages. */
export const PASSAGE_VERSION = 1;

/** A piece of a file, as the model reads it. */
interface Passage {
  line: number;
  text: string;
}

/** How many passages a file may have. Tests and docs are found well through the source that they are about. */
export const PASSAGE_LIMITS: Partial<Record<FileRole, number>> = {
  source: 24,
  schema: 8,
  docs: 4,
  test: 1,
  config: 1,
};

/** The model's time grows with the length, and a definition says what it is for at its start. */
const PASSAGE_CHARACTERS = 360;
const SCANNED_CHARACTERS = 4000;
const WINDOW_LINES = 30;

/** Code as plain words, since a sentence model makes little of `parseURL(raw_text)`. */
export function toWords(text: string): string {
  const words = text
    .slice(0, SCANNED_CHARACTERS)
    .replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return (words ?? []).join(" ");
}

function passage(line: number, ...parts: string[]): Passage {
  return { line, text: toWords(parts.join(" ")).slice(0, PASSAGE_CHARACTERS) };
}

function definitions(symbols: readonly CodeSymbol[], lines: string[], limit: number): Passage[] {
  const size = ({ startLine, endLine }: CodeSymbol): number => endLine - startLine;
  return symbols
    .toSorted((a, b) => size(b) - size(a))
    .slice(0, limit)
    .map(({ name, container = "", docLine, startLine, endLine }) =>
      passage(
        startLine,
        container,
        name,
        ...lines.slice((docLine ?? startLine) - 1, Math.min(endLine, startLine + WINDOW_LINES)),
      ),
    );
}

/** Evenly spread, for a file with no definitions. */
function windows(lines: string[], limit: number): Passage[] {
  const step = Math.max(WINDOW_LINES, Math.ceil(lines.length / (limit + 1)));
  return Array.from({ length: Math.ceil(lines.length / step) - 1 }, (_, at) => (at + 1) * step).map((start) =>
    passage(start + 1, ...lines.slice(start, start + WINDOW_LINES)),
  );
}

/** A file's passages: one for the whole, then its largest definitions. Undefined when the file has gone. */
export function passagesOf(tree: SourceTree, file: FileId): Passage[] | undefined {
  const [entry, lines] = [tree.files[file], tree.readText(file)?.split("\n")];
  if (!entry || !lines) return undefined;
  const limit = (PASSAGE_LIMITS[entry.role] ?? 1) - 1;
  const { symbols = [], testCases = [] } = tree.facts(file) ?? {};
  const names = [...new Set([...testCases, ...symbols].map(({ name }) => name))].slice(0, 50);
  const summary = passage(1, entry.path.replace(/\.[^./]+$/, ""), ...names, ...lines.slice(0, WINDOW_LINES));
  const parts = symbols.length > 0 ? definitions(symbols, lines, limit) : windows(lines, limit);
  return [summary, ...parts].filter(({ text }) => text !== "");
}
