import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, field, type LanguageSupport, unquote } from "../language.js";
import { readMarkup } from "./markup.js";

const FUNCTION = /^def(?:p|macrop?|guardp?|delegate|np?)?$/;
const SPECIAL_FORM =
  /^(?:if|unless|case|cond|with|for|try|receive|quote|unquote|raise|defstruct|defexception)$/;
const TEMPLATE = /(~H""")([\s\S]*?)"""/g;

function defineModule(node: Node, first: Node, file: Collector): void {
  file.mute(first);
  const path = file.textOf(first).split(".");
  file.define(node, path.pop(), "module", { owner: path.join(".") });
}

function defineFunction(node: Node, keyword: string, first: Node, file: Collector): void {
  const head = first.type === "binary_operator" ? field(first, "left") : first;
  const name = head?.type === "call" ? field(head, "target") : head;
  const previous = file.facts.symbols.at(-1);
  const symbol = file.define(node, name, "function", { exported: !keyword.endsWith("p") });
  // A function's clauses make one symbol.
  if (!symbol || previous?.kind !== "function") return;
  if (previous.name !== symbol.name || previous.container !== symbol.container) return;
  previous.endLine = symbol.endLine;
  file.facts.symbols.pop();
}

/** `alias A.B` is the name `B` of `A`; `import`, `use` and `require` bring in all of a module. */
function readDirective(node: Node, keyword: string, first: Node, file: Collector): void {
  file.mute(node);
  const written = file
    .textOf(first)
    .replace(/\s|#.*/g, "")
    .replace("__MODULE__", file.scope.path);
  if (keyword !== "alias") {
    if (/^[A-Z]/.test(written)) file.addImport(node, { specifier: written, names: [{ name: "*" }] });
    return;
  }
  const [, specifier = "", list, last = ""] = /^(.*?)\.(?:\{(.*)\}|(\w+))$/.exec(written) ?? [];
  const alias = /\bas:\s*(\w+)/.exec(file.textOf(node))?.[1];
  const names = (list ?? last).split(",").filter(Boolean);
  file.addImport(node, { specifier, names: names.map((name) => ({ name, ...(alias && { alias }) })) });
}

/** Handles the calls that are really declarations. Returns false for any other. */
function readDeclaration(node: Node, keyword: string, file: Collector): boolean {
  const [first] = children(childOfType(node, "arguments"));
  if (!first) return false;
  const { kind, local } = file.scope;
  if (/^def(?:module|protocol)$/.test(keyword)) defineModule(node, first, file);
  else if (FUNCTION.test(keyword)) defineFunction(node, keyword, first, file);
  else if (/^(?:alias|import|use|require)$/.test(keyword)) readDirective(node, keyword, first, file);
  else if (/^(?:field|belongs_to|has_one|has_many|embeds_one|embeds_many)$/.test(keyword) && !local)
    file.declare(node, first.type === "atom" ? file.textOf(first).slice(1) : "", "constant");
  else if (/^(?:describe|test|property)$/.test(keyword) && first.type === "string" && kind !== "function") {
    const title = unquote(file.textOf(first));
    if (keyword !== "describe") file.addTest(node, title);
    file.enter(node, { local: keyword !== "describe" });
    file.nameSuite(title);
  } else return false;
  return true;
}

function visitCall(node: Node, file: Collector): void {
  const target = field(node, "target");
  const name = target?.type === "dot" ? field(target, "right") : target;
  if (name?.type !== "identifier") return;
  const word = file.textOf(name);
  if (file.text[node.startIndex - 1] === "@") {
    if (/^(?:doc|spec|impl|tag)$/.test(word) && node.parent) file.attachToNext(node.parent);
    if (word === "behaviour") file.refer(node, "inherit");
    return;
  }
  if (name === target && (SPECIAL_FORM.test(word) || readDeclaration(node, word, file))) return;
  file.referAt(name.startIndex, name.endIndex, "call");
}

/** Elixir, with ExUnit, Ecto's fields and the templates in `~H`. */
export const elixir: LanguageSupport = {
  grammar: "elixir",
  separators: ["."],
  rules: {
    call: visitCall,
    alias: (node, file) => file.refer(node, "type"),
  },
  readText(out) {
    for (const { 1: opening = "", 2: markup = "", index } of out.text.matchAll(TEMPLATE))
      readMarkup(out, markup, index + opening.length, /\{/g);
  },
};
