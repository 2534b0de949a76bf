import { extname } from "node:path";

/** A text three ways, each as long as the text and with its line breaks. */
export interface Layers {
  /** Without comments. */
  code: string;
  /** Without comments, and without what is between quotes. */
  bare: string;
  comments: string;
}

const quoted = (mark: string): string => `${mark}[^${mark}\\\\\\n]*(?:\\\\.[^${mark}\\\\\\n]*)*${mark}`;
const between = (open: string, close: string): string => `${open}[^]*?(?:${close}|(?![^]))`;
const STRINGS = [between('"""', '"""'), between("'''", "'''"), quoted('"'), quoted("'")];
const BLOCK = between("/\\*", "\\*/");
const SLASHES = "(?<![:\\\\])//.*";
const TEMPLATE = /`[^`\\]*(?:\\[\s\S][^`\\]*)*`/.source;
/** A regular expression may hold any quote. Where a value can begin, a slash is no division. */
const EXPRESSION =
  /\/(?<=(?:^|[(,=:[!&|?{;]|=>|return)[ \t]{0,40}\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,1000}\//
    .source;
const HASH = "(?<![\\w$])#(?![{[]).*";
const DOCSTRING = `^[ \\t]*(?:@\\w*doc (?:~S)?|r)?(?:${between('"""', '"""')}|${between("'''", "'''")})`;
const MARKUP = [
  between("<!--", "-->"),
  between("<%!?(?:#|--)", "%>"),
  between("\\{\\{--", "--\\}\\}"),
  "\\{# .*#\\}",
];

const syntax = (comments: string[], strings: string[]): RegExp =>
  new RegExp(`(${comments.join("|")})${strings.map((each) => `|${each}`).join("")}`, "gm");

const SYNTAXES: [extensions: RegExp, syntax: RegExp][] = [
  [/^[cm]?[jt]sx?$/, syntax([BLOCK, SLASHES], [quoted('"'), quoted("'"), TEMPLATE, EXPRESSION])],
  [/^go$/, syntax([BLOCK, SLASHES], [quoted('"'), quoted("'"), "`[^`]*`"])],
  [/^rs$/, syntax([BLOCK, SLASHES], [quoted('"'), "'\\\\?.'"])],
  [
    /^(?:java|kts?|swift|dart|cs|scala|groovy|gradle|[ch](?:pp|c)?|mm?|proto|prisma|s?css|less|jsonc|zig)$/,
    syntax([BLOCK, SLASHES], STRINGS),
  ],
  [/^php$/, syntax([BLOCK, SLASHES, "(?<!\\S)# .*", ...MARKUP], STRINGS)],
  [/^(?:pyi?|exs?)$/, syntax([DOCSTRING, HASH], STRINGS)],
  [/^(?:rb|rake|jbuilder|sh|bash|zsh|ya?ml|toml|tf|graphql|gql|po|r|pl|)$/, syntax([HASH], STRINGS)],
  [/^(?:sql|surql|lua|hs)$/, syntax([BLOCK, "--.*"], STRINGS)],
  [/^(?:vue|svelte|astro)$/, syntax([...MARKUP, `(?<!\\S)${BLOCK}`, "(?<!\\S)//.*"], [])],
  [/^(?:html?|xml|erb|[hl]?eex|twig|jinja2?|j2|njk|hbs|liquid|ejs|mdx?)$/, syntax(MARKUP, [])],
];

const blank = (text: string): string => text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));

/** Tells comments and strings from code in any common language, by their marks alone. */
export function layersOf(text: string, path: string): Layers {
  const extension = extname(path).slice(1).toLowerCase();
  const pattern = SYNTAXES.find(([extensions]) => extensions.test(extension))?.[1];
  const layers = { code: "", bare: "", comments: "" };
  let at = 0;
  for (const { 0: whole, 1: comment, index } of pattern ? text.matchAll(pattern) : []) {
    const before = text.slice(at, index);
    const empty = blank(whole);
    layers.code += before + (comment ? empty : whole);
    layers.bare += before + (comment ? empty : whole.slice(0, 1) + empty.slice(1, -1) + whole.slice(-1));
    layers.comments += blank(before) + (comment ?? empty);
    at = index + whole.length;
  }
  const rest = text.slice(at);
  return { code: layers.code + rest, bare: layers.bare + rest, comments: layers.comments + blank(rest) };
}

/** Gives the 1-based line of each offset in a text. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) breaks.push(at);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
