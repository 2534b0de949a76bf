import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, field, type LanguageSupport, unquote } from "../language.js";

const IMPORT = /^@import\("([^"]+)"\)(?:\.(\w+))?$/;

function visibility(node: Node, name: Node | undefined, file: Collector): { exported: boolean } {
  return { exported: /\b(?:pub|export)\s/.test(file.headOf(node, name)) };
}

function defineVariable(node: Node, file: Collector): void {
  const name = childOfType(node, "identifier");
  const value = children(node).at(-1);
  const [, specifier, member] = IMPORT.exec(file.textOf(value)) ?? [];
  const options = visibility(node, name, file);
  if (specifier) {
    const alias = file.textOf(name);
    const binding = member ? { names: [{ name: member, ...(alias !== member && { alias }) }] } : { alias };
    file.addImport(node, { specifier, kind: options.exported ? "reexport" : "import", ...binding });
    file.mute(node);
    for (const call of node.descendantsOfType("builtin_function")) file.handled.add(call.id);
  } else if (/^(?:struct|enum|union|opaque|error_set)_declaration$/.test(value?.type ?? ""))
    file.define(node, name, "class", options);
  else if (!file.scope.local) file.define(node, name, "constant", options);
}

/** Zig, with its inline tests. */
export const zig: LanguageSupport = {
  grammar: "zig",
  separators: ["."],
  hasRoutineErrors: true,
  rules: {
    variable_declaration: defineVariable,
    function_declaration(node, file) {
      const name = field(node, "name");
      file.define(
        node,
        name,
        file.scope.kind === "class" ? "method" : "function",
        visibility(node, name, file),
      );
    },
    test_declaration(node, file) {
      const title = childOfType(node, "string") ?? childOfType(node, "identifier");
      if (title) file.addTest(node, unquote(file.textOf(title)));
      file.enterBlock(node);
    },
    builtin_function(node, file) {
      const specifier = IMPORT.exec(file.textOf(node))?.[1];
      if (specifier) file.addImport(node, { specifier });
    },
    call_expression: (node, file) => file.refer(field(node, "function"), "call"),
    struct_initializer: (node, file) => file.refer(node.firstNamedChild, "call"),
    identifier: (node, file) => file.referIfCapitalized(node),
  },
};
