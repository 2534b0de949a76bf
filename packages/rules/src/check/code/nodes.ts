import type { SyntaxNode } from "@firstread/syntax/internal";

const FUNCTION =
  /^(?:function_(?:definition|declaration|item|expression)|generator_function_declaration|method_(?:definition|declaration)|method|arrow_function)$/;
const IMPORT =
  /^(?:import_(?:statement|from_statement|spec|header)|future_import_statement|use_declaration|using_directive|namespace_use_declaration|preproc_include|import)$/;

/** Whether the node is a function or method. */
export const isFunction = ({ type }: SyntaxNode): boolean => FUNCTION.test(type);

/** Whether the node is a comment. */
export const isComment = ({ type }: SyntaxNode): boolean => type.endsWith("comment");

/** Whether the node imports a module. Go's imports are its specs, and Java's its declarations. */
export function isImport(node: SyntaxNode): boolean {
  if (node.children.length === 0) return false;
  if (node.type === "import_declaration")
    return !node.children.some(({ type }) => type.startsWith("import_spec"));
  if (/^call/.test(node.type)) return /^(?:require|import)\b\s*\(?\s*["']/.test(node.text);
  return IMPORT.test(node.type);
}

/** The nearest node above that passes the test. */
export function ancestor(node: SyntaxNode, test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
  let above = node.parent;
  while (above && !test(above)) above = above.parent;
  return above;
}

/** The child in a field. */
export function child(node: SyntaxNode | undefined, field: string): SyntaxNode | undefined {
  return node?.children.find((each) => each.field === field);
}

/** The siblings before a node, nearest first. */
export function siblingsBefore(node: SyntaxNode): SyntaxNode[] {
  const siblings = node.parent?.children ?? [];
  return siblings.slice(0, siblings.indexOf(node)).reverse();
}

/** Whether a node lies in Rust's inline tests, which share a file with the source. */
export function isInInlineTest(node: SyntaxNode): boolean {
  const isTest = (item: SyntaxNode): boolean => {
    if (item.type !== "mod_item" && item.type !== "function_item") return false;
    const before = siblingsBefore(item);
    const end = before.findIndex(({ type }) => type !== "attribute_item");
    return before.slice(0, end < 0 ? undefined : end).some(({ text }) => /\btest\b/.test(text));
  };
  return isTest(node) || ancestor(node, isTest) !== undefined;
}

/** A word or mark of code, and the leaf that it is in. */
export interface Token {
  text: string;
  node: SyntaxNode;
}

/** Splits code into words and single marks, so that a rule's snippet and a file are cut alike. */
export function splitCode(code: string): string[] {
  return code.replaceAll("?.", ".").match(/[\p{L}\p{N}_$]+|\S/gu) ?? [];
}

const known = new WeakMap<SyntaxNode[], Token[]>();

/** A file's code without its comments and the text of its strings. Interpolations are code. */
export function tokensOf(nodes: SyntaxNode[]): Token[] {
  const cached = known.get(nodes);
  if (cached) return cached;
  const inText = new Set<SyntaxNode>();
  const tokens: Token[] = [];
  for (const node of nodes) {
    const isText =
      isComment(node) ||
      (node.children.length > 0 && /string|heredoc/.test(node.type)) ||
      /string_|_string|heredoc|regex|^(?:jsx_)?text$|^char\w*_literal$|^shebang|^hash_bang/.test(node.type);
    const isCode = /interpolation$|^template_substitution$/.test(node.type);
    if (!isCode && (isText || (node.parent && inText.has(node.parent)))) {
      if (!(node.parent && inText.has(node.parent)) && !isComment(node)) tokens.push({ text: '"', node });
      inText.add(node);
    } else if (node.children.length === 0)
      for (const text of splitCode(node.text)) tokens.push({ text, node });
  }
  known.set(nodes, tokens);
  return tokens;
}

const indexes = new WeakMap<Token[], Map<string, number[]>>();

/** Where a word stands among a file's tokens. Many rules search one file, so it is indexed once. */
export function placesOf(word: string, tokens: Token[]): number[] {
  let index = indexes.get(tokens);
  if (!index) {
    index = new Map();
    for (const [at, { text }] of tokens.entries())
      (index.get(text) ?? index.set(text, []).get(text))?.push(at);
    indexes.set(tokens, index);
  }
  return index.get(word) ?? [];
}
