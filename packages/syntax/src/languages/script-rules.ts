import type { CodeSymbol, SymbolKind } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import type { Collector, DefineOptions } from "../collector.js";
import { childOfType, children, each, field, type Rules, unquote } from "../language.js";
import { readCall } from "./script-calls.js";
import { loadedModule, readExportList, readImport, readLoadedBinding } from "./script-imports.js";

const FUNCTION_VALUE = /^(arrow_function|function_expression|generator_function)$/;
const TRANSPARENT = /^(parenthesized|as|satisfies|non_null)_expression$/;
const FUNCTION_WRAPPER = /(^|\.)(memo|forwardRef|useCallback|observer|debounce|throttle|memoize|once)$/;
const EXPORTS = /^(module\.)?exports$/;

/** The symbols that began as a signature without a body. */
const signatures = new WeakSet<CodeSymbol>();

/** The expression under casts, parentheses, chained assignments and well-known function wrappers. */
function unwrap(value: Node | undefined, file: Collector): Node | undefined {
  let node = value;
  while (node) {
    const { type } = node;
    if (TRANSPARENT.test(type)) node = children(node)[0];
    else if (type === "assignment_expression") node = field(node, "right");
    else if (type === "call_expression" && FUNCTION_WRAPPER.test(file.textOf(field(node, "function")))) {
      const inner = children(field(node, "arguments"))[0];
      if (!inner || !(FUNCTION_VALUE.test(inner.type) || inner.type === "call_expression")) break;
      node = inner;
    } else break;
  }
  return node;
}

/** Defines a function or class under the name that it is bound to. Returns false for any other value. */
function defineBound(
  node: Node,
  name: Node | string | undefined,
  value: Node | undefined,
  file: Collector,
  options: DefineOptions & { kind: SymbolKind },
): boolean {
  if (!value || !(FUNCTION_VALUE.test(value.type) || value.type === "class")) return false;
  if (file.handled.has(value.id)) return true;
  file.handled.add(value.id);
  file.claim(field(value, "name"));
  file.define(node, name, value.type === "class" ? "class" : options.kind, options);
  return true;
}

function isExported(node: Node, file: Collector): boolean {
  return (
    /(^|\s)export\s/.test(file.headOf(node, node)) ||
    /^@[\s\S]*\sexport\s/.test(file.headOf(node, field(node, "name")))
  );
}

/** Overload signatures and the implementation that follows them make one symbol. */
function mergeOverload(symbol: CodeSymbol | undefined, file: Collector): void {
  const previous = file.facts.symbols.at(-2);
  if (!symbol || !previous || !signatures.has(previous)) return;
  if (previous.name !== symbol.name || previous.container !== symbol.container) return;
  previous.endLine = symbol.endLine;
  file.facts.symbols.pop();
}

function defineCallable(
  node: Node,
  name: Node | string | undefined,
  kind: SymbolKind,
  exported: boolean,
  file: Collector,
): void {
  const symbol = file.define(node, name, kind, { exported });
  mergeOverload(symbol, file);
  if (symbol && node.type.endsWith("_signature")) signatures.add(symbol);
}

/** A rule for a declaration that has a `name` field. */
export function declaration(kind: SymbolKind): Rules[string] {
  return (node, file) => defineCallable(node, field(node, "name"), kind, isExported(node, file), file);
}

function memberName(node: Node, file: Collector): { name: string; exported: boolean } {
  const nameNode = field(node, "name") ?? field(node, "property") ?? field(node, "key");
  const name = unquote(file.textOf(nameNode));
  return { name, exported: !name.startsWith("#") && !/\bprivate\s/.test(file.headOf(node, nameNode)) };
}

/** A method of a class, an interface or an object literal. */
export function defineMethod(node: Node, file: Collector): void {
  const { name, exported } = memberName(node, file);
  defineCallable(node, name, "method", exported, file);
}

function defineProperty(node: Node, file: Collector): void {
  const value = unwrap(field(node, "value"), file);
  const isField = node.type !== "pair";
  if (!value || (!isField && !FUNCTION_VALUE.test(value.type))) return;
  const { name, exported } = memberName(node, file);
  if (defineBound(node, name, value, file, { kind: "method", exported })) return;
  if (/\bstatic\s/.test(file.headOf(node, value))) file.define(node, name, "constant", { exported });
}

