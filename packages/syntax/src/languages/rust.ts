import type { SymbolKind } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, each, field, type LanguageSupport, type Rules } from "../language.js";
import { blank, wordEnd } from "../source-text.js";

const TEST_ATTRIBUTE = /#\[\s*(\w+::)*(test|rstest|test_case|bench|quickcheck|\w+_test)\s*[\](]/;
const MODULE_IN_MACRO = /(?:#\[path\s*=\s*"([^"]+)"\]\s*(?:pub\S*\s+)?)?\bmod\s+(\w+)\s*;/g;
const PRELUDE = /^(Self|Some|None|Ok|Err)$/;

function isPublic(node: Node): boolean {
  return node.firstChild?.type === "visibility_modifier";
}

function item(kind: SymbolKind): Rules[string] {
  return (node, file) => {
    const name = field(node, "name");
    if (kind === "constant" && (file.scope.local || file.textOf(name) === "_")) return file.claim(name);
    file.define(node, name, kind, { exported: isPublic(node) || file.scope.membersHidden === false });
  };
}

function defineFunction(node: Node, file: Collector): void {
  const name = field(node, "name");
  if (TEST_ATTRIBUTE.test(file.headOf(node, name))) file.addTest(node, file.textOf(name));
  item(file.scope.kind === "class" ? "method" : "function")(node, file);
}

function enterImpl(node: Node, file: Collector): void {
  const trait = field(node, "trait");
  file.refer(trait, "inherit");
  let type = field(node, "type");
  for (let inner = type; inner; inner = field(inner, "type") ?? field(inner, "name") ?? field(inner, "trait"))
    type = inner;
  const path = [file.scope.path, file.textOf(type).replace(/\s+/g, " ")].filter(Boolean).join(".");
  file.enter(node, { kind: "class", path, membersHidden: !trait });
}

function defineModule(node: Node, file: Collector): void {
  const nameNode = field(node, "name");
  const name = file.textOf(nameNode);
  if (!field(node, "body")) {
    const path = /\bpath\s*=\s*"([^"]+)"/.exec(file.headOf(node, nameNode))?.[1];

    file.addImport(
      node,
      path ? { specifier: path, alias: name, kind: "module" } : { specifier: name, kind: "module" },
    );
  } else if (file.define(node, nameNode, "module", { exported: isPublic(node) })) {
    file.nameSuite(name);
    // A private module's `pub` items can still be re-exported.
    file.scope.exported = true;
  }
}

/** `cfg_if!` and its kin wrap ordinary items, which the grammar leaves as bare tokens. */
function readModulesInMacro(node: Node, file: Collector): void {
  if (file.scope.local) return;
  const code = file.textOf(node).replace(/\/\/.*/g, blank);
  for (const { 1: path, 2: name = "", index } of code.matchAll(MODULE_IN_MACRO)) {
    const line = file.lineOf(node.startIndex + index);
    file.addImport(node, {
      kind: "module",
      line,
      ...(path ? { specifier: path, alias: name } : { specifier: name }),
    });
  }
}

function flattenUse(node: Node, file: Collector): void {
  file.mute(node);
  const kind = isPublic(node) ? "reexport" : "import";
  const first = file.facts.imports.length;
  const segments = (path: Node | null | undefined) =>
    file
      .textOf(path)
      .split(/\s*::\s*/)
      .filter(Boolean);
  const pending = [{ tree: field(node, "argument"), prefix: [] as string[] }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { tree, prefix } = next;
    if (tree?.type === "scoped_use_list") {
      pending.push({ tree: field(tree, "list"), prefix: [...prefix, ...segments(field(tree, "path"))] });
    } else if (tree?.type === "use_list") {
      for (const child of children(tree).reverse()) pending.push({ tree: child, prefix });
    } else if (tree) {
      const alias = file.textOf(field(tree, "alias"));
      const path = [...prefix, ...segments(alias ? field(tree, "path") : tree)];
      if (path.length > 1 && path.at(-1) === "self") path.pop();
      const name = path.length > 1 ? path.pop() : undefined;
      const specifier = path.join("::");
      const renamed = alias ? { alias } : {};
      const sibling = file.facts.imports
        .slice(first)
        .find((entry) => entry.specifier === specifier && entry.names.length);
      if (!name) file.addImport(node, { specifier, kind, ...renamed });
      else if (sibling) sibling.names.push({ name, ...renamed });
      else file.addImport(node, { specifier, kind, names: [{ name, ...renamed }] });
    }
  }
}

/** Macro arguments are bare tokens, so there a name before `(` or `!` is taken for a call. */
function visitIdentifier(node: Node, file: Collector): void {
  const start = node.startIndex;
  const end = wordEnd(file.text, start);
  const name = file.text.slice(start, end);
  if (PRELUDE.test(name)) return;
  if (/^!?\(|^![[{]/.test(file.text.slice(end, end + 2)) && !file.text.endsWith("fn ", start))
    file.referAt(start, end, "call");
  else file.referIfCapitalized(node);
}

/** Rust, with inline tests. */
export const rust: LanguageSupport = {
  grammar: "rust",
  separators: ["::", "."],
  rules: {
    attribute_item(node, file) {
      file.attachToNext(node);
      if (!file.text.startsWith("#[derive", node.startIndex)) file.mute(node);
      else file.claim(node.firstNamedChild);
    },
    inner_attribute_item: (node, file) => file.mute(node),
    ...each("function_item function_signature_item", defineFunction),
    ...each("struct_item enum_item union_item", item("class")),
    ...each("const_item static_item", item("constant")),
    ...each("type_item associated_type", item("type")),
    trait_item(node, file) {
      item("class")(node, file);
      file.scope.membersHidden = false;
      for (const bound of children(field(node, "bounds")))
        if (bound.type !== "lifetime") file.refer(bound, "inherit");
    },
    macro_definition(node, file) {
      const name = field(node, "name");
      file.define(node, name, "function", { exported: file.headOf(node, name).includes("macro_export") });
    },
    impl_item: enterImpl,
    mod_item: defineModule,
    use_declaration: flattenUse,
    macro_invocation: readModulesInMacro,
    extern_crate_declaration(node, file) {
      const alias = file.textOf(field(node, "alias"));
      file.addImport(node, { specifier: file.textOf(field(node, "name")), ...(alias && { alias }) });
    },
    enum_variant: (node, file) => file.claim(childOfType(node, "identifier")),
    call_expression(node, file) {
      const callee = field(node, "function");
      if (callee?.type !== "identifier") file.refer(callee, "call");
    },
    struct_expression(node, file) {
      const name = field(node, "name");
      if (file.textOf(name) !== "Self") file.refer(name, "call");
    },
    type_identifier(node, file) {
      if (file.textOf(node) !== "Self") file.refer(node, "type");
    },
    identifier: visitIdentifier,
  },
};
