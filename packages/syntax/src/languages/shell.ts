import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { field, type LanguageSupport } from "../language.js";

const BATS_TEST = /^@test\s+(["'])(.*)\1\s*\{/gm;
/** Bats is Bash but for `@test "title" {`, which becomes a function with its title in a comment. */
const BATS_FUNCTION = "bats_test";

/** A script's path without the variable or command that gives its folder. */
function scriptPath(written: string): string {
  const path = written.replace(/["']/g, "").replace(/^.*(?:[)}`]|\$\w+)\//, "");
  return /^[\w./-]+$/.test(path) ? path : "";
}

function defineFunction(node: Node, file: Collector): void {
  const name = file.textOf(field(node, "name"));
  if (name === BATS_FUNCTION) {
    file.addTest(node, /# (.*)/.exec(file.textOf(node))?.[1] ?? "");
    file.enterBlock(node);
    return;
  }
  if (/^test[_A-Z]/.test(name) && /\bshunit2\b/.test(file.text)) file.addTest(node, name);
  file.define(node, name, "function");
}

function visitCommand(node: Node, file: Collector): void {
  const name = field(node, "name");
  const word = file.textOf(name);
  if (/^(?:source|\.|load|bash|sh)$/.test(word)) {
    const specifier = scriptPath(file.textOf(field(node, "argument")));
    if (!specifier.startsWith("-")) file.addImport(node, { specifier, kind: "relative" });
  } else if (word.includes("/")) file.addImport(node, { specifier: scriptPath(word), kind: "relative" });
  else if (name && /^[A-Za-z_][\w:-]*$/.test(word)) file.referAt(name.startIndex, name.endIndex, "call");
}

/** Bash and the POSIX shell, with Bats and shUnit2. */
export const shell: LanguageSupport = {
  grammar: "bash",
  separators: [],
  hasRoutineErrors: true,
  prepare: (text) => text.replace(BATS_TEST, `${BATS_FUNCTION}() { # $2`),
  rules: {
    function_definition: defineFunction,
    command: visitCommand,
    variable_assignment(node, file) {
      const name = field(node, "name");
      const isSetting = !file.scope.local && /^[A-Z]\w+$/.test(file.textOf(name));
      if (isSetting && node.parent?.type !== "command") file.declare(node, name, "constant");
      else file.claim(name);
    },
    variable_name: (node, file) => file.referIfCapitalized(node),
  },
};
