import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, each, field, type LanguageSupport, notPrivate, unquote } from "../language.js";
import { readImport, readPackage, TEST_ANNOTATION } from "./jvm.js";

const GENERIC_CALL = /\w+<[\w.,?<> ]{1,200}>\(/y;

function defineClass(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (file.define(node, name, "class", notPrivate(node, name, file))) file.nameSuite(file.textOf(name));
}

function defineFunction(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = unquote(file.textOf(nameNode));
  const head = file.headOf(node, nameNode);
  if (TEST_ANNOTATION.test(head)) file.addTest(node, name);
  file.claim(nameNode);
  const isMember = file.scope.kind === "class";
  const owner = isMember ? undefined : /(\w+)(<[^\n]*>)?\??\.$/.exec(head.slice(-200))?.[1];
  file.define(node, name, isMember ? "method" : "function", { ...notPrivate(node, nameNode, file), owner });
}

function defineProperty(node: Node, file: Collector): void {
  const name = childOfType(childOfType(node, "variable_declaration"), "identifier");
  file.claim(name);
  if (file.scope.local) return;
  const isFunction = node.namedChildren.some((child) =>
    /^(lambda_literal|anonymous_function|getter)$/.test(child.type),
  );
  const callable = file.scope.kind === "class" ? "method" : "function";
  file.define(node, name, isFunction ? callable : "constant", notPrivate(node, name, file));
}

/** Kotlin, with JUnit and kotlin.test. */
export const kotlin: LanguageSupport = {
  grammar: "kotlin",
  separators: ["?.", "!!.", "::", "."],
  rules: {
    package_header: readPackage,
    import(node, file) {
      if (node.isNamed) readImport(node, file);
    },
    ...each("class_declaration object_declaration", defineClass),
    type_alias(node, file) {
      const name = field(node, "type");
      file.define(node, name, "type", notPrivate(node, name, file));
    },
    function_declaration: defineFunction,
    secondary_constructor(node, file) {
      file.define(
        node,
        "constructor",
        "method",
        notPrivate(node, childOfType(node, "function_value_parameters"), file),
      );
    },
    property_declaration: defineProperty,
    enum_entry: (node, file) => file.define(node, childOfType(node, "identifier"), "constant"),
    delegation_specifier(node, file) {
      file.refer(childOfType(node, "user_type") ?? childOfType(node.firstNamedChild, "user_type"), "inherit");
    },
    ...each("lambda_literal anonymous_function anonymous_initializer block", (node, file) =>
      file.enterBlock(node),
    ),
    object_literal: (node, file) => file.enter(node, { kind: "class", local: true }),
    ...each("annotation constructor_invocation", (node, file) =>
      file.refer(childOfType(node, "user_type"), "call"),
    ),
    call_expression: (node, file) => file.refer(node.firstChild, "call"),
    identifier(node, file) {
      // The grammar reads `find<T>(x)` as two comparisons.
      GENERIC_CALL.lastIndex = node.startIndex;
      if (GENERIC_CALL.test(file.text)) file.refer(node, "call");
      else file.referIfCapitalized(node);
    },
  },
};
