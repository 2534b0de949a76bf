export { type Caller, findCallees, findCallers } from "./calls.js";
export { type CoChange, findCoChanges } from "./co-changes.js";
export { type Definition, findDefinitions } from "./definitions.js";
export type { Neighborhood } from "./explore.js";
export { buildFileGraph, exploreGraph, summarizeGraph, updateFileGraph } from "./file-graph.js";
export { findNeighbors, type Neighbor } from "./neighbors.js";
export { findTests, type TestMatch } from "./related-tests.js";
export type { GraphSummary } from "./summary.js";
