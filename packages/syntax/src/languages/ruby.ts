import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { children, each, field, type LanguageSupport, unquote } from "../language.js";

const SUITE = /^([fx]?(describe|context|feature)|shared_(examples|examples_for|context))$/;
const EXAMPLE = /^([fx]?(it|specify|example|scenario)|test|its|should)$/;
const CLASS_FACTORY = /^(Class\.new|Struct\.new|Data\.define|Module\.new)\b/;

/** Splits `A::B::C` into its last name and the dotted rest. */
function splitPath(node: Node | undefined, file: Collector): { name: string; owner: string } {
  const path = file.textOf(node).split("::").filter(Boolean);
  if (node) file.mute(node);
  return { name: path.pop() ?? "", owner: path.join(".") };
}

function literalOf(node: Node | undefined, file: Collector): string | undefined {
  if (node?.type === "simple_symbol") return file.textOf(node).slice(1);
  return node?.type === "string" ? unquote(file.textOf(node)) : undefined;
}

function defineNamespace(node: Node, file: Collector): void {
  if (!node.isNamed) return;
  const { name, owner } = splitPath(field(node, "name"), file);
  if (!file.define(node, name, node.type === "class" ? "class" : "module", { owner })) return;
  const base = field(node, "superclass")?.firstNamedChild;
  file.refer(base?.type === "call" ? field(base, "receiver") : base, "inherit");
  file.nameSuite(name);
  file.scope.holdsTests = /Test/.test(name + file.textOf(base));
}

function defineMethod(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  const object = file.textOf(field(node, "object"));
  const { kind, holdsTests, membersHidden } = file.scope;
  if (holdsTests && name.startsWith("test_")) file.addTest(node, name);
  const isHidden =
    (membersHidden && !object) ||
    /private(_class_method)? $/.test(file.text.slice(Math.max(0, node.startIndex - 24), node.startIndex));
  const owner = /^[A-Z]/.test(object) ? object : undefined;
  file.define(node, nameNode, kind === "file" && !object ? "function" : "method", {
    exported: !isHidden,
    owner,
  });
}

function readLoad(method: string, node: Node, list: Node[], file: Collector): void {
  const specifier = literalOf(list[method === "autoload" ? 1 : 0], file)?.replace(/^#\{__dir__\}\//, "./");
  if (!specifier || specifier.includes("#{")) return;
  const name = method === "autoload" ? literalOf(list[0], file) : undefined;
  const isRelative = method === "require_relative" || specifier.startsWith("./");
  file.addImport(node, {
    specifier,
    names: name ? [{ name }] : [],
    kind: isRelative ? "relative" : "import",
  });
}

/** Handles the calls that are really declarations. Returns false for any other. */
function readDeclaration(method: string, node: Node, file: Collector): boolean {
  const list = children(field(node, "arguments"));
  const [first] = list;
  if (/^(require|require_relative|load|autoload)$/.test(method)) readLoad(method, node, list, file);
  else if (/^(include|extend|prepend)$/.test(method) && !file.scope.local) {
    for (const mixin of list) if (mixin.type !== "self") file.refer(mixin, "inherit");
  } else if (/^attr_(reader|writer|accessor)$/.test(method)) {
    for (const name of list)
      file.declare(node, literalOf(name, file), "constant", { exported: !file.scope.membersHidden });
  } else if (method === "define_method" && first?.type === "simple_symbol") {
    file.define(node, literalOf(first, file), "method", { exported: !file.scope.membersHidden });
  } else if (SUITE.test(method) && field(node, "block")) {
    file.enterBlock(node);
    file.nameSuite(literalOf(first, file) ?? file.textOf(first));
  } else if (EXAMPLE.test(method) && field(node, "block") && file.scope.suites.length > 0) {
    const body = file.textOf(field(field(node, "block"), "body"));
    file.addTest(node, literalOf(first, file) ?? (file.textOf(first) || body.split("\n", 1).join("")));
  } else return false;
  return true;
}

function visitCall(node: Node, file: Collector): void {
  const methodNode = field(node, "method");
  if (!methodNode) return;
  const method = file.textOf(methodNode);
  const receiver = field(node, "receiver");
  if ((!receiver || file.textOf(receiver) === "RSpec") && readDeclaration(method, node, file)) {
    file.claim(methodNode);
    return;
  }
  if (method === "new" && /^(constant|scope_resolution)$/.test(receiver?.type ?? "")) {
    file.refer(receiver, "call");
    file.claim(methodNode);
  } else if (method !== "super") file.referAt(methodNode.startIndex, methodNode.endIndex, "call");
}

/** A bare word is a variable once the method has bound it, and otherwise a call without arguments. */
function visitBareWord(node: Node, file: Collector): void {
  const word = file.textOf(node);
  if (/^(private|public|protected)$/.test(word)) {
    if (/^[ \t]*(#|\n)/.test(file.text.slice(node.endIndex, node.endIndex + 20)))
      file.scope.membersHidden = word === "private";
  } else if (!variablesOf(file).has(word)) file.referAt(node.startIndex, node.endIndex, "call");
}

const variablesByDefinition = new WeakMap<object, Set<string>>();

function variablesOf(file: Collector): Set<string> {
  const definition = file.facts.symbols.at(-1) ?? file;
  const variables = variablesByDefinition.get(definition) ?? new Set();
  variablesByDefinition.set(definition, variables);
  return variables;
}

function bindVariables(pattern: Node | undefined, file: Collector): void {
  for (const name of pattern?.descendantsOfType("identifier") ?? []) variablesOf(file).add(file.textOf(name));
}

/** Ruby, with RSpec and minitest. */
export const ruby: LanguageSupport = {
  grammar: "ruby",
  separators: ["&.", "::", "."],
  rules: {
    ...each("class module", defineNamespace),
    singleton_class: (node, file) => file.enter(node, { kind: "class" }),
    ...each("method singleton_method", defineMethod),
    assignment(node, file) {
      const target = field(node, "left");
      if (target?.type === "identifier" || target?.type === "left_assignment_list")
        bindVariables(target, file);
      if (target?.type !== "constant" && target?.type !== "scope_resolution") return;
      const { name, owner } = splitPath(target, file);
      file.define(node, name, CLASS_FACTORY.test(file.textOf(field(node, "right"))) ? "class" : "constant", {
        owner,
      });
    },
    ...each("method_parameters block_parameters lambda_parameters exception_variable", bindVariables),
    operator_assignment(node, file) {
      const target = field(node, "left");
      if (target?.type === "identifier") bindVariables(target, file);
    },
    call: visitCall,
    identifier: visitBareWord,
    constant: (node, file) => file.refer(node, "type"),
  },
};
