// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { AGENT_CLIENTS, type AgentChoice } from "./agents/clients/table.js";
export { mineAgentTasks } from "./agents/from-history.js";
export { AGENT_METRICS, type AgentMetricName } from "./agents/metrics.js";
export {
  type AgentReport,
  createAgentReport,
  mergeAgentReports,
  readAgentReport,
  readAgentRun,
} from "./agents/report.js";
export { type AgentRun, isScored, RUN_OUTCOMES } from "./agents/run.js";
export type { Lane, LaneContext } from "./agents/run-agent.js";
export { type MatrixCell, type MatrixOptions, runMatrix } from "./agents/run-matrix.js";
export { type AgentTask, readAgentSuite } from "./agents/suite.js";
export {
  type Figure,
  type LaneComparison,
  type LaneSummary,
  passesGate,
  SMOKE_TEST_TASKS,
} from "./agents/summarize.js";
export { type CostReading, parseCost } from "./experiment/cost.js";
export {
  EXPERIMENT_LANES,
  type Experiment,
  listExperiments,
  openExperiment,
  readLaneRecord,
  recordLane,
} from "./experiment/session.js";
export { type ExperimentSummary, type LaneResult, summarizeExperiment } from "./experiment/summary.js";
export { removeLane, startExperiment, uncommittedPaths } from "./experiment/worktrees.js";
export { folderName, readCommitTimes } from "./git/clones.js";
export { signalsOf, withoutSignal } from "./measure/ablation.js";
export { MISS_CAUSES } from "./measure/miss-cause.js";
export { calibration, pairedDifference } from "./metrics/estimate.js";
export { meanEstimate, percentile } from "./metrics/intervals.js";
export type { Figures, GroupSummary, Summary, SystemSummary } from "./metrics/summarize.js";
export { METRICS } from "./metrics/table.js";
export { MINED_ROLES } from "./mine/mine-suite.js";
export { shellQuote } from "./process/run-process.js";
export { readJsonObject } from "./read-text.js";
export {
  type FirstReadRun,
  type FirstReadSummary,
  measureFirstRead,
  summarizeFirstReads,
} from "./replay/first-read.js";
export { readRunList } from "./replay/recording.js";
export { type ReplayOptions, type ReplayPolicy, type RunResult, replayRun } from "./replay/replay-run.js";
export { measureRequestTimes, type RequestTimes } from "./replay/speed.js";
export { type PolicySummary, summarizeRuns } from "./replay/summarize.js";
export { checkGate, type GateVerdict } from "./results/gate.js";
export {
  createReport,
  mergeReports,
  type RetrievalReport,
  type RunDescription,
  readReport,
} from "./results/report.js";
export { type RuleCase, type RuleLabels, type RuleTask, readRuleLabels } from "./rules/labels.js";
export {
  measureRules,
  type RuleFigures,
  type RuleResults,
  type RuleSystem,
  ruleFigures,
} from "./rules/measure-rules.js";
export { exportRuleFiles } from "./rules/rule-files.js";
export { FOLD_COUNT, foldOf } from "./suite/folds.js";
export { type Selection, selectTasks } from "./suite/select.js";
export { TASK_STYLES } from "./suite/task.js";
export { examplesOf, type TaskExamples } from "./training/examples.js";
export { heldOutAccuracy, PRIOR_WEIGHTS, trainFolds, trainWeights } from "./training/train-weights.js";
