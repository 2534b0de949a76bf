import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import {
  childOfType,
  children,
  each,
  field,
  type LanguageSupport,
  notPrivate,
  unquote,
} from "../language.js";
import { skipSpaceBack } from "../source-text.js";

const NAME = /^(name|qualified_name|relative_name)$/;

function readUse(node: Node, file: Collector): void {
  file.mute(node);
  const group = field(node, "body");
  const prefix = group ? `${file.textOf(childOfType(node, "namespace_name"))}\\` : "";
  for (const clause of children(group ?? node)) {
    const path = (prefix + file.textOf(clause.firstNamedChild)).replace(/^\\/, "").split("\\");
    const alias = file.textOf(field(clause, "alias"));
    const name = path.pop() ?? "";
    const renamed = alias ? { alias } : {};
    if (path.length === 0) file.addImport(clause, { specifier: name, ...renamed });
    else file.addImport(clause, { specifier: path.join("\\"), names: [{ name, ...renamed }] });
  }
}

function readInclude(node: Node, file: Collector): void {
  const target = file.textOf(children(node)[0]);
  const [, folder, path] =
    /^\(?\s*((?:__DIR__|dirname\(__FILE__\))\s*\.\s*)?["']([^"'$]+)["']\s*\)?$/.exec(target) ?? [];
  if (path) file.addImport(node, { specifier: folder ? path.replace(/^\//, "") : path, kind: "relative" });
}

function docBlockOf(node: Node, file: Collector): string {
  const end = skipSpaceBack(file.text, node.startIndex);
  return file.text.endsWith("*/", end) ? file.text.slice(file.text.lastIndexOf("/**", end), end) : "";
}

function defineMethod(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const visibility = notPrivate(node, nameNode, file);
  const isMarked =
    /[[,\\]\s*Test\s*[\],]/.test(file.headOf(node, nameNode)) || /@test\s/.test(docBlockOf(node, file));
  if (isMarked || (file.scope.holdsTests && visibility.exported && name.startsWith("test")))
    file.addTest(node, name);
  file.define(node, nameNode, "method", visibility);
}

function visitFunctionCall(node: Node, file: Collector): void {
  const callee = field(node, "function");
  if (!NAME.test(callee?.type ?? "")) return;
  const name = file.refer(callee, "call")?.name ?? "";
  if (!/^(define|it|test|describe)$/.test(name)) return;
  const [first, second] = children(field(node, "arguments")).map((argument) => file.textOf(argument));
  if (!first || !second || !/^["']/.test(first)) return;
  if (name === "define") {
    if (!file.scope.local) file.declare(node, unquote(first), "constant");
  } else if (/^(static )?(function|fn)\b/.test(second)) {
    if (name !== "describe") file.addTest(node, unquote(first));
    file.enterBlock(node);
    file.nameSuite(unquote(first));
  }
}

function referToName(node: Node | undefined, kind: "call" | "inherit", file: Collector): void {
  if (NAME.test(node?.type ?? "") && !/^(self|static)$/.test(file.textOf(node))) file.refer(node, kind);
}

/** PHP, with PHPUnit and Pest. */
export const php: LanguageSupport = {
  grammar: "php",
  separators: ["?->", "->", "::", "\\"],
  rules: {
    namespace_definition(node, file) {
      const name = field(node, "name");
      if (!name) return;
      file.mute(name);
      file.facts.namespace ??= file.textOf(name);
    },
    namespace_use_declaration: readUse,
    ...each(
      "require_expression require_once_expression include_expression include_once_expression",
      readInclude,
    ),
    ...each("class_declaration interface_declaration trait_declaration enum_declaration", (node, file) => {
      const name = field(node, "name");
      if (!file.define(node, name, "class")) return;
      file.nameSuite(file.textOf(name));
      file.scope.holdsTests = /Test/.test(file.textOf(name) + file.textOf(childOfType(node, "base_clause")));
    }),
    function_definition: (node, file) => file.define(node, field(node, "name"), "function"),
    method_declaration: defineMethod,
    const_declaration(node, file) {
      for (const element of children(node)) {
        if (element.type !== "const_element") continue;
        file.declare(node, childOfType(element, "name"), "constant", notPrivate(node, element, file));
      }
    },
    enum_case: (node, file) => file.declare(node, field(node, "name"), "constant"),
    ...each("base_clause class_interface_clause use_declaration", (node, file) => {
      for (const base of children(node)) referToName(base, "inherit", file);
    }),
    ...each("anonymous_function arrow_function", (node, file) => file.enterBlock(node)),
    function_call_expression: visitFunctionCall,
    ...each("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, file) =>
      referToName(field(node, "name"), "call", file),
    ),
    ...each("object_creation_expression attribute", (node, file) =>
      referToName(children(node)[0], "call", file),
    ),
    name(node, file) {
      const isVariable = file.text[node.startIndex - 1] === "$";
      if (!isVariable && file.text[node.endIndex] !== "\\") file.referIfCapitalized(node);
    },
  },
};
