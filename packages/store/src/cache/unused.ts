import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFolder } from "@firstread/state";
import { removeQuietly } from "./collect.js";
import { idleHours } from "./last-use.js";
import { type CacheLayout, INDEX_VERSION } from "./layout.js";

const UNUSED_HOURS = 30 * 24;
/** Not at once: an older Firstread may still be in use beside this one, and they would undo each other's work. */
const OTHER_VERSION_HOURS = 3 * 24;
const SWEEP_EVERY_HOURS = 24;
/** Only what has the names that we give is ever removed. */
const REPOSITORY_NAME = /^[\w-]+-[0-9a-f]{16}$/;
const VERSION_NAME = /^v\d+\./;

function sweep(repositoryFolder: string): void {
  const names = listFolder(repositoryFolder);
  const idle = (name: string): number => idleHours(join(repositoryFolder, name));
  if ([".", ...names].every((name) => idle(name) > UNUSED_HOURS)) removeQuietly(repositoryFolder);
  for (const name of names.filter((entry) => VERSION_NAME.test(entry) && entry !== INDEX_VERSION)) {
    if (idle(name) > OTHER_VERSION_HOURS) removeQuietly(join(repositoryFolder, name));
  }
}

/** Removes the indexes, of any repository, that nobody has used for long. It looks at most once a day. */
export function collectUnused({ repositoryFolder }: CacheLayout): void {
  const indexes = dirname(repositoryFolder);
  const marker = join(indexes, "swept");
  if (Math.abs(idleHours(marker)) < SWEEP_EVERY_HOURS) return;
  try {
    writeFileSync(marker, "\n", { mode: 0o600 });
  } catch {
    return;
  }
  for (const name of listFolder(indexes)) if (REPOSITORY_NAME.test(name)) sweep(join(indexes, name));
}
