// Kept as the event log is, but apart from it, so that a busy week of tool calls cannot push out what was learnt.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, InputError } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { readDocument, writeDocument } from "../documents.js";
import { appendRecords } from "../events/append-events.js";
import { FORMAT_VERSION } from "../events/record.js";
import { listSegments, refuseNewer, segmentFile, unlessMissing } from "../events/segments.js";
import { checkFeedback, type Feedback } from "./feedback.js";

const MAX_BYTES = 1 << 20;

const folderOf = (repositoryFolder: string): string => join(repositoryFolder, "feedback");
const settingsOf = (repositoryFolder: string): string => join(repositoryFolder, "settings.json");

/** Adds a record. Any number of processes may do so at once; the oldest records go when the log passes 1 MiB. */
export function recordFeedback(repositoryFolder: string, feedback: Feedback): void {
  const checked = checkFeedback(feedback);
  if (!checked) throw new InputError("bad_feedback", "A field is missing or wrong. See the Feedback type.");
  appendRecords(
    folderOf(repositoryFolder),
    [JSON.stringify({ v: FORMAT_VERSION, ...redactResult(checked) })],
    MAX_BYTES,
  );
}

/** Each segment's file and text. Throws `newer_format`. */
function readSegments(repositoryFolder: string): { file: string; text: string }[] {
  return listSegments(folderOf(repositoryFolder)).map((segment) => {
    const file = segmentFile(folderOf(repositoryFolder), segment);
    const text = unlessMissing(() => readFileSync(file, "utf8")) ?? "";
    refuseNewer(text, file);
    return { file, text };
  });
}

function parseLine(line: string): Feedback | undefined {
  try {
    return checkFeedback(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** The latest record of each task, oldest first. Damaged records are counted in a diagnostic. Throws `newer_format`. */
export function readFeedback(repositoryFolder: string): { feedback: Feedback[]; diagnostics: Diagnostic[] } {
  const lines = readSegments(repositoryFolder).flatMap(({ text }) =>
    text.split("\n").map((line) => line.trim()),
  );
  const records = lines.filter((line) => line !== "").map(parseLine);
  const latest = new Map(records.flatMap((record) => (record ? [[record.id, record] as const] : [])));
  const damaged = records.filter((record) => !record).length;
  const message = `Skipped ${damaged} damaged ${damaged === 1 ? "record" : "records"} in ${folderOf(repositoryFolder)}, probably from a process that was killed while writing. Nothing needs doing.`;
  return {
    feedback: [...latest.values()].sort((a, b) => a.time - b.time),
    diagnostics: damaged > 0 ? [{ code: "feedback_damaged", severity: "info", message, paths: [] }] : [],
  };
}

/** Deletes all feedback, and gives the number of tasks that it covered. Cards and the switch stay. */
export function resetFeedback(repositoryFolder: string): number {
  const tasks = readFeedback(repositoryFolder).feedback.length;
  for (const { file } of readSegments(repositoryFolder)) rmSync(file, { force: true });
  return tasks;
}

/** Whether feedback moves this repository's rankings. It does not until it is switched on. */
export function isFeedbackOn(repositoryFolder: string): boolean {
  return readDocument(settingsOf(repositoryFolder))?.feedbackSignal === true;
}

/** Switches the ranking signal. Recording goes on either way. */
export function switchFeedback(repositoryFolder: string, on: boolean): void {
  writeDocument(settingsOf(repositoryFolder), { feedbackSignal: on });
}
