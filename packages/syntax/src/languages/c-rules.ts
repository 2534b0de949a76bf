import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { children, each, field, type Rules, unquote } from "../language.js";
import { wordEnd } from "../source-text.js";

const GOOGLE_TEST = /^(TEST|TEST_[FP]|TYPED_TEST(_P)?|GTEST_TEST)$/;
const NAMED_TEST = /^(BOOST_(AUTO|FIXTURE)_TEST_CASE|START_TEST)$/;
const TITLED_TEST = /^(TEST_CASE(_METHOD|_FIXTURE)?|SCENARIO|TEMPLATE_TEST_CASE)$/;
const KEYWORD = /^(if|else|for|while|do|switch|return|sizeof|defined|catch|void|int|char|__\w+__)$/;
const WRAPPING_DECLARATOR = /^(pointer|reference|parenthesized|attributed|array|init|function)_declarator$/;

/** The name at the heart of a declarator, and whether it is a function rather than a pointer to one. */
function declared(declarator: Node | undefined): { name: Node | undefined; isFunction: boolean } {
  let name = declarator;
  let isFunction = false;
  while (name && WRAPPING_DECLARATOR.test(name.type)) {
    if (!/^(parenthesized|attributed)/.test(name.type)) isFunction = name.type === "function_declarator";
    name =
      field(name, "declarator") ?? children(name).find((child) => /declarator|identifier/.test(child.type));
  }
  return { name, isFunction: isFunction || name?.type === "operator_cast" };
}

/** Splits `A<T>::b` into `b` and `A`. */
function splitName(node: Node | undefined, file: Collector): { name: string; owner: string } {
  const owners: string[] = [];
  let last = node;
  while (last?.type === "qualified_identifier") {
    const scope = field(last, "scope");
    if (scope) owners.push(file.textOf(field(scope, "name") ?? scope));
    last = field(last, "name");
  }
  if (last?.type.startsWith("template_")) last = field(last, "name");
  file.claim(last?.type === "destructor_name" ? last.firstNamedChild : last);
  const written =
    last?.type === "operator_cast" ? `operator ${file.textOf(field(last, "type"))}` : file.textOf(last);
  return { name: written.replace(/\s+/g, " "), owner: owners.join(".") };
}

function isVisible(node: Node, name: Node | undefined, file: Collector): boolean {
  return file.scope.kind === "class"
    ? !file.scope.membersHidden
    : !/\bstatic\s/.test(file.headOf(node, name));
}

