import type { Node } from "web-tree-sitter";
import { Deadline } from "./deadline.js";
import { DEFAULT_TIMEOUT_MS, dialectOf, normalize } from "./extractor.js";
import { LANGUAGES } from "./languages/table.js";
import { loadGrammar } from "./runtime.js";

/** A node of a syntax tree. Its `type` and `field` are those of the language's tree-sitter grammar. */
export interface SyntaxNode {
  type: string;
  /** What the node is to its parent, as `name` or `body`. */
  field: string | undefined;
  text: string;
  /** 1-based. */
  line: number;
  parent: SyntaxNode | undefined;
  children: SyntaxNode[];
}

function copyTree(root: Node, source: string): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const cursor = root.walk();
  try {
    let parent: SyntaxNode | undefined;
    for (;;) {
      const node: SyntaxNode = {
        type: cursor.nodeType,
        field: cursor.currentFieldName ?? undefined,
        text: source.slice(cursor.startIndex, cursor.endIndex),
        line: cursor.startPosition.row + 1,
        parent,
        children: [],
      };
      nodes.push(node);
      parent?.children.push(node);
      if (cursor.gotoFirstChild()) parent = node;
      else {
        while (!cursor.gotoNextSibling()) {
          if (!cursor.gotoParent()) return nodes;
          parent = parent?.parent;
        }
      }
    }
  } finally {
    cursor.delete();
  }
}

/**
 * Every node of a file in source order, outer ones first, with keywords, punctuation and comments; or
 * `undefined` if its language has no parser. What cannot be parsed lies below a node of type `ERROR`.
 * Rejects with an `ExtractionError` on a time-out or a crash.
 */
export async function listNodes(
  text: string,
  language: string,
  { timeoutMs = DEFAULT_TIMEOUT_MS }: { timeoutMs?: number } = {},
): Promise<SyntaxNode[] | undefined> {
  const support = LANGUAGES.get(language);
  if (!support) return undefined;
  const plain = normalize(text);
  const dialect = dialectOf(support, plain);
  if (!dialect.grammar) return undefined;
  const parse = await loadGrammar(dialect.grammar);
  const deadline = new Deadline(timeoutMs);
  const source = `${deadline.guard(plain, () => dialect.prepare?.(plain)) ?? plain}\n`;
  return parse(source, deadline, (root) => copyTree(root, source));
}
