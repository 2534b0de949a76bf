import type { Reason, SelectedRule, TaskType } from "@firstread/contracts";

/** How alike a task and each text are in meaning: 0 for unrelated, 1 for the same. One number for each text. */
export type Similarity = (task: string, texts: string[]) => Promise<ArrayLike<number>> | ArrayLike<number>;

/** What to select rules for. */
export interface RuleQuery {
  task: string;
  /** Detected from the task by default. */
  taskType?: TaskType;
  /** The files that the task is likely to touch, relative to the root. A weight runs from 0 to 1, the default. */
  files?: readonly (string | { path: string; weight: number })[];
  /** The most tokens that the rules' texts may take, at four bytes a token. By default 500, and at most 8 rules. */
  budget?: number;
  /** Lets a rule count that shares no word with the task. */
  similarity?: Similarity;
}

/** A selected rule, and why. */
export interface ExplainedRule extends SelectedRule {
  reasons: Reason[];
}
