import type { FileFacts } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import { Collector } from "./collector.js";
import type { Deadline } from "./deadline.js";
import type { LanguageSupport, Rules } from "./language.js";

const COMMENT_TYPES = ["comment", "line_comment", "block_comment"];
const NODES_PER_DEADLINE_CHECK = 1024;

const tables = new WeakMap<Rules, { types: string[]; ruleOf: Map<string, Rules[string]> }>();

function tableOf(rules: Rules) {
  const table = tables.get(rules) ?? {
    types: [...Object.keys(rules), ...COMMENT_TYPES],
    ruleOf: new Map(Object.entries(rules)),
  };
  tables.set(rules, table);
  return table;
}

/**
 * Runs a language's rules over a tree. One wasm call selects the nodes, which needs no recursion and,
 * unlike a tree-sitter `Query`, nothing compiled when a process starts.
 */
export function readTree(root: Node, text: string, language: LanguageSupport, deadline: Deadline): FileFacts {
  const { rules, separators } = language;
  const file = new Collector(text, separators);
  const { types, ruleOf } = tableOf(rules);
  const nodes = root.descendantsOfType(types);
  const nodeRules = nodes.map((node) => ruleOf.get(node.type));
  // Comments go first, because an outer rule may look at names that follow one.
  nodes.forEach((node, position) => {
    if (!nodeRules[position]) file.comment(node);
  });
  nodes.forEach((node, position) => {
    if (position % NODES_PER_DEADLINE_CHECK === 0) deadline.throwIfPassed();
    file.moveTo(node);
    if (!file.handled.has(node.id)) nodeRules[position]?.(node, file);
  });
  file.facts.hasSyntaxErrors = root.hasError;
  return file.finish();
}
