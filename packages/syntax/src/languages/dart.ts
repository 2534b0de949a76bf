import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, each, field, type LanguageSupport, unquote } from "../language.js";

const CALL = /[\w$]+(?:<[\w\s.,?<>]{1,200}>)?\(/y;
const TEST_CALL =
  /(group|test|testWidgets|blocTest)(?:<[\w\s.,?<>]*>)?\(\s*(['"])((?:(?!\2)[^\\\n]|\\.)*)\2/y;

function visibility(name: Node | undefined, file: Collector): { exported: boolean } {
  return { exported: !file.textOf(name).startsWith("_") };
}

function defineType(node: Node, file: Collector): void {
  const name = field(node, "name") ?? childOfType(node, "identifier");
  if (!file.define(node, name, "class", visibility(name, file))) file.enter(node, { kind: "class" });
}

/** The grammar puts a function's body beside its signature. */
function defineFunction(node: Node, file: Collector): void {
  const outer = /^(method_signature|declaration)$/.test(node.parent?.type ?? "")
    ? (node.parent ?? node)
    : node;
  const next = outer.nextNamedSibling;
  const body = next?.type === "function_body" ? next : outer;
  const name = children(node).findLast((child) => child.type === "identifier");
  // An unnamed constructor is its class.
  if (node.type.includes("constructor") && file.scope.path.split(".").at(-1) === file.textOf(name)) {
    file.claim(name);
    file.enterBlock(body);
    return;
  }
  if (body !== outer) file.wrap(outer, body);
  file.define(body, name, file.scope.kind === "class" ? "method" : "function", visibility(name, file));
}

function readDirective(node: Node, file: Collector): void {
  file.mute(node);
  const text = file.textOf(node);
  const alias = /\bas\s+(\w+)/.exec(text.replace(/'[^']*'|"[^"]*"/g, ""))?.[1];
  const kind = /^(?:export|part(?! of))/.test(text) ? "reexport" : "import";
  // A conditional import names one file for each platform.
  for (const uri of node.descendantsOfType("uri"))
    file.addImport(node, { specifier: unquote(file.textOf(uri)), kind, ...(alias && { alias }) });
}

function visitName(node: Node, file: Collector): void {
  CALL.lastIndex = node.startIndex;
  if (!CALL.test(file.text)) {
    file.referIfCapitalized(node);
    return;
  }
  file.refer(node, "call");
  TEST_CALL.lastIndex = node.startIndex;
  const [, runner, , title] = TEST_CALL.exec(file.text) ?? [];
  const statement = title === undefined ? undefined : node.parent;
  if (title === undefined || statement?.type !== "expression_statement") return;
  const name = title.replace(/\\(['"$\\])/g, "$1");
  if (runner !== "group") file.addTest(statement, name);
  file.enterBlock(statement);
  file.nameSuite(name);
}

/** Dart, with package:test and Flutter's tests. */
export const dart: LanguageSupport = {
  grammar: "dart",
  separators: ["?.", "!.", "."],
  hasRoutineErrors: true,
  rules: {
    ...each("import_or_export part_directive part_of_directive", readDirective),
    ...each(
      "class_definition mixin_declaration enum_declaration extension_declaration extension_type_declaration",
      defineType,
    ),
    type_alias: (node, file) => file.declare(node, childOfType(node, "type_identifier"), "type"),
    ...each(
      "function_signature getter_signature setter_signature constructor_signature constant_constructor_signature factory_constructor_signature",
      defineFunction,
    ),
    ...each("static_final_declaration initialized_identifier enum_constant", (node, file) => {
      const name = childOfType(node, "identifier");
      if (file.scope.local) file.claim(name);
      else file.define(node, name, "constant", visibility(name, file));
    }),
    ...each("superclass mixins interfaces", (node, file) => {
      for (const base of children(node)) if (base.type === "type_identifier") file.refer(base, "inherit");
    }),
    annotation: (node, file) => file.attachToNext(node),
    function_expression: (node, file) => file.enterBlock(node),
    ...each("identifier type_identifier", visitName),
  },
};
