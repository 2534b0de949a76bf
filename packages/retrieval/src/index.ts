export { type FeatureTable, type Weights, weightOf } from "./rank/model.js";
export {
  type CandidateTable,
  DEFAULT_WEIGHTS,
  type RankedFile,
  type Ranking,
  type RankOptions,
  rankTask,
} from "./rank/rank-task.js";
export { filesWithName } from "./search/files-with-name.js";
export { respell } from "./search/respell.js";
export { type FileMatch, searchFiles } from "./search/search-files.js";
export { searchSymbols } from "./search/search-symbols.js";
export type { Boost } from "./signals/boosts.js";
export type { Relations, SymbolRef } from "./signals/shared.js";
export { analyzeTask } from "./task/analyze-task.js";
export { createMemoryIndex, type TextDocument } from "./text/memory-index.js";
export { tokenize } from "./text/tokenize.js";
