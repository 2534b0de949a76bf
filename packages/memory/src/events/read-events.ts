import { readFileSync, statSync } from "node:fs";
import type { Diagnostic } from "@firstread/contracts";
import { warnOfUnknownOptions } from "@firstread/contracts";
import type { AgentEvent } from "./event.js";
import { checkEvent, FORMAT_VERSION, isKnownType } from "./record.js";
import { listSegments, logFolder, refuseNewer, segmentFile, unlessMissing } from "./segments.js";

/** Which events to read; all by default. */
export interface EventFilter {
  worktree?: string;
  conversation?: string;
  /** The earliest time, in milliseconds since 1970. Older segments are not even opened. */
  since?: number;
}

/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;

function parseLine(line: string): AgentEvent | "unknown" | "damaged" {
  try {
    const record = JSON.parse(line);
    if (record.v !== FORMAT_VERSION || typeof record.type !== "string") return "damaged";
    return isKnownType(record.type) ? (checkEvent(record) ?? "damaged") : "unknown";
  } catch {
    return "damaged";
  }
}

/**
 * A repository's events in the order they were written. Damaged records are skipped and counted in a
 * diagnostic. Throws an `InputError` with the code `newer_format` for a log of a newer Firstread.
 */
export function readEvents(
  repositoryFolder: string,
  filter: EventFilter = {},
): { events: AgentEvent[]; diagnostics: Diagnostic[] } {
  warnOfUnknownOptions("readEvents", filter, { worktree: true, conversation: true, since: true });
  const { worktree, conversation, since = 0 } = filter;
  const folder = logFolder(repositoryFolder);
  // Looking for the id in the text spares parsing every other conversation's records.
  const needle = conversation === undefined ? "" : JSON.stringify(conversation);
  const events: AgentEvent[] = [];
  let damaged = 0;
  for (const segment of listSegments(folder)) {
    const file = segmentFile(folder, segment);
    const records =
      unlessMissing(() =>
        statSync(file).mtimeMs + CLOCK_SLACK_MS < since ? "" : readFileSync(file, "utf8"),
      ) ?? "";
    refuseNewer(records, file);
    for (const line of records.split("\n")) {
      const event = line.includes(needle) && line.trim() !== "" ? parseLine(line.trim()) : "unknown";
      if (event === "damaged") damaged++;
      if (typeof event === "string" || event.time < since) continue;
      const fits =
        (worktree ?? event.worktree) === event.worktree &&
        (conversation ?? event.conversation) === event.conversation;
      if (fits) events.push(event);
    }
  }
  const message = `Skipped ${damaged} damaged ${damaged === 1 ? "record" : "records"} in ${folder}, probably from a process that was killed while writing. Nothing needs doing.`;
  return {
    events,
    diagnostics: damaged > 0 ? [{ code: "events_damaged", severity: "info", message, paths: [] }] : [],
  };
}
