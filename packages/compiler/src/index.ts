export type { RulesResult } from "@firstread/contracts";
export {
  type RenderOptions,
  renderDiff,
  renderPack,
  renderPlan,
  renderRelated,
  renderRelatedTests,
  renderRules,
  renderSearch,
} from "@firstread/report";
export type { InspectOptions } from "./inspect/inspect-task.js";
export { openRepo } from "./open-repo.js";
export type { OverlaySummary, OverlaysResult } from "./overlays/manage.js";
export type { Overview } from "./queries/overview.js";
export type { FileSlice } from "./queries/read-lines.js";
export type { CallOptions, Checking, Repo, RepoOptions, TaskOptions } from "./repo.js";
export type { RuleCheckResult } from "./rules/check-diff.js";
export type { RuleOptions } from "./rules/plan-rules.js";
