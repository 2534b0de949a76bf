// Every place where a name is written. Parsing each file again would take seconds, so a lexer tells code from the rest.

/** A name where it is written as a whole word. */
export interface Occurrence {
  index: number;
  line: number;
  /** `text` is prose, data, or the part of a template that is not code. */
  within: "code" | "string" | "comment" | "text";
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const TRIPLE = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''`;
const SLASHES = String.raw`(?<!\\)\/\/.*|(?<!\\)\/\*[\s\S]*?\*\/`;
const HASH = "(?<![$&{])#(?![{[]).*";

const lexer = (comment: string, string: string): RegExp => new RegExp(`(${comment})|${string}`, "g");

const LEXERS: [languages: string, lexer: RegExp][] = [
  [
    "javascript typescript tsx vue svelte astro",
    lexer(`${SLASHES}|<!--[\\s\\S]*?-->`, `${QUOTED}|\`(?:[^\`\\\\]|\\\\[^])*\``),
  ],
  ["go", lexer(SLASHES, `${QUOTED}|\`[^\`]*\``)],
  ["rust", lexer(SLASHES, String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.)'`)],
  [
    "java kotlin scala swift dart csharp c cpp objective-c zig protobuf prisma",
    lexer(SLASHES, `${TRIPLE}|${QUOTED}`),
  ],
  ["python ruby elixir shell graphql", lexer(HASH, `${TRIPLE}|${QUOTED}`)],
  ["php terraform hcl", lexer(`${SLASHES}|${HASH}`, QUOTED)],
  ["lua sql", lexer(String.raw`--\[\[[\s\S]*?\]\]|--.*`, QUOTED)],
  ["css", lexer(String.raw`\/\*[\s\S]*?\*\/`, QUOTED)],
];
const LEXER_OF = new Map(
  LEXERS.flatMap(([names, each]) => names.split(" ").map((name) => [name, each] as const)),
);

/** Whether what a string holds up to some place ends inside an interpolation. */
function isInterpolated(text: string, start: number, index: number): boolean {
  const head = text.slice(Math.max(start, index - 300), index);
  const isFormatted = /(?:\b[rR]?[fF][rR]?|\$)$/.test(text.slice(Math.max(0, start - 3), start));
  return (isFormatted ? /\{[^{}]*$/ : /(?:[$#]\{[^{}]*|\\\([^()]*)$/).test(head);
}

/** Finds a name as `grep -w` does. */
export function findOccurrences(text: string, language: string, name: string): Occurrence[] {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const offsets = Array.from(
    text.matchAll(new RegExp(`(?<!\\w)${escaped}(?!\\w)`, "g")),
    ({ index }) => index,
  );
  const pattern = LEXER_OF.get(language);
  if (pattern) pattern.lastIndex = 0;
  let token = offsets.length > 0 ? pattern?.exec(text) : undefined;
  let [line, lineEnd] = [1, text.indexOf("\n")];
  return offsets.map((index) => {
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    while (token && token.index + token[0].length <= index) token = pattern?.exec(text);
    if (!pattern) return { index, line, within: "text" };
    if (!token || token.index > index) return { index, line, within: "code" };
    if (token[1] !== undefined) return { index, line, within: "comment" };
    return { index, line, within: isInterpolated(text, token.index, index) ? "code" : "string" };
  });
}

const QUALIFIER =
  /(?:([$@]?[\w$]+(?:(?:[?!]?\.|::|->|\\)[\w$]+)*|super\(\))|\S)\s*(?<!\.)(?:[?!&]?\.|::|\??->(?! ))\s*$/;

/** The dotted name before an occurrence, `?` for another expression, or nothing. */
export function qualifierAt(text: string, index: number): string | undefined {
  const before = text.slice(Math.max(0, index - 120), index);
  if (!/[.:>]\s*$/.test(before) || /(?:#|\/\/)[^\n]*\n\s*$/.test(before)) return undefined;
  const match = QUALIFIER.exec(before);
  if (!match) return undefined;
  const isChained =
    /[.)\]]$/.test(before.slice(0, match.index).trimEnd().slice(-1)) && before[match.index - 1] === ".";
  return isChained || !match[1] ? "?" : match[1].replace(/^\$/, "").replace(/[?!]?\.|::|->|\\/g, ".");
}
