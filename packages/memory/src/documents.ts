// Small JSON files, each published by one rename or link. Writers need no lock, and a kill leaves the old file.
import { randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@firstread/contracts";
import { unlessMissing } from "./events/segments.js";

/** The format of cards, of their export, and of the settings. */
export const DOCUMENT_VERSION = 1;

/** The ending of a file that is still being written. */
export const DRAFT_ENDING = ".draft";

/** A parsed JSON object. */
type Fields = Record<string, unknown>;

/** The value's fields; none for anything but an object. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** A document's fields, or undefined when it is damaged. Throws `newer_format`, naming it as `name`. */
export function parseDocument(text: string, name: string): Fields | undefined {
  let fields: Fields;
  try {
    fields = fieldsOf(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return undefined;
  }
  if (typeof fields.version === "number" && fields.version > DOCUMENT_VERSION) {
    throw new InputError(
      "newer_format",
      `${name} has format ${fields.version}, but this Firstread knows only ${DOCUMENT_VERSION}. It was left as it is; upgrade Firstread.`,
    );
  }
  return fields.version === DOCUMENT_VERSION ? fields : undefined;
}

/** A stored document's fields: undefined when there is no file, and none when it is damaged. */
export function readDocument(file: string): Fields | undefined {
  const text = unlessMissing(() => readFileSync(file, "utf8"));
  return text === undefined ? undefined : (parseDocument(text, file) ?? {});
}

/** Stores a document, whole or not at all, and never over a newer format. With `keep`, an existing file wins. */
export function writeDocument(file: string, fields: object, existing: "replace" | "keep" = "replace"): void {
  // Fields that a later release added within this format are carried along.
  const stored = readDocument(file);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = join(dirname(file), randomUUID() + DRAFT_ENDING);
  try {
    const document = { ...stored, version: DOCUMENT_VERSION, ...fields };
    writeFileSync(draft, `${JSON.stringify(document)}\n`, { mode: 0o600, flush: true });
    if (existing === "replace") renameSync(draft, file);
    else publishIfNew(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function publishIfNew(draft: string, file: string): void {
  try {
    linkSync(draft, file);
  } catch {
    // Either the file is there, or this file system has no hard links.
    if (!existsSync(file)) renameSync(draft, file);
  }
}
