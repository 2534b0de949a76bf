import { type LanguageSupport, withoutGrammar } from "../language.js";
import { blank } from "../source-text.js";
import type { TextFacts } from "../text-facts.js";
import { javascript } from "./javascript.js";
import { readMarkup } from "./markup.js";
import { tsx, typescript } from "./typescript.js";

/** Comments are matched too, so that a script inside one is passed over. Attributes may hold `>`. */
const BLOCK =
  /<!--[\s\S]*?(?:-->|$)|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'<>])*>)(?<!\/>)([\s\S]*?)(?:<\/script\s*>|$)/g;
const FRONT_MATTER = /^(\s*---\n)([\s\S]*?\n)---(?:\n|$)/;
const STYLE = /<style(?=[\s>])[\s\S]*?(?:<\/style>|$)/g;
const SERVER_CODE = /<%[\s\S]{0,2000}?%>|\{\{[^\n]{0,500}?\}\}|\{%[^\n]{0,500}?%\}/g;
const EVERY_BRACE = /\{/g;

function scriptBlocks(text: string): { tag: string; start: number; code: string }[] {
  const [, fence, frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  const first = fence ? [{ tag: fence, code: frontMatter, start: fence.length }] : [];
  const after = first.length > 0 ? (fence?.length ?? 0) + frontMatter.length : 0;
  const tagged = [...text.matchAll(BLOCK)].flatMap(({ 1: tag, 2: code = "", index }) =>
    tag && index >= after && !/\btype=["']?[\w/+-]*(json|template|importmap)/.test(tag)
      ? [{ tag, code, start: index + tag.length }]
      : [],
  );
  return [...first, ...tagged];
}

function keepScripts(text: string): string {
  let kept = "";
  for (const { start, code } of scriptBlocks(text)) kept += blank(text.slice(kept.length, start)) + code;
  return kept;
}

function markupReader(braces?: RegExp): (out: TextFacts) => void {
  return (out) => {
    let markup = "";
    for (const { start, code } of scriptBlocks(out.text))
      markup += out.text.slice(markup.length, start) + blank(code);
    readMarkup(out, (markup + out.text.slice(markup.length)).replace(STYLE, blank), 0, braces);
  };
}

function componentOf(script: LanguageSupport, braces?: RegExp): LanguageSupport {
  const own = { prepare: keepScripts, readText: markupReader(braces) };
  const dialect = (language: LanguageSupport, attribute: RegExp) => ({
    language: { ...language, ...own },
    matches: (text: string) => scriptBlocks(text).some(({ tag }) => attribute.test(tag)),
  });
  return {
    ...script,
    ...own,
    dialects: [dialect(tsx, /\blang=["']?tsx\b/), dialect(typescript, /\blang=["']?(ts|typescript)\b/)],
  };
}

/** A Vue component: its scripts and its template, at their lines in the file. */
export const vue = componentOf(javascript);

/** A Svelte component. */
export const svelte = componentOf(javascript, EVERY_BRACE);

/** An Astro page, whose front matter is TypeScript. */
export const astro = componentOf(typescript, EVERY_BRACE);

const withScripts: LanguageSupport = {
  ...javascript,
  readText: markupReader(),
  // Whatever the server fills in becomes a name, which fits in most places.
  prepare: (text) =>
    keepScripts(text.replace(/^\s*---$/m, blank)).replace(SERVER_CODE, (code) => `_${blank(code.slice(1))}`),
  isFragment: true,
};

/** HTML and its template languages. The JavaScript grammar is loaded only for a page that has a script. */
export const html: LanguageSupport = {
  ...withoutGrammar(markupReader(/(?<==)\{(?![{%])|\{(?=@|[\w.]+\()/g)),
  dialects: [
    {
      language: withScripts,
      matches: (text) => scriptBlocks(text).some(({ tag, code }) => tag[0] === "<" && /\S/.test(code)),
    },
  ],
};
