import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, each, field, type LanguageSupport, withoutGrammar } from "../language.js";
import { blank } from "../source-text.js";
import { cRules } from "./c-rules.js";

/** What shows that a header, or a `.m` file, is Objective-C. */
export const OBJECTIVE_C_SIGN = /^[ \t]*(?:@(?:interface|implementation|protocol|import)\b|#[ \t]*import\b)/m;

function defineClass(node: Node, file: Collector): void {
  const nameNode = childOfType(node, "identifier");
  const name = file.textOf(nameNode);
  // A category adds methods to a class that is defined elsewhere.
  if (/^\s*\(/.test(file.text.slice(nameNode?.endIndex, (nameNode?.endIndex ?? 0) + 3)))
    file.enter(node, { kind: "class", path: name });
  else if (!file.define(node, nameNode, "class")) return;
  file.nameSuite(name);
  file.scope.holdsTests = /Test/.test(name);
  file.refer(field(node, "superclass"), "inherit");
  const protocols =
    childOfType(node, "parameterized_arguments") ?? childOfType(node, "protocol_reference_list");
  for (const protocol of protocols?.namedChildren ?? []) file.refer(protocol, "inherit");
}

/** A method is known by the first part of its selector. */
function defineMethod(node: Node, file: Collector): void {
  const name = childOfType(node, "identifier");
  if (file.scope.holdsTests && node.type === "method_definition" && file.textOf(name).startsWith("test"))
    file.addTest(node, file.textOf(name));
  file.define(node, name, "method");
}

function visitMessage(node: Node, file: Collector): void {
  const reference = file.refer(field(node, "method"), "call");
  const receiver = file.textOf(field(node, "receiver"));
  if (reference) reference.qualifier = /^[\w.]{1,100}$/.test(receiver) ? receiver : "?";
}

/** Objective-C, with XCTest. */
export const objectiveCSource: LanguageSupport = {
  grammar: "objc",
  separators: ["->", "."],
  hasRoutineErrors: true,
  prepare: (text) => text.replace(/^NS_ASSUME_NONNULL_(?:BEGIN|END)$/gm, blank),
  rules: {
    ...cRules,
    module_import: (node, file) => file.addImport(node, { specifier: file.textOf(field(node, "path")) }),
    ...each("class_interface class_implementation protocol_declaration", defineClass),
    ...each("method_declaration method_definition", defineMethod),
    property_declaration(node, file) {
      const name = node.descendantsOfType("struct_declarator")[0]?.descendantsOfType("identifier")[0];
      file.declare(node, name, "constant");
    },
    message_expression: visitMessage,
  },
};

/** MATLAB's files end in `.m` too, and have no facts. */
export const objectiveC: LanguageSupport = {
  ...withoutGrammar(() => {}),
  dialects: [{ language: objectiveCSource, matches: (text) => OBJECTIVE_C_SIGN.test(text) }],
};
