import type { ImportedName } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { childOfType, children, field, unquote } from "../language.js";

function named(name: string, alias: string): ImportedName {
  return alias && alias !== name ? { name, alias } : { name };
}

function specifiers(list: Node | undefined, file: Collector): ImportedName[] {
  return children(list)
    .map((entry) =>
      named(unquote(file.textOf(field(entry, "name"))), unquote(file.textOf(field(entry, "alias")))),
    )
    .filter((entry) => entry.name);
}

/** Records `import ... from "a"` and `import a = require("a")`. */
export function readImport(node: Node, file: Collector): void {
  file.mute(node);
  const required = childOfType(node, "import_require_clause");
  const names: ImportedName[] = [];
  let alias = file.textOf(required?.firstNamedChild);
  for (const part of children(childOfType(node, "import_clause"))) {
    if (part.type === "identifier") names.push({ name: "default", alias: file.textOf(part) });
    else if (part.type === "namespace_import") alias = file.textOf(part.lastNamedChild);
    else names.push(...specifiers(part, file));
  }
  const specifier = unquote(file.textOf(field(required ?? node, "source")));
  file.addImport(node, { specifier, names, ...(alias && { alias }) });
}

/** Records `export { a }`, with or without a source, and `export * from "a"`. */
export function readExportList(node: Node, file: Collector): void {
  file.mute(node);
  const clause = childOfType(node, "export_clause");
  const names = specifiers(clause, file);
  const specifier = unquote(file.textOf(field(node, "source")));
  const alias = file.textOf(childOfType(node, "namespace_export")?.lastChild);
  if (!specifier) for (const { name } of names) file.exportedNames.add(name);
  else if (alias) file.addImport(node, { specifier, alias, kind: "reexport" });
  else file.addImport(node, { specifier, names: clause ? names : [{ name: "*" }], kind: "reexport" });
}

/** The module that a `require("a")` or `import("a")` call names. */
export function loadedModule(call: Node | null | undefined, file: Collector): string | undefined {
  if (call?.type !== "call_expression") return undefined;
  if (!/^(require|import)$/.test(file.textOf(field(call, "function")))) return undefined;
  const argument = file.textOf(children(field(call, "arguments"))[0]);
  return /^(["'`])[^"'`]+\1$/.test(argument) && !argument.includes("${") ? unquote(argument) : undefined;
}

/** Records `target = require("a")` and its variants. Returns false for any other value. */
export function readLoadedBinding(target: Node, value: Node, file: Collector): boolean {
  const member = value.type === "member_expression" ? field(value, "property") : undefined;
  const loaded = member ? field(value, "object") : value;
  const call = loaded?.type === "await_expression" ? loaded.firstNamedChild : loaded;
  const specifier = loadedModule(call, file);
  if (!call || !specifier) return false;
  file.handled.add(call.id);
  file.mute(value);
  const local = target.type === "identifier" ? file.textOf(target) : "";
  if (member || local) {
    const binding = member ? { names: [named(file.textOf(member), local)] } : { alias: local };
    file.addImport(call, { specifier, ...binding });
    return true;
  }
  const names = children(target).flatMap((entry) => {
    if (entry.type === "rest_pattern") return [];
    const name = file.textOf(field(entry, "key") ?? field(entry, "left") ?? entry);
    const alias = field(entry, "value");
    return [named(unquote(name), alias?.type === "identifier" ? file.textOf(alias) : "")];
  });
  file.addImport(call, { specifier, names });
  return true;
}
