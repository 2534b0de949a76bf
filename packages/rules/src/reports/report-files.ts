import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@firstread/contracts";
import { hashBlob, redactResult } from "@firstread/inventory";
import { readRecord, removeDrafts, writeWhole } from "@firstread/state";
import type { RuleOutcome } from "../check/work.js";
import { countOutcomes, type TaskReport } from "./report.js";

const MAX_REPORTS = 1000;
const OUTCOMES = ["followed", "ignored", "unknown", "unmeasurable"] as const;

const reportsFolder = (dataFolder: string): string => join(dataFolder, "rule-reports");

function listReports(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => /^\d+-\w+\.json$/.test(name))
      .sort()
      .map((name) => join(folder, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

function isSound({ time, worktree, client, changedFiles, counts, outcomes }: TaskReport): boolean {
  const isPlace = ({ path, line }: { path: unknown; line: unknown }): boolean =>
    typeof path === "string" && Number.isInteger(line);
  return (
    !Number.isNaN(new Date(time).getTime()) &&
    [time, changedFiles, ...OUTCOMES.map((outcome) => counts[outcome])].every(Number.isFinite) &&
    [worktree, client].every((text) => typeof text === "string") &&
    outcomes.every(
      (each) =>
        isPlace(each) &&
        OUTCOMES.includes(each.outcome) &&
        each.evidence.every((one) => isPlace(one) && typeof one.note === "string"),
    )
  );
}

function readReport(file: string): TaskReport | "newer" | "damaged" {
  try {
    const record = readRecord(file, { field: "schemaVersion", version: 1 });
    if (record.status !== "current") return record.status === "newer" ? "newer" : "damaged";
    const report = record.fields as unknown as TaskReport;
    return isSound(report) ? report : "damaged";
  } catch {
    return "damaged";
  }
}

/** Stores a task's report in a repository's data folder. One for the same prompt is replaced, and the newest 1,000 are kept. */
export function saveReport(
  dataFolder: string,
  task: Pick<TaskReport, "time" | "worktree" | "client" | "conversation" | "changedFiles">,
  outcomes: readonly RuleOutcome[],
): TaskReport {
  const { time, worktree, client, conversation, changedFiles } = task;
  const report: TaskReport = {
    ...{ schemaVersion: 1, time, worktree, client, conversation, changedFiles },
    counts: countOutcomes(outcomes),
    outcomes: outcomes
      .filter(({ outcome }) => outcome !== "unmeasurable")
      .map(({ id, path, line, outcome, checker, evidence }) => ({
        id,
        path,
        line,
        outcome,
        checker,
        evidence: redactResult(evidence),
      })),
  };
  const folder = reportsFolder(dataFolder);
  const digest = hashBlob(Buffer.from(JSON.stringify([worktree, client, conversation]))).slice(0, 12);
  writeWhole(
    join(folder, `${String(Math.floor(time)).padStart(14, "0")}-${digest}.json`),
    `${JSON.stringify(report)}\n`,
  );
  for (const file of listReports(folder).slice(0, -MAX_REPORTS))
    if (readReport(file) !== "newer") rmSync(file, { force: true });
  removeDrafts(folder);
  return report;
}

/** The stored reports of one working tree, oldest first. One that cannot be used is left as it is, and named. */
export function readReports(
  dataFolder: string,
  worktree: string,
): { reports: TaskReport[]; diagnostics: Diagnostic[] } {
  const read = listReports(reportsFolder(dataFolder)).map((file) => ({ file, report: readReport(file) }));
  const skipped = (kind: string, code: string, advice: string): Diagnostic[] => {
    const [first, ...more] = read.filter(({ report }) => report === kind).map(({ file }) => file);
    const message = `Skipped ${first}${more.length > 0 ? ` and ${more.length} more` : ""}: ${advice}`;
    return first ? [{ code, severity: "warning", message, paths: [] }] : [];
  };
  return {
    reports: read.flatMap(({ report }) =>
      typeof report === "object" && report.worktree === worktree ? report : [],
    ),
    diagnostics: [
      ...skipped("newer", "newer_format", "written by a newer Firstread. Upgrade to read it."),
      ...skipped("damaged", "report_damaged", "not a readable report. You can delete it."),
    ],
  };
}
