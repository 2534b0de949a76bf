import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "@firstread/contracts";
import { redactResult } from "../text/redact-result.js";
import { parseSettings } from "./parse-settings.js";
import { settingsError } from "./settings-error.js";

const MAX_SETTINGS_BYTES = 1024 * 1024;

/** The bytes of `firstread.json`, if there is one. */
export function readSettingsFile(root: string): Buffer | undefined {
  const file = join(root, "firstread.json");
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isFile() && stats.size <= MAX_SETTINGS_BYTES) return readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw settingsError(`cannot be read (${code}). Check its permissions, or remove it.`);
  }
  throw settingsError("is not an ordinary file of at most 1 MB. Replace it, or remove it.");
}

/** The settings in a file's bytes as a scan keeps them: its commands are shown and stored, so they are redacted. */
export async function settingsFrom(bytes: Buffer | undefined): Promise<Settings> {
  if (!bytes) return {};
  return redactResult(parseSettings(bytes));
}

/** The root's `firstread.json`, or no settings when there is none. A bad file is an `InputError`. */
export async function readSettings(root: string): Promise<Settings> {
  const bytes = readSettingsFile(root);
  return bytes ? parseSettings(bytes) : {};
}
