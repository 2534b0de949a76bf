import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, field, type LanguageSupport, unquote } from "../language.js";

/** How Terraform's expressions begin the address of what each kind of block declares. */
const PREFIXES: Record<string, string> = { variable: "var", module: "module", output: "output" };
const ADDRESS = /((?:data\.)?[\w-]+)\.([\w-]+)/y;
const BUILT_IN = /^(?:each|count|self|path|terraform)$/;

function defineBlock(node: Node, file: Collector): void {
  const [type = "", ...labels] = children(node)
    .filter((child) => /^(?:identifier|string_lit)$/.test(child.type))
    .map((child) => unquote(file.textOf(child)));
  const attributes = children(childOfType(node, "body")).filter((child) => child.type === "attribute");
  if (type === "locals") {
    for (const entry of attributes)
      file.declare(entry, entry.firstNamedChild ?? "", "constant", { owner: "local" });
    return;
  }
  if (file.scope.kind !== "file") return;
  const name = labels.pop();
  if (type === "run" && name) file.addTest(node, name);
  const owner = PREFIXES[type] ?? [...(type === "resource" ? [] : [type]), ...labels].join(".");
  const kind = type === "module" ? "module" : type in PREFIXES ? "constant" : "class";
  if (!file.define(node, name, kind, { owner })) file.enterBlock(node);
  for (const entry of attributes) {
    const source = /^source\s*=\s*"(\.[^"]*)"/.exec(file.textOf(entry))?.[1];
    if (source) file.addImport(entry, { specifier: source, kind: "relative" });
  }
}

/** HCL, with Terraform's addresses and tests. */
export const hcl: LanguageSupport = {
  grammar: "hcl",
  separators: ["."],
  rules: {
    block: defineBlock,
    function_call: (node, file) => file.refer(field(node, "name") ?? node.firstNamedChild, "call"),
    variable_expr(node, file) {
      ADDRESS.lastIndex = node.startIndex;
      const [, owner = "", name] = ADDRESS.exec(file.text) ?? [];
      const start = node.startIndex + owner.length + 1;
      if (name && !BUILT_IN.test(owner)) file.referAt(start, start + name.length, "type");
    },
  },
};
