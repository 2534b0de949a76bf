import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { FORMAT_VERSION, newerVersionIn } from "./record.js";

/** The folder of the log inside a repository's data folder. */
export function logFolder(repositoryFolder: string): string {
  return join(repositoryFolder, "events");
}

/** The file of one segment. */
export function segmentFile(folder: string, segment: number): string {
  return join(folder, `${String(segment).padStart(8, "0")}.jsonl`);
}

/** What `work` gives, or undefined when its file is not there: any writer may drop an old segment at any time. */
export function unlessMissing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** The numbers of the log's segments, oldest first. */
export function listSegments(folder: string): number[] {
  return (unlessMissing(() => readdirSync(folder)) ?? [])
    .filter((name) => /^\d{8}\.jsonl$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);
}

/** Throws when the records were written by a newer Firstread. */
export function refuseNewer(records: string, file: string): void {
  const version = newerVersionIn(records);
  if (version === undefined) return;
  throw new InputError(
    "newer_format",
    `${file} has event format ${version}, but this Firstread knows only ${FORMAT_VERSION}. It was left as it is; upgrade Firstread.`,
  );
}
