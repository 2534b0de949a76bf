// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { grammarSource } from "./grammar-source.js";
export { listNodes, type SyntaxNode } from "./list-nodes.js";
