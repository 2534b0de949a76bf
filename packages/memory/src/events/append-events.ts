// Writers take no lock. Each call is one write to a file opened for appending, which a local file system
// keeps whole, and it begins with a line break, so a record torn by a kill costs only itself.

import { closeSync, fstatSync, openSync, readFileSync, readSync, unlinkSync, writeSync } from "node:fs";
import { InputError, warnOfUnknownOptions } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { makePrivateFolder } from "@firstread/state";
import type { AgentEvent } from "./event.js";
import { checkEvent, FORMAT_VERSION } from "./record.js";
import { listSegments, logFolder, refuseNewer, segmentFile, unlessMissing } from "./segments.js";

const SEGMENTS = 16;
const DEFAULT_MAX_BYTES = 16 << 20;

function toLine(event: AgentEvent): string {
  const checked = checkEvent(event);
  if (checked) return JSON.stringify({ v: FORMAT_VERSION, ...redactResult(checked) });
  throw new InputError(
    "bad_event",
    "An event has an unknown type, or a field that is missing, too long or of the wrong kind. See the AgentEvent type.",
  );
}

/** A newer format has to start a new segment, so a segment's first record tells the format of all of it. */
function sizeOfOwn(file: string): number {
  const handle = unlessMissing(() => openSync(file, "r"));
  if (handle === undefined) return 0;
  try {
    const head = Buffer.alloc(64);
    refuseNewer(head.toString("utf8", 0, readSync(handle, head, 0, head.length, 0)), file);
    return fstatSync(handle).size;
  } finally {
    closeSync(handle);
  }
}

function drop(file: string): void {
  unlessMissing(() => {
    refuseNewer(readFileSync(file, "utf8"), file);
    unlinkSync(file);
  });
}

/**
 * Adds events to a repository's log, in the folder that `repositoryDataFolder` names. Any number of
 * processes may do so at once. The oldest events go when the log passes `maxBytes`, 16 MiB by default.
 * Throws `InputError`: `newer_format` for a log of a newer Firstread, `bad_event` for a malformed event.
 */
export function appendEvents(
  repositoryFolder: string,
  events: readonly AgentEvent[],
  options: { maxBytes?: number } = {},
): void {
  warnOfUnknownOptions("appendEvents", options, { maxBytes: true });
  if (events.length === 0) return;
  appendRecords(logFolder(repositoryFolder), events.map(toLine), options.maxBytes ?? DEFAULT_MAX_BYTES);
}

/** Adds JSON lines to the segments in a folder, and drops the oldest segments beyond `maxBytes`. */
export function appendRecords(folder: string, lines: readonly string[], maxBytes: number): void {
  const records = Buffer.from(`\n${lines.join("\n")}\n`);
  const segments = listSegments(folder);
  if (segments.length === 0) makePrivateFolder(folder);
  let segment = segments.at(-1) ?? 1;
  const size = sizeOfOwn(segmentFile(folder, segment));
  // Writers that find a segment full at the same time all choose the same next one.
  if (size > 0 && size + records.length > maxBytes / SEGMENTS) segment++;
  for (const old of segments) if (old <= segment - SEGMENTS) drop(segmentFile(folder, old));

  const handle = openSync(segmentFile(folder, segment), "a", 0o600);
  try {
    writeSync(handle, records);
  } finally {
    closeSync(handle);
  }
}
