import type { Diagnostic, PlanOptions } from "@firstread/contracts";
import type { Boost } from "@firstread/retrieval";
import type { Similarity } from "@firstread/rules";

/** Where code-review-graph keeps its database, relative to the root. */
export const REVIEW_GRAPH_PATH = ".code-review-graph/graph.db";

/** What overlays and embeddings say about a task. */
export interface Evidence {
  boosts: Boost[];
  /** For selecting rules. If it fails, it adds to `diagnostics`. */
  similarity?: Similarity;
  diagnostics: Diagnostic[];
}

/** How one call uses embeddings. */
export interface SemanticOptions extends Pick<PlanOptions, "semantic"> {
  /** How long they may take before the answer goes on without them; 10 seconds by default. */
  semanticTimeLimitMs?: number;
}
