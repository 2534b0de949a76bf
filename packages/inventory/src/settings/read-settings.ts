import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Settings } from "@firstread/contracts";
import { redactResult } from "../text/redact-result.js";

const MAX_SETTINGS_BYTES = 1024 * 1024;

/** The one-line error for a settings file that cannot be used. */
export function settingsError(problem: string): InputError {
  return new InputError("bad_settings", `firstread.json ${problem}`);
}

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
  const { parseSettings } = await import("./parse-settings.js");
  return redactResult(parseSettings(bytes));
}

/** The root's `firstread.json`, or no settings when there is none. A bad file is an `InputError`. */
export async function readSettings(root: string): Promise<Settings> {
  const bytes = readSettingsFile(root);
  return bytes ? (await import("./parse-settings.js")).parseSettings(bytes) : {};
}
