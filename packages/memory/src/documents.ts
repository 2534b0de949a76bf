// Small JSON files, each replaced by one rename. Writers need no lock, and a kill leaves the old file.
import { currentFields, parseRecord, readRecord, writeRecord } from "@firstread/state";

/** The format of cards, of their export, and of the settings. */
export const DOCUMENT_VERSION = 1;

const FORMAT = { field: "version", version: DOCUMENT_VERSION };

/** A parsed JSON object. */
type Fields = Record<string, unknown>;

/** The value's fields; none for anything but an object. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** A document's fields, or undefined when it is damaged. Throws `newer_format`, naming it as `name`. */
export function parseDocument(text: string, name: string): Fields | undefined {
  return currentFields(parseRecord(text, FORMAT), FORMAT, name);
}

/** A stored document's fields: undefined when there is no file, and none when it is damaged. */
export function readDocument(file: string): Fields | undefined {
  const record = readRecord(file, FORMAT);
  return record.status === "missing" ? undefined : (currentFields(record, FORMAT, file) ?? {});
}

/** Stores a document, whole or not at all, and never over a newer format. With `keep`, an existing file wins. */
export function writeDocument(file: string, fields: object, existing: "replace" | "keep" = "replace"): void {
  if (existing === "replace" || !readDocument(file)) writeRecord(file, FORMAT, fields, { durable: true });
}
