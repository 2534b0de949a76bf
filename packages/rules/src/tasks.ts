// Following one task from its prompt to its report. It is no part of the public API.
export { type BaselineOptions, takeBaseline, workSince } from "./changes/baseline.js";
export { currentWork } from "./changes/current-work.js";
export { countOutcomes, type OutcomeCounts, type TaskReport } from "./reports/report.js";
export { readReports, saveReport } from "./reports/report-files.js";
export { type ReportSummary, summarizeReports, type Tally } from "./reports/summarize-reports.js";
