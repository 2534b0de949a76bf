import { isDeepStrictEqual } from "node:util";
import { isLauncher } from "../launcher.js";
import type { EntryState } from "./editor.js";

/** The name of our server, hook group and plugin in every client. */
export const NAME = "firstread";

/** The variables that say where Firstread keeps its state. */
export const STATE_VARIABLES = ["FIRSTREAD_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"];

/** A server's settings. */
export type ServerEntry = Record<string, unknown>;

/** Whether a parsed value is an object with keys. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The words with which an entry starts its server. */
function commandOf({ command, args }: ServerEntry): string[] {
  return [command, args ?? []]
    .flat()
    .map((word) => (typeof word === "string" ? word : String(JSON.stringify(word))));
}

/** How the entry under our name compares with the one that we would write. */
export function serverState(found: unknown, wanted: ServerEntry): EntryState {
  if (found === undefined) return "absent";
  if (!isRecord(found)) return "custom";
  if (isDeepStrictEqual(found, wanted)) return "current";
  const settingsOf = ({ command: _command, args: _args, env: _env, ...rest }: ServerEntry) => rest;
  const words = commandOf(found);
  const [launcher, rest] = [words.slice(0, words.indexOf("mcp")), words.slice(words.indexOf("mcp"))];
  // Only an entry that we write with variables can have variables, or a repository, that are ours.
  const mayBePinned = "env" in wanted;
  const isOurs =
    isLauncher(launcher) &&
    rest[0] === "mcp" &&
    (rest.length === 1 || (mayBePinned && rest.length === 3 && rest[1] === "--repo")) &&
    Object.keys(found.env ?? {}).every((name) => mayBePinned && STATE_VARIABLES.includes(name)) &&
    isDeepStrictEqual(settingsOf(found), settingsOf(wanted));
  return isOurs ? "outdated" : "custom";
}
