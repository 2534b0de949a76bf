import type { ImportedName } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { children, each, field, type LanguageSupport, notPrivate, unquote } from "../language.js";
import { TEST_ANNOTATION } from "./jvm.js";

const TITLED_CALL = /(test|it|describe|property)\(\s*"((?:[^"\\\n]|\\.)*)"/y;

function readImport(node: Node, file: Collector): void {
  file.mute(node);
  const text = file.textOf(node).replace(/^import\s+/, "");
  for (const [, specifier = "", list, last = ""] of text.matchAll(
    /([\w.]+)\.(?:\{([^}]*)\}|(\w+(?: as \w+)?|\*))/g,
  )) {
    const names = (list ?? last).split(",").flatMap((entry): ImportedName[] => {
      const [name = "", alias] = entry.trim().split(/\s*=>\s*|\s+as\s+/);
      if (name === "" || alias === "_") return [];
      return [{ name: /^(?:_|given)$/.test(name) ? "*" : name, ...(alias && { alias }) }];
    });
    file.addImport(node, { specifier, names });
  }
}

function defineType(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (file.define(node, name, "class", notPrivate(node, name, file))) file.nameSuite(file.textOf(name));
}

function defineFunction(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (TEST_ANNOTATION.test(file.headOf(node, name))) file.addTest(node, file.textOf(name));
  file.define(node, name, file.scope.kind === "class" ? "method" : "function", notPrivate(node, name, file));
}

function enterTest(node: Node, title: string, isSuite: boolean, file: Collector): void {
  if (!isSuite) file.addTest(node, title);
  file.enterBlock(node);
  file.nameSuite(title);
}

function visitCall(node: Node, file: Collector): void {
  const callee = field(node, "function");
  if (callee?.type !== "call_expression") {
    file.refer(callee?.type === "generic_function" ? field(callee, "function") : callee, "call");
    return;
  }
  TITLED_CALL.lastIndex = node.startIndex;
  const [, runner, title] = TITLED_CALL.exec(file.text) ?? [];
  if (title !== undefined && field(callee, "function")?.type === "identifier")
    enterTest(node, title, runner === "describe", file);
}

/** `"title" in { ... }`, and the `"subject" should { ... }` around it. */
function visitInfix(node: Node, file: Collector): void {
  const word = file.textOf(field(node, "operator"));
  if (!/^(?:in|should|must|when|-)$/.test(word) || field(node, "right")?.type !== "block") return;
  const left = field(node, "left");
  const title = left?.type === "infix_expression" ? field(left, "right") : left;
  if (title?.type === "string") enterTest(node, unquote(file.textOf(title)), word !== "in", file);
}

/** Scala 2 and 3, with ScalaTest, MUnit and JUnit. */
export const scala: LanguageSupport = {
  grammar: "scala",
  separators: ["."],
  hasRoutineErrors: true,
  rules: {
    package_clause(node, file) {
      const name = field(node, "name");
      if (!name) return;
      file.mute(name);
      file.facts.namespace = [file.facts.namespace, file.textOf(name)].filter(Boolean).join(".");
    },
    import_declaration: readImport,
    ...each("class_definition object_definition trait_definition enum_definition", defineType),
    ...each("function_definition function_declaration", defineFunction),
    ...each("val_definition var_definition", (node, file) => {
      const name = field(node, "pattern");
      if (!file.scope.local && name?.type === "identifier")
        file.define(node, name, "constant", notPrivate(node, name, file));
    }),
    ...each("simple_enum_case full_enum_case", (node, file) =>
      file.declare(node, field(node, "name"), "constant"),
    ),
    type_definition: (node, file) => file.declare(node, field(node, "name"), "type"),
    extends_clause(node, file) {
      for (const base of children(node))
        if (base.type !== "arguments") file.refer(field(base, "type") ?? base, "inherit");
    },
    ...each("block indented_block lambda_expression", (node, file) => file.enterBlock(node)),
    call_expression: visitCall,
    infix_expression: visitInfix,
    instance_expression: (node, file) => file.refer(node.firstNamedChild, "call"),
    ...each("identifier type_identifier", (node, file) => file.referIfCapitalized(node)),
  },
};
