import type { Diagnostic } from "./diagnostics.js";
import type { Reason, SelectedRule } from "./plan.js";
import type { TaskType } from "./task.js";

/** The rules that bear on a task, with the reasons for each. */
export interface RulesResult {
  schemaVersion: 1;
  taskType: TaskType;
  rules: (SelectedRule & { reasons: Reason[] })[];
  /** The rule files that were read. */
  files: string[];
  /** How many different rules they hold. */
  total: number;
  diagnostics: Diagnostic[];
}
