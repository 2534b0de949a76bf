// What training shares with the ranker. It is no part of the public API, and may change in any release.
export { confidenceTable } from "./rank/confidence.js";
export { gateOf, inputsFor, isForTrees, standings, type Trees } from "./rank/correct.js";
export { type Forest, predict } from "./rank/forest.js";
export { OUTRIGHT_LIFT } from "./rank/outright.js";
export { DEFAULT_TREES } from "./rank/rank-task.js";
export { rollUp } from "./rank/roll-up.js";
