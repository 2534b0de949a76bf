// Template languages differ in their delimiters far more than in their expressions, so one reader serves all.
import { blank, forwardFinder, qualifierBefore } from "../source-text.js";
import { endOfBrackets, pascalCase, type TextFacts } from "../text-facts.js";

const COMMENT =
  /<!--[\s\S]*?(?:-->|$)|<%(?:#|!--)[\s\S]*?(?:%>|$)|\{\{--[\s\S]*?(?:--\}\}|$)|\{\{-? ?\/\*[\s\S]*?(?:\*\/|$)|\{#\s[^\n]{0,500}?#\}|\{% comment[\s\S]*?(?:endcomment|$)/g;
/** ERB, EEx and EJS; Jinja, Go, Vue and Blade; then the attributes of Vue, Angular, Alpine and HTML that hold code. */
const EMBEDDED =
  /<%[\s\S]{0,4000}?%>|\{\{[\s\S]{0,2000}?\}\}|\{%[\s\S]{0,2000}?%\}|\{!![^\n]{0,500}?!!\}|<\?(?:php|=)[\s\S]{0,4000}?\?>|(?<=\s(?:[:@#*]|v-|x-|on)[\w:.-]{1,60}=")[^"]*|(?<=[)\]]=")[^"]*/g;
const DIRECTIVE = /(?<![\w@])@[a-z]\w* ?\(/g;
const STRING = /"(?:[^"\\\n#]|\\.|#(?!\{))*"|'(?:[^'\\\n]|\\.)*'/g;
const NAME = /(?<![\w$@])[A-Za-z_]\w*[?!]?/g;
const TAG = /<(?:(\.[a-z]\w*)|([A-Z][\w.]*)|([a-z]\w*(?:[-:][\w.]+)+))(?=[\s/>])/g;
const DEFINITION = /\{%-?\s*macro\s+(\w+)|\{\{-?\s*(?:define|block)\s+"([^"\n]+)"|\{#snippet\s+(\w+)/g;
const KEYWORD =
  /^(?:if|elsif|elif|else|unless|for|foreach|each|while|until|when|case|switch|in|of|do|end\w*|and|or|not|return|typeof|await|function|fn|with|as|block|extends|include|load|macro|set|define|template|range)$/;
const SEPARATORS = ["?->", "?.", "&.", "->", "::", "."];
const NO_COMMENTS = new Set<number>();
const LONGEST_EXPRESSION = 4000;

function readExpression(out: TextFacts, code: string, offset: number): void {
  const bare = code.replace(STRING, blank);
  for (const { 0: written, index } of bare.matchAll(NAME)) {
    const name = code.startsWith("<%") ? written : written.replace(/[?!]$/, "");
    const after = bare.slice(index + name.length, index + name.length + 2);
    if (KEYWORD.test(name) || bare.endsWith("macro ", index) || /^(?::[^:]|=[^=])/.test(after)) continue;
    const qualifier = qualifierBefore(bare, index, SEPARATORS, NO_COMMENTS);
    const before = bare.slice(Math.max(0, index - 5), index);
    const isCall =
      after.startsWith("(") ||
      /(?:[^|]\| ?|\{%-? ?)$/.test(before) ||
      // Ruby needs no parentheses.
      (code.startsWith("<%") && /^[a-z]/.test(name) && !before.endsWith(":"));
    if (isCall || /^[A-Z]./.test(name)) out.refer(name, isCall ? "call" : "type", offset + index, qualifier);
    if (isCall && !qualifier) out.useKey("helper", name, offset + index);
  }
}

function readTags(out: TextFacts, markup: string, offset: number): void {
  for (const { 1: local, 2: capitalized, 3: dashed = "", index } of markup.matchAll(TAG)) {
    const at = offset + index;
    if (local) {
      out.refer(local.slice(1), "call", at);
      out.useKey("helper", local.slice(1), at);
    } else if (/^x-(?!slot)/.test(dashed)) out.useKey("view", `components.${dashed.slice(2)}`, at);
    else if (dashed.startsWith("livewire:")) out.useKey("view", dashed.replace(":", "."), at);
    else if (!dashed.includes(":")) {
      const path = (capitalized ?? pascalCase(dashed)).split(".");
      const name = path.pop() ?? "";
      out.refer(name, "call", at, path.join("."));
      if (path.length === 0) out.useKey("component", capitalized ?? dashed, at);
    }
  }
}

function readDefinitions(out: TextFacts, markup: string, offset: number): void {
  const [macroEnd, snippetEnd] = [forwardFinder(markup, "endmacro"), forwardFinder(markup, "{/snippet")];
  for (const { 1: macro, 2: view, 3: snippet, index } of markup.matchAll(DEFINITION)) {
    const closing = view ? -1 : (macro ? macroEnd : snippetEnd)(index);
    out.define(
      macro ?? view ?? snippet ?? "",
      "function",
      offset + index,
      offset + Math.max(index, closing) + 1,
    );
    if (view) out.declareKey("view", view, offset + index);
  }
}

/**
 * Records the calls, components and macros of some markup that begins at `offset` in the file.
 * @param braces Matches each `{` that opens an expression, besides the doubled ones.
 */
export function readMarkup(out: TextFacts, text: string, offset = 0, braces = /(?<==)\{(?![{%])/g): void {
  const markup = text.replace(COMMENT, blank);
  readTags(out, markup, offset);
  readDefinitions(out, markup, offset);
  const rest = markup.replace(EMBEDDED, (code, index: number) => {
    readExpression(out, code, offset + index);
    return blank(code);
  });
  for (const opening of [braces, DIRECTIVE]) {
    let end = 0;
    for (const { 0: found, index } of rest.matchAll(opening)) {
      const open = index + found.length - 1;
      if (open < end) continue;
      end = endOfBrackets(rest, open, open + LONGEST_EXPRESSION);
      // Text and tags between the parts of an expression are not code.
      const code = rest.slice(open, end).replace(/(?<=[\w"/}]>)[^<{}]+(?=[<{])|<\/?[\w.]+/g, blank);
      readExpression(out, code, offset + open);
    }
  }
}
