import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { children, each, field, type LanguageSupport, unquote } from "../language.js";

const TEST_NAME = /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;
const BUILT_IN_TYPE = /^(any|bool|byte|comparable|complex\d+|error|float\d+|rune|string|u?int\d*|uintptr)$/;

function visibility(name: Node | undefined, file: Collector): { exported: boolean } {
  return { exported: /^\p{Lu}/u.test(file.textOf(name)) };
}

function defineFunction(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const receiver = field(node, "receiver");
  const owner = receiver?.descendantsOfType("type_identifier")[0];
  file.claim(owner);
  const parameters = file.textOf(field(node, "parameters"));
  const isTest =
    TEST_NAME.test(name) &&
    (receiver
      ? parameters === "()" && /suite/i.test(file.textOf(owner))
      : /^\(\s*\w*\s*\*(\w+\.)?[TBF]\s*\)$/.test(parameters) ||
        (name.startsWith("Example") && parameters === "()"));
  if (isTest) file.addTest(node, name, owner ? [file.textOf(owner)] : []);
  const options = { ...visibility(nameNode, file), owner: file.textOf(owner) };
  if (file.define(node, nameNode, receiver ? "method" : "function", options) && isTest) file.nameSuite(name);
}

function defineValues(node: Node, file: Collector): void {
  const value = field(node, "value")?.firstNamedChild;
  for (const name of node.childrenForFieldName("name")) {
    file.claim(name);
    if (file.scope.local || !name.isNamed || file.textOf(name) === "_") continue;
    file.declare(
      node,
      name,
      value?.type === "func_literal" ? "function" : "constant",
      visibility(name, file),
    );
  }
}

function visitCall(node: Node, file: Collector): void {
  const callee = field(node, "function");
  const reference = file.refer(
    callee?.type === "index_expression" ? field(callee, "operand") : callee,
    "call",
  );
  if (reference?.name !== "Run" || file.scope.suites.length === 0) return;
  const [title, body] = children(field(node, "arguments"));
  if (!body || !title?.type.endsWith("string_literal")) return;
  const name = unquote(file.textOf(title));
  file.addTest(node, name);
  file.enterBlock(node);
  file.nameSuite(name);
}

function embed(type: Node | null | undefined, file: Collector): void {
  if (!BUILT_IN_TYPE.test(file.textOf(type)))
    file.refer(type?.type === "generic_type" ? field(type, "type") : type, "inherit");
}

/** Go, with its testing package and testify's suites. */
export const go: LanguageSupport = {
  grammar: "go",
  separators: ["."],
  rules: {
    package_clause(node, file) {
      file.facts.namespace = file.textOf(children(node)[0]);
    },
    import_spec(node, file) {
      const specifier = unquote(file.textOf(field(node, "path")));
      const alias = file.textOf(field(node, "name"));
      file.addImport(node, {
        specifier,
        ...(alias === "." ? { names: [{ name: "*" }] } : alias && { alias }),
      });
    },
    ...each("function_declaration method_declaration", defineFunction),
    ...each("const_spec var_spec", defineValues),
    ...each("type_spec type_alias", (node, file) => {
      const name = field(node, "name");
      const hasMembers = /^(struct|interface)_type$/.test(field(node, "type")?.type ?? "");
      file.define(node, name, hasMembers ? "class" : "type", visibility(name, file));
    }),
    method_elem(node, file) {
      const name = field(node, "name");
      if (file.scope.kind === "class") file.declare(node, name, "method", visibility(name, file));
    },
    interface_type(node, file) {
      for (const member of children(node)) {
        if (member.type === "type_elem" && member.namedChildCount === 1) embed(member.firstNamedChild, file);
      }
    },
    field_declaration(node, file) {
      if (!field(node, "name")) embed(field(node, "type"), file);
    },
    func_literal: (node, file) => file.enterBlock(node),
    call_expression: visitCall,
    composite_literal(node, file) {
      const type = field(node, "type");
      if (type?.type === "type_identifier" || type?.type === "qualified_type") file.refer(type, "call");
    },
    keyed_element: (node, file) => file.claim(node),
    selector_expression(node, file) {
      const name = field(node, "field");
      if (name && field(node, "operand")?.type === "identifier") file.referIfCapitalized(name);
    },
    type_identifier(node, file) {
      if (!BUILT_IN_TYPE.test(file.textOf(node))) file.refer(node, "type");
    },
    identifier: (node, file) => file.referIfCapitalized(node),
  },
};
