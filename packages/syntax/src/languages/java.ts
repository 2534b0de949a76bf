import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, each, field, type LanguageSupport, notPrivate } from "../language.js";
import { readImport, readPackage, TEST_ANNOTATION } from "./jvm.js";
import { breakOpenStrings } from "./preprocessor.js";

function defineClass(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (!file.define(node, name, "class", notPrivate(node, name, file))) return;
  file.nameSuite(file.textOf(name));
  file.scope.holdsTests = /TestCase$/.test(file.textOf(field(node, "superclass")));
}

function defineMethod(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const isJUnit3Test = file.scope.holdsTests && name.startsWith("test");
  if (isJUnit3Test || TEST_ANNOTATION.test(file.headOf(node, nameNode))) file.addTest(node, name);
  file.define(node, nameNode, "method", notPrivate(node, nameNode, file));
}

function defineStaticFields(node: Node, file: Collector): void {
  const head = file.headOf(node, field(node, "type"));
  if (file.scope.local || (node.type === "field_declaration" && !/\bstatic\s/.test(head))) return;
  for (const declarator of node.childrenForFieldName("declarator")) {
    const name = field(declarator, "name");
    file.declare(node, name, "constant", notPrivate(node, name, file));
  }
}

/** Java, with JUnit and TestNG. */
export const java: LanguageSupport = {
  grammar: "java",
  separators: ["::", "."],
  prepare: breakOpenStrings,
  rules: {
    package_declaration: readPackage,
    import_declaration: readImport,
    ...each(
      "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
      defineClass,
    ),
    ...each(
      "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration",
      defineMethod,
    ),
    ...each("field_declaration constant_declaration", defineStaticFields),
    enum_constant: (node, file) => file.define(node, field(node, "name"), "constant"),
    ...each("superclass super_interfaces extends_interfaces", (node, file) => {
      for (const base of children(childOfType(node, "type_list") ?? node)) file.refer(base, "inherit");
    }),
    ...each("lambda_expression static_initializer", (node, file) => file.enterBlock(node)),
    ...each("method_invocation annotation marker_annotation", (node, file) =>
      file.refer(field(node, "name"), "call"),
    ),
    method_reference(node, file) {
      file.refer(node.lastChild?.type === "new" ? node.firstChild : node, "call");
    },
    object_creation_expression: (node, file) => file.refer(field(node, "type"), "call"),
    ...each("identifier type_identifier", (node, file) => file.referIfCapitalized(node)),
  },
};
