import type { ImportedName } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, field, type LanguageSupport } from "../language.js";
import { thinCommentRuns } from "./python-comments.js";

function isPublic(name: string): boolean {
  return !name.startsWith("_") || /^__.+__$/.test(name);
}

function importedName(node: Node, file: Collector): ImportedName {
  if (node.type !== "aliased_import") return { name: file.textOf(node) };
  return { name: file.textOf(field(node, "name")), alias: file.textOf(field(node, "alias")) };
}

function defineFunction(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const { kind, local, holdsTests } = file.scope;
  // Any class may be a mixin of tests, but a method named just `test` is usually something else.
  const isTest = kind === "class" && holdsTests ? /^test|^runTest$/.test(name) : /^test[_A-Z\d]/.test(name);
  if (isTest && !local && !/^@[\w.]*fixture\b/m.test(file.headOf(node, nameNode))) file.addTest(node, name);
  file.define(node, nameNode, kind === "class" ? "method" : "function", { exported: isPublic(name) });
}

function defineClass(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const bases = field(node, "superclasses");
  if (!file.define(node, nameNode, "class", { exported: isPublic(name) })) return;
  file.nameSuite(name);
  file.scope.holdsTests = /Test/.test(name + file.textOf(bases));
  for (const base of children(bases)) {
    if (base.type === "subscript") file.refer(field(base, "value"), "inherit");
    else if (base.type !== "keyword_argument") file.refer(base, "inherit");
  }
}

function defineAssigned(node: Node, file: Collector): void {
  const target = field(node, "left");
  if (!target || (file.scope.kind !== "file" && file.scope.kind !== "class")) return;
  const isAlias = /\bTypeAlias$/.test(file.textOf(field(node, "type")));
  const isLambda = target.type === "identifier" && field(node, "right")?.type === "lambda";
  const callable = file.scope.kind === "class" ? "method" : "function";
  for (const name of /_pattern$|^pattern_list$/.test(target.type) ? children(target) : [target]) {
    if (name.type !== "identifier") continue;
    const kind = isLambda ? callable : isAlias ? "type" : "constant";
    file.declare(node, name, kind, { exported: isPublic(file.textOf(name)) });
  }
}

/** Python, with pytest and unittest. */
export const python: LanguageSupport = {
  grammar: "python",
  separators: ["."],
  prepare: thinCommentRuns,
  rules: {
    decorated_definition: (node, file) => file.wrap(node, field(node, "definition")),
    decorator: (node, file) => file.refer(node.firstNamedChild, "call"),
    function_definition: defineFunction,
    class_definition: defineClass,
    assignment: defineAssigned,
    type_alias_statement(node, file) {
      const name = field(node, "left")?.descendantsOfType("identifier")[0];
      if (!file.scope.local) file.declare(node, name, "type", { exported: isPublic(file.textOf(name)) });
    },
    import_statement(node, file) {
      file.mute(node);
      for (const child of node.childrenForFieldName("name")) {
        const { name, alias } = importedName(child, file);
        file.addImport(node, { specifier: name, ...(alias && { alias }) });
      }
    },
    import_from_statement(node, file) {
      file.mute(node);
      const names = childOfType(node, "wildcard_import")
        ? [{ name: "*" }]
        : node.childrenForFieldName("name").map((child) => importedName(child, file));
      file.addImport(node, { specifier: file.textOf(field(node, "module_name")).replace(/\s/g, ""), names });
    },
    call: (node, file) => file.refer(node.firstChild, "call"),
    identifier: (node, file) => file.referIfCapitalized(node),
  },
};
