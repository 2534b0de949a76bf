// Following one task from its prompt to its report. It is no part of the public API.
export { takeBaseline, workSince } from "./changes/baseline.js";
export { currentWork, generatedChanges } from "./changes/current-work.js";
export { type Survey, surveyTree } from "./changes/survey.js";
export { type ChangedFile, compare, type Hunk, type Line, type Side } from "./check/changed-file.js";
export { type Judged, judgeRules } from "./check/check-rules.js";
export { type Layers, layersOf, lineFinder } from "./check/lexical.js";
export { actionsOf, ownershipIn } from "./check/shared-view.js";
export { Recent } from "./recent.js";
export { countOutcomes, type TaskReport } from "./reports/report.js";
export { readReports, saveReport } from "./reports/report-files.js";
export { summarizeReports } from "./reports/summarize-reports.js";
export { draftChecks } from "./typed/draft.js";
export { listChecks, verifyChecks } from "./typed/verify.js";
