// What firstread-bench uses. It is no part of the public API, and may change in any release.
export { AGENT_CLIENTS, type AgentChoice } from "./agents/clients/table.js";
export { mineAgentTasks } from "./agents/from-history.js";
export { LANE_NAMES } from "./agents/lanes.js";
export { mergeAgentReports, readAgentReport } from "./agents/report.js";
export { isScored } from "./agents/run.js";
export { type AgentTask, readAgentSuite } from "./agents/suite.js";
export { readConversationRows, readOwnTranscript } from "./conversations/recorded.js";
export { type CostReading, parseCost } from "./experiment/cost.js";
export {
  EXPERIMENT_LANES,
  type Experiment,
  listExperiments,
  openExperiment,
  readLaneRecord,
  recordLane,
} from "./experiment/session.js";
export { summarizeExperiment } from "./experiment/summary.js";
export { removeLane, startExperiment, uncommittedPaths } from "./experiment/worktrees.js";
export { BASELINES } from "./measure/systems.js";
export { MINED_ROLES } from "./mine/mine-suite.js";
export { agentsPage } from "./pages/agents.js";
export { conversationsPage } from "./pages/conversations.js";
export { experimentPage } from "./pages/experiment.js";
export { feedbackMarkdown } from "./pages/feedback.js";
export { money } from "./pages/figures.js";
export { firstReadPage } from "./pages/first-read.js";
export { verdictPage } from "./pages/gate.js";
export { gateLanes } from "./pages/lane-gate.js";
export { omissionsPage } from "./pages/omissions.js";
export { packPage } from "./pages/pack.js";
export { type ReplayReport, replayPage, requestTimesPage } from "./pages/replay.js";
export { reportPage } from "./pages/retrieval.js";
export { rulesPage } from "./pages/rules.js";
export { semanticPage } from "./pages/semantic.js";
export { speedPage } from "./pages/speed.js";
export { trainingMarkdown } from "./pages/training.js";
export { shellQuote } from "./process/run-process.js";
export { readJsonObject } from "./read-text.js";
export { readRunList } from "./replay/recording.js";
export { type ReplayPolicy, replayRun } from "./replay/replay-run.js";
export { measureRequestTimes, type RequestTimes } from "./replay/speed.js";
export { checkGate } from "./results/gate.js";
export { mergeReports, type RetrievalReport, readReport } from "./results/report.js";
export { readRuleLabels } from "./rules/labels.js";
export { runAgents } from "./runs/agents.js";
export { type ModelFor, replayAll, reportOn, trainOnConversations } from "./runs/conversations.js";
export { runFeedback } from "./runs/feedback.js";
export { runFirstRead } from "./runs/first-read.js";
export { runOmissions } from "./runs/omissions.js";
export { runPack } from "./runs/pack.js";
export { freshnessPolicies, runReplay } from "./runs/replay.js";
export { runRetrieval } from "./runs/retrieval.js";
export { RULE_SETS, runRules } from "./runs/rules.js";
export { runSemantic } from "./runs/semantic.js";
export { runSpeed, TIMED_CASES } from "./runs/speed.js";
export { runTraining } from "./runs/training.js";
export { foldOf } from "./suite/folds.js";
export { type Selection, selectTasks } from "./suite/select.js";
export { describeProblem, tasksOf } from "./suite/suites.js";
export { TASK_STYLES } from "./suite/task.js";
export type { Progress, Workplace } from "./tasks/workplace.js";
export { commonTerms } from "./training/common-terms.js";
export { lightGbm } from "./training/light-gbm.js";
export { loadRunWeights, type Ranker, type RunWeights, treesPath } from "./training/run-weights.js";
export { PRIOR_WEIGHTS } from "./training/train-weights.js";
export { writeOutput } from "./write-output.js";