function defineVariable(node: Node, file: Collector): void {
  const target = field(node, "name");
  const written = field(node, "value");
  const value = unwrap(written, file);
  if (!target || (value && readLoadedBinding(target, value, file))) return;
  const isAlsoExports =
    written?.type === "assignment_expression" && /^(module\.)?exports\b/.test(file.textOf(written));
  const exported = isAlsoExports || isExported(node, file);
  const isTopLevel = file.scope.kind === "file" || file.scope.kind === "module";
  if (target.type === "identifier") {
    file.claim(target);
    if (defineBound(node, target, value, file, { kind: "function", exported })) return;
    if (isTopLevel) file.define(node, target, "constant", { exported });
  } else if (isTopLevel) {
    for (const entry of children(target)) {
      const name = field(entry, "value") ?? field(entry, "left") ?? entry;
      if (name.type.includes("identifier")) file.declare(node, name, "constant", { exported });
    }
  }
}

function readDefaultExport(node: Node, written: Node | undefined, file: Collector): void {
  const value = unwrap(written, file);
  if (defineBound(node, field(value, "name") ?? "default", value, file, { kind: "function" })) return;
  const specifier = loadedModule(value, file);
  if (value && specifier) {
    file.handled.add(value.id);
    file.addImport(node, { specifier, names: [{ name: "*" }], kind: "reexport" });
  }
  for (const entry of value?.type === "object" ? children(value) : [value]) {
    const name = field(entry, "value") ?? entry;
    if (name?.type.endsWith("identifier")) file.exportedNames.add(file.textOf(name));
  }
}

function readExport(node: Node, file: Collector): void {
  const inner = field(node, "declaration");
  if (inner) file.wrap(node, inner);
  else if (field(node, "source") || childOfType(node, "export_clause")) readExportList(node, file);
  else readDefaultExport(node, field(node, "value") ?? children(node)[0], file);
}

function readAssignment(node: Node, file: Collector): void {
  const target = field(node, "left");
  const written = field(node, "right");
  const path = file.textOf(target);
  if (EXPORTS.test(path)) {
    readDefaultExport(node, written, file);
    return;
  }
  const value = unwrap(written, file);
  if (target?.type === "identifier")
    defineBound(node, target, value, file, { kind: "function", exported: false });
  if (target?.type !== "member_expression") return;
  const name = field(target, "property");
  const object = file.textOf(field(target, "object"));
  if (EXPORTS.test(object)) {
    if (defineBound(node, name, value, file, { kind: "function" })) return;
    if (value?.type === "identifier") file.exportedNames.add(file.textOf(value));
    else if (file.scope.kind === "file") file.define(node, name, "constant");
    return;
  }
  const owner = /^[\w$.]+$/.test(object) ? object.replace(/^this\b\.?|\.prototype$/g, "") : "";
  if (defineBound(node, name, value, file, { kind: "method", owner })) return;
  if (value?.type === "object" && file.textOf(name) === "prototype") file.enter(node, { path: owner });
}

function readFunctionValue(node: Node, file: Collector): void {
  if (!file.define(node, field(node, "name"), "function", { exported: false })) file.enterBlock(node);
}

/** What JavaScript, TypeScript and their JSX variants share. */
export const scriptRules: Rules = {
  import_statement: readImport,
  export_statement: readExport,
  ...each("function_declaration generator_function_declaration", declaration("function")),
  ...each("arrow_function function_expression generator_function", readFunctionValue),
  class_declaration: declaration("class"),
  class(node, file) {
    if (node.isNamed) file.define(node, field(node, "name"), "class", { exported: false });
  },
  class_heritage(node, file) {
    for (const clause of children(node)) {
      const bases = clause.type.endsWith("_clause") ? children(clause) : [clause];
      for (const base of bases) if (base.type !== "type_arguments") file.refer(base, "inherit");
    }
  },
  method_definition: defineMethod,
  ...each("pair field_definition public_field_definition", defineProperty),
  ...each("lexical_declaration variable_declaration", (node, file) => {
    const declarators = children(node);
    file.wrap(node, declarators[0]);
    if (!isExported(node, file)) return;
    for (const later of declarators.slice(1)) file.exportedNames.add(file.textOf(field(later, "name")));
  }),
  variable_declarator: defineVariable,
  assignment_expression: readAssignment,
  ...each("statement_block for_statement switch_body", (node, file) => {
    // Variables of a top-level `if` or loop are local, though no function encloses them.
    if (file.scope.kind === "file") file.enterBlock(node);
  }),
  decorator(node, file) {
    file.attachToNext(node);
    file.refer(node.firstNamedChild, "call");
  },
  call_expression: readCall,
  new_expression: (node, file) => file.refer(field(node, "constructor"), "call"),
  ...each("jsx_opening_element jsx_self_closing_element", (node, file) => {
    const name = field(node, "name");
    if (/^[A-Z]|\./.test(file.textOf(name))) file.refer(name, "call");
  }),
  jsx_closing_element: (node, file) => file.mute(node),
  ...each("identifier shorthand_property_identifier", (node, file) => file.referIfCapitalized(node)),
};

/** What stands between an object and its member. */
export const SCRIPT_SEPARATORS = ["?.", "!.", "."];