function defineMacroTest(node: Node, macro: string, file: Collector): boolean {
  if (!GOOGLE_TEST.test(macro) && !NAMED_TEST.test(macro)) return false;
  const head = file.headOf(node, field(node, "body"));
  const [, first, second] = /\(\s*(\w+)\s*(?:,\s*(\w+))?/.exec(head) ?? [];
  if (!first) return false;
  const suite = GOOGLE_TEST.test(macro) && second ? first : undefined;
  const name = suite && second ? second : first;
  file.addTest(node, name, suite ? [suite] : []);
  file.mute(field(node, "declarator") ?? node);
  file.define(node, name, "function", { owner: suite, exported: false });
  return true;
}

function defineFunction(node: Node, file: Collector): void {
  const { name: nameNode, isFunction } = declared(field(node, "declarator"));
  const { name, owner } = splitName(nameNode, file);
  if (defineMacroTest(node, name, file)) return;
  const isCast = name.startsWith("operator ");
  // Inside a function, what looks like a definition is a loop macro.
  if (!(isFunction || isCast) || KEYWORD.test(name) || (file.scope.local && file.scope.kind !== "class")) {
    if (isFunction || file.scope.local) file.enterBlock(node);
    return;
  }
  const kind = file.scope.kind === "class" || owner ? "method" : "function";
  file.define(node, name, kind, { owner, exported: isVisible(node, nameNode, file) });
}

/** Variables outside functions are symbols. Prototypes are not: the definition is the place to read. */
function readDeclaration(node: Node, file: Collector): void {
  for (const declarator of node.childrenForFieldName("declarator")) {
    const { name: nameNode, isFunction } = declared(declarator);
    const { name, owner } = splitName(nameNode, file);
    if (file.scope.local) continue;
    const head = file.headOf(node, nameNode);
    const options = { owner, exported: isVisible(node, nameNode, file) };
    if (isFunction) {
      if (/=\s*0\s*;$/.test(file.textOf(node))) file.declare(node, name, "method", options);
    } else if (file.scope.kind === "class" ? /\bstatic\s/.test(head) : !/\bextern\s/.test(head)) {
      file.declare(node, name, "constant", options);
    }
  }
}

function defineRecord(node: Node, file: Collector): void {
  if (!field(node, "body")) return;
  const { name, owner } = splitName(field(node, "name"), file);
  const exported = !file.scope.membersHidden;
  if (!file.define(node, name, "class", { owner, exported })) file.enter(node, { kind: "class" });
  file.scope.membersHidden = node.type === "class_specifier";
}

function defineTypedef(node: Node, file: Collector): void {
  const type = field(node, "type");
  const hasBody = field(type, "body") !== undefined;
  const tag = file.textOf(field(type, "name"));
  const names = node.childrenForFieldName("declarator").map((declarator) => declared(declarator).name);
  for (const name of names) {
    if (hasBody && file.textOf(name) === tag) file.claim(name);
    else file.declare(node, name, hasBody && !tag ? "class" : "type");
  }
  if (hasBody) file.wrap(node, type);
}

function defineMacro(node: Node, file: Collector): void {
  const name = field(node, "name");
  const value = field(node, "value");
  const takesArguments = node.type === "preproc_function_def";
  file.claim(name);
  // An empty macro is an include guard or a switch.
  if (!takesArguments && !file.textOf(value).trim()) return;
  const { scope } = file;
  file.scope = { ...scope, path: "", local: false, exported: true };
  if (takesArguments || !scope.local) file.declare(node, name, takesArguments ? "function" : "constant");
  file.scope = scope;
  for (const { 1: callee, index } of file.textOf(value).matchAll(/"(?:[^"\\]|\\.)*"|\b([A-Za-z_]\w*)\(/g)) {
    const start = (value?.startIndex ?? 0) + index;
    if (callee && !KEYWORD.test(callee)) file.referAt(start, start + callee.length, "call");
  }
}

/** To the grammar, Catch2's `TEST_CASE("title") { ... }` is a call that lacks a semicolon, then a block. */
function readTitledTest(node: Node, file: Collector): void {
  const title = children(field(node, "arguments")).find((argument) => argument.type === "string_literal");
  const body = node.parent?.nextNamedSibling;
  if (!title || body?.type !== "compound_statement") return;
  file.wrap(node, body);
  file.addTest(body, unquote(file.textOf(title)), []);
}

/** What C and C++ share. */
export const cRules: Rules = {
  preproc_include(node, file) {
    const path = file.textOf(field(node, "path"));
    if (/^["<]/.test(path))
      file.addImport(node, { specifier: path.slice(1, -1), kind: path[0] === '"' ? "relative" : "import" });
  },
  ...each("preproc_def preproc_function_def", defineMacro),
  function_definition: defineFunction,
  ...each("declaration field_declaration", readDeclaration),
  ...each("struct_specifier union_specifier enum_specifier class_specifier", defineRecord),
  enumerator(node, file) {
    if (!file.scope.local) file.declare(node, field(node, "name"), "constant");
  },
  type_definition: defineTypedef,
  compound_statement(node, file) {
    if (!file.scope.local) file.enterBlock(node);
  },
  call_expression(node, file) {
    const name = file.refer(field(node, "function"), "call")?.name ?? "";
    if (TITLED_TEST.test(name)) readTitledTest(node, file);
  },
  type_identifier: (node, file) => file.refer(node, "type"),
  identifier(node, file) {
    // A table of functions uses them without calling them.
    if (file.scope.kind === "constant")
      file.referAt(node.startIndex, wordEnd(file.text, node.startIndex), "type");
    else file.referIfCapitalized(node);
  },
  initializer_list(node, file) {
    if (!file.scope.local && file.scope.kind !== "constant") file.enter(node, { kind: "constant" });
  },
};
