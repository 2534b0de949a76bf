// How terms are made, for those that build an index or look into one.

export { definitionAt } from "./match/corpus.js";
export { createTermCounter, type FileTerms, type TermCounter } from "./text/count-terms.js";
export { FIELDS, termKey } from "./text/term-key.js";
export { indexMessages, indexPaths } from "./text/term-lists.js";
export { foldName, tokenize } from "./text/tokenize.js";
