import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { children, field, type LanguageSupport, unquote } from "../language.js";

const REQUIRE = /^require\s*\(?\s*["']([\w./-]+)["']\s*\)?(?:\.(\w+))?$/;

/** What a file puts in the table that it returns is what its module offers. */
function isModuleTable(name: string, file: Collector): boolean {
  return /\breturn\s+(\w+)\s*$/.exec(file.text.slice(-200))?.[1] === name;
}

function define(node: Node, target: Node | undefined, isFunction: boolean, file: Collector): void {
  const name = field(target, "field") ?? field(target, "method") ?? target;
  if (name?.type !== "identifier") return;
  const table = file.textOf(field(target, "table"));
  file.claim(field(target, "table"));
  const owner = target?.type !== "method_index_expression" && isModuleTable(table, file) ? "" : table;
  const exported = !/^local\b/.test(file.headOf(node, name));
  file.define(node, name, !isFunction ? "constant" : owner ? "method" : "function", { owner, exported });
}

function readAssignment(node: Node, file: Collector): void {
  const [target, value] = children(node).map((list) => list.firstNamedChild ?? undefined);
  const [, specifier, member] = REQUIRE.exec(file.textOf(value)) ?? [];
  if (specifier) {
    const alias = file.textOf(target);
    file.mute(node);
    file.addImport(node, { specifier, ...(member ? { names: [{ name: member, alias }] } : { alias }) });
    for (const call of node.descendantsOfType("function_call")) file.handled.add(call.id);
  } else if (value?.type === "function_definition") {
    file.handled.add(value.id);
    define(node, target, true, file);
  } else if (file.scope.kind === "file" && !isModuleTable(file.textOf(target), file))
    define(node, target, false, file);
}

function visitCall(node: Node, file: Collector): void {
  const callee = file.textOf(field(node, "name"));
  const [first, second] = /^(?:require|describe|context|it|test)$/.test(callee)
    ? children(field(node, "arguments"))
    : [];
  const title = first?.type === "string" ? unquote(file.textOf(first)) : undefined;
  if (title !== undefined && callee === "require") file.addImport(node, { specifier: title });
  else if (title !== undefined && second?.type === "function_definition") {
    if (callee === "it" || callee === "test") file.addTest(node, title);
    file.enterBlock(node);
    file.nameSuite(title);
  } else file.refer(field(node, "name"), "call");
}

/** Lua, with busted. */
export const lua: LanguageSupport = {
  grammar: "lua",
  separators: [":", "."],
  rules: {
    variable_declaration: (node, file) => file.wrap(node, node.firstNamedChild),
    assignment_statement: readAssignment,
    function_declaration: (node, file) => define(node, field(node, "name"), true, file),
    field(node, file) {
      const value = field(node, "value");
      if (value?.type !== "function_definition") return;
      if (file.define(node, field(node, "name"), "method")) file.handled.add(value.id);
    },
    function_definition: (node, file) => file.enterBlock(node),
    function_call: visitCall,
    identifier: (node, file) => file.referIfCapitalized(node),
  },
};
