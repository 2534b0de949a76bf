import type { FileFacts } from "@firstread/contracts";
import { Collector } from "./collector.js";
import type { Deadline } from "./deadline.js";
import type { LanguageSupport } from "./language.js";
import type { Node } from "./node.js";

const COMMENT_TYPES = ["comment", "line_comment", "block_comment"];
const NODES_PER_DEADLINE_CHECK = 1024;

/**
 * Runs a language's rules over a tree. One wasm call selects the nodes, which needs no recursion and,
 * unlike a tree-sitter `Query`, nothing compiled when a process starts.
 */
export function readTree(root: Node, text: string, language: LanguageSupport, deadline: Deadline): FileFacts {
  const { rules, separators } = language;
  const file = new Collector(text, separators);
  const nodes = root.descendantsOfType([...Object.keys(rules), ...COMMENT_TYPES]);
  const ruleOf = new Map(Object.entries(rules));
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
