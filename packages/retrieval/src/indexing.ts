// What an index builder needs; a separate entry point, so that queries do not load it.
export { createTermCounter, type FileTerms, type TermCounter } from "./text/count-terms.js";
export { termKey } from "./text/term-key.js";
export { indexMessages, indexPaths } from "./text/term-lists.js";
export { tokenize } from "./text/tokenize.js";
