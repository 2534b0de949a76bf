// One small file for each file or folder that we changed, so that installs in two projects never meet.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { readRecord, type StoredRecord } from "@firstread/state";
import type { Memo } from "./editors/editor.js";
import { isRecord } from "./editors/server-entry.js";

const FORMAT = { field: "version", version: 1 };

/** Where the receipt for a real path is kept. */
export function receiptPath(dataFolder: string, path: string): string {
  return join(dataFolder, "installs", `${createHash("sha256").update(path).digest("hex").slice(0, 32)}.json`);
}

/** A receipt's bytes. */
export function formatReceipt(path: string, memo: Memo): Buffer {
  return Buffer.from(`${JSON.stringify({ version: FORMAT.version, path, ...memo }, null, 2)}\n`);
}

function attemptRead(file: string): StoredRecord {
  try {
    return readRecord(file, FORMAT);
  } catch {
    return { status: "damaged" };
  }
}

/** What was noted for a real path. A damaged receipt counts as none: our entries can be found without it. */
export function readReceipt(dataFolder: string, path: string): Memo | undefined {
  const file = receiptPath(dataFolder, path);
  const receipt = attemptRead(file);
  if (receipt.status === "newer") {
    throw new InputError(
      "newer_format",
      `A newer Firstread set up ${path} (see ${file}). Upgrade Firstread.`,
    );
  }
  const { existed, notes } = receipt.status === "current" ? receipt.fields : {};
  if (typeof existed !== "boolean" || !isRecord(notes)) return undefined;
  const texts = Object.entries(notes).filter((note): note is [string, string] => typeof note[1] === "string");
  return { existed, notes: Object.fromEntries(texts) };
}
