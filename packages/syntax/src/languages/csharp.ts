import type { SymbolKind } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, each, field, type LanguageSupport } from "../language.js";
import { flattenConditionals } from "./preprocessor.js";

const TEST_ATTRIBUTE =
  /[[,]\s*(\w+\.)*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|\w*TestMethod)(Attribute)?\s*[\](,]/;

function define(node: Node, name: Node | string | undefined, kind: SymbolKind, file: Collector): void {
  const modifiers = children(node).flatMap((child) =>
    child.type === "modifier" ? [file.textOf(child)] : [],
  );
  const exported =
    modifiers.some((word) => /^(public|protected|internal)$/.test(word)) ||
    (!file.scope.membersHidden && !modifiers.includes("private"));
  file.define(node, name, kind, { exported });
}

function defineType(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (!name) return;
  define(node, name, "class", file);
  file.nameSuite(file.textOf(name));
  file.scope.membersHidden = node.type !== "interface_declaration";
}

function defineMethod(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (TEST_ATTRIBUTE.test(file.headOf(node, name))) file.addTest(node, file.textOf(name));
  // An extension method is called on a value of another type, so it is a function of its namespace.
  const isExtension = /^\(\s*this\s/.test(file.textOf(field(node, "parameters")));
  define(node, name, isExtension ? "function" : "method", file);
}

function readUsing(node: Node, file: Collector): void {
  file.mute(node);
  const alias = file.textOf(field(node, "name"));
  const path = file.textOf(children(node).at(-1)).replace(/^global::|<.*/gs, "");
  const dot = path.lastIndexOf(".");
  if (!alias) file.addImport(node, { specifier: path, names: [{ name: "*" }] });
  else if (dot < 0) file.addImport(node, { specifier: path, alias });
  else file.addImport(node, { specifier: path.slice(0, dot), names: [{ name: path.slice(dot + 1), alias }] });
}

/** C#, with xUnit, NUnit and MSTest. */
export const csharp: LanguageSupport = {
  grammar: "c_sharp",
  separators: ["?.", "!.", "."],
  prepare: flattenConditionals,
  rules: {
    using_directive: readUsing,
    ...each("namespace_declaration file_scoped_namespace_declaration", (node, file) => {
      const name = field(node, "name");
      if (!name) return;
      file.mute(name);
      const outer =
        file.scope.kind === "module" && file.facts.symbols.length === 0 ? `${file.facts.namespace}.` : "";
      if (outer || !file.facts.namespace) file.facts.namespace = outer + file.textOf(name);
      file.enter(node, { kind: "module" });
    }),
    ...each(
      "class_declaration struct_declaration interface_declaration enum_declaration record_declaration",
      defineType,
    ),
    delegate_declaration: (node, file) => define(node, field(node, "name"), "type", file),
    ...each("method_declaration constructor_declaration", defineMethod),
    local_function_statement: (node, file) => define(node, field(node, "name"), "function", file),
    destructor_declaration(node, file) {
      file.claim(field(node, "name"));
      define(node, `~${file.textOf(field(node, "name"))}`, "method", file);
    },
    operator_declaration: (node, file) =>
      define(node, `operator${file.textOf(field(node, "operator"))}`, "method", file),
    conversion_operator_declaration: (node, file) =>
      define(node, `operator ${file.textOf(field(node, "type"))}`, "method", file),
    indexer_declaration: (node, file) => define(node, "this[]", "method", file),
    ...each("property_declaration event_declaration", (node, file) => {
      const hasCode =
        field(node, "value")?.type === "arrow_expression_clause" ||
        children(field(node, "accessors")).some((accessor) => field(accessor, "body"));
      define(node, field(node, "name"), hasCode ? "method" : "constant", file);
    }),
    field_declaration(node, file) {
      const variables = childOfType(node, "variable_declaration");
      const head = file.headOf(node, variables);
      if (!/\b(const|static)\s/.test(head)) return;
      const exported = !file.scope.membersHidden || /\b(public|protected|internal)\s/.test(head);
      for (const variable of children(variables)) {
        if (variable.type === "variable_declarator")
          file.declare(node, field(variable, "name"), "constant", { exported });
      }
    },
    ...each("variable_declarator enum_member_declaration type_parameter", (node, file) =>
      file.claim(field(node, "name")),
    ),
    base_list(node, file) {
      for (const base of children(node)) {
        if (base.type !== "predefined_type") file.refer(field(base, "type") ?? base, "inherit");
      }
    },
    attribute: (node, file) => file.refer(field(node, "name"), "call"),
    invocation_expression: (node, file) => file.refer(field(node, "function"), "call"),
    object_creation_expression: (node, file) => file.refer(field(node, "type"), "call"),
    identifier: (node, file) => file.referIfCapitalized(node),
  },
};
