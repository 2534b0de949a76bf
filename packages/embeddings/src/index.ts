export type { Embedder } from "./embedder.js";
export { openSemanticSearch, type SemanticSearchOptions } from "./semantic-search.js";
export { treeOf } from "./tree-of.js";
