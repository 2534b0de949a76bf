// Paths, names and messages come from a repository that may be a stranger's. Every renderer keeps them text with these.

// Controls other than tab and line feed, line separators, marks that reorder text, lone surrogates (the
// bytes of a name that are not UTF-8), and the two characters that XML forbids besides.
const UNSAFE = /[^\P{Cc}\t\n]|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
// An underscore inside a word is not emphasis, and agents read `snake_case` better unescaped.
const MARKUP = /[\\`*[\]<>~|]|&(?=#?\w+;)|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g;
const MATH_AND_LINKS = /\$|:(?=\/\/)|(?<=www)\./g;

/** Spells out the characters that could drive a terminal, as `\u001b`. Tabs and line feeds stay. */
export function spellOutControls(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Spells out control characters, so that text stays on one line and cannot drive a terminal. */
export function printable(text: string): string {
  return spellOutControls(text.replace(/[\n\r\t]/g, (character) => SHORT_ESCAPES[character] ?? ""));
}

/** A run of backticks that the text cannot close. */
export function fenceFor(text: string, shortest: number): string {
  let length = shortest;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}

/** A path, name or command as Markdown's inline code. */
export function codeSpan(text: string): string {
  const line = printable(text);
  const fence = fenceFor(line, 1);
  return /^[` ]|[` ]$|^$/.test(line) ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Escapes Markdown's inline markup. A model is better served by addresses and dollar signs as they are. */
export function escapeMarkdown(text: string, reader: "model" | "person"): string {
  const escaped = text.replace(MARKUP, "\\$&");
  return reader === "model" ? escaped : escaped.replace(MATH_AND_LINKS, "\\$&");
}

/** Escapes what would open a heading, a list or a rule at the start of a line of Markdown. */
export function escapeLineStart(line: string): string {
  return line.replace(/^[#+=-]|(?<=^\d+)[.)](?= |$)/, "\\$&");
}
