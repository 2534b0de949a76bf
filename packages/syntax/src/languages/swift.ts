import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { each, field, type LanguageSupport } from "../language.js";

function visibility(node: Node, name: Node | undefined, file: Collector): { exported: boolean } {
  return { exported: !/\b(?:file)?private\s/.test(file.headOf(node, name)) };
}

function defineType(node: Node, file: Collector): void {
  const name = field(node, "name");
  const written = file.textOf(name).replace(/<.*/s, "");
  // An extension adds members to a type that is defined elsewhere.
  if (file.textOf(field(node, "declaration_kind")) === "extension")
    file.enter(node, { kind: "class", path: written, ...visibility(node, name, file) });
  else if (!file.define(node, name, "class", visibility(node, name, file))) return;
  file.nameSuite(written);
  file.scope.holdsTests = /Test/.test(file.headOf(node, field(node, "body")));
}

function defineFunction(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const isTest =
    file.scope.holdsTests && name.startsWith("test") && file.text.startsWith("()", nameNode?.endIndex);
  if (isTest || /@Test\b/.test(file.headOf(node, nameNode))) file.addTest(node, name);
  const kind = file.scope.kind === "class" ? "method" : "function";
  file.define(node, nameNode, kind, visibility(node, nameNode, file));
}

function defineProperty(node: Node, file: Collector): void {
  const name = field(field(node, "name"), "bound_identifier");
  if (file.scope.local) file.claim(name);
  else
    file.define(
      node,
      name,
      field(node, "computed_value") ? "method" : "constant",
      visibility(node, name, file),
    );
}

/** Swift, with XCTest and Swift Testing. */
export const swift: LanguageSupport = {
  grammar: "swift",
  separators: ["?.", "!.", "."],
  hasRoutineErrors: true,
  rules: {
    import_declaration(node, file) {
      file.mute(node);
      file.addImport(node, { specifier: file.textOf(node.lastNamedChild) });
    },
    ...each("class_declaration protocol_declaration", defineType),
    ...each("function_declaration protocol_function_declaration", defineFunction),
    init_declaration: (node, file) => file.define(node, "init", "method"),
    ...each("property_declaration protocol_property_declaration", defineProperty),
    typealias_declaration: (node, file) => file.declare(node, field(node, "name"), "type"),
    enum_entry(node, file) {
      for (const name of node.childrenForFieldName("name"))
        if (name.type === "simple_identifier") file.declare(node, name, "constant");
    },
    inheritance_specifier: (node, file) => file.refer(node, "inherit"),
    lambda_literal: (node, file) => file.enterBlock(node),
    call_expression(node, file) {
      // A subscript parses as a call.
      const callee = node.firstChild;
      if (callee && file.text[callee.endIndex] !== "[") file.refer(callee, "call");
    },
    ...each("simple_identifier type_identifier", (node, file) => file.referIfCapitalized(node)),
  },
};
