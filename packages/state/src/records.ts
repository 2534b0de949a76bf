import { readFileSync } from "node:fs";
import { InputError, refuseUnknownOptions } from "@firstread/contracts";
import { errorCode, type WriteOptions, writeWhole } from "./files.js";

/** A kind of JSON file: the field that holds its version, and the version that this release reads and writes. */
export interface RecordFormat {
  field: string;
  version: number;
}

/** What a file turned out to hold. The caller still checks the `fields`. */
export type StoredRecord =
  | { status: "current"; fields: Record<string, unknown> }
  | { status: "newer"; version: number }
  | { status: "missing" | "damaged" };

/** Judges a JSON text by its version. */
export function parseRecord(text: string, format: RecordFormat): StoredRecord {
  try {
    // Trimming also drops the byte order mark that an editor may have added.
    const fields = JSON.parse(text.trimStart());
    const version: unknown = fields[format.field];
    if (version === format.version) return { status: "current", fields };
    if (typeof version === "number" && version > format.version) return { status: "newer", version };
  } catch {}
  return { status: "damaged" };
}

/** Reads a versioned JSON file. Throws only when the file exists and cannot be read. */
export function readRecord(file: string, format: RecordFormat): StoredRecord {
  try {
    return parseRecord(readFileSync(file, "utf8"), format);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(errorCode(error))) return { status: "missing" };
    throw error;
  }
}

/** A current record's fields, else undefined. Throws `newer_format` for a newer one, naming it as `name`. */
export function currentFields(
  record: StoredRecord,
  format: RecordFormat,
  name: string,
): Record<string, unknown> | undefined {
  if (record.status !== "newer") return record.status === "current" ? record.fields : undefined;
  throw new InputError(
    "newer_format",
    `${name} has format ${record.version}, but this Firstread knows only ${format.version}. It was left as it is; upgrade Firstread.`,
  );
}

/**
 * Writes a versioned JSON file, whole or not at all. Stored fields that `fields` does not name are
 * carried along, since a later release may have added them. Throws `newer_format` rather than replace a newer file.
 */
export function writeRecord(
  file: string,
  format: RecordFormat,
  fields: object,
  options?: WriteOptions,
): void {
  refuseUnknownOptions("writeRecord", options, { durable: true, shared: true });
  const stored = currentFields(readRecord(file, format), format, file);
  writeWhole(file, `${JSON.stringify({ ...stored, [format.field]: format.version, ...fields })}\n`, options);
}
