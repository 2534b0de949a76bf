import { join, resolve } from "node:path";
import { HOOK_EVENTS, type HookClient } from "../../dialects/hook-event.js";
import type { Editor } from "../editors/editor.js";
import { instructions } from "../editors/instructions.js";
import { jsonHooks } from "../editors/json-hooks.js";
import { wholeFile } from "../editors/whole-file.js";
import { toShellLine } from "../launcher.js";
import type { PartKind, Setup } from "../setup.js";

/** One entry in one of a client's files. */
export interface Part {
  kind: PartKind;
  /** The files that the client may read it from, in its order of preference. The first in use is taken. */
  paths: string[];
  /** The file to create when none is in use; by default the first. */
  create?: string;
  /** The one of `paths` that the client reads only while the others are missing. */
  fallback?: string;
  editor: Editor;
  /** What the client runs for it. */
  command?: string[];
}

/** What installing needs to know of a client. */
export interface Client {
  title: string;
  /** Its programs' names. One on PATH, or one of its folders, shows that it is in use. */
  programs: string[];
  folders(setup: Setup): string[];
  parts(setup: Setup): Part[];
  /** What only the user may do: trust, approve, restart. */
  remaining(setup: Setup): string[];
}

/** Far above the hook's own deadline, and far below the clients' defaults. */
export const HOOK_TIMEOUT_SECONDS = 30;

/** The folder that a variable names, else the given one below the home folder. */
export function userFolder({ env, home }: Setup, variable: string, ...usual: string[]): string {
  const named = env[variable]?.replace(/^~(?=$|[\\/])/, () => home);
  return named ? resolve(named) : join(home, ...usual);
}

/** What starts the server. */
export function serverCommand({ launcher, platform }: Setup): { command: string; args: string[] } {
  // On Windows, npm installs a command as a batch file, which only a shell can start.
  const words = platform === "win32" && launcher.length === 1 ? ["cmd", "/c", ...launcher] : launcher;
  return { command: words[0] ?? "", args: [...words.slice(1), "mcp"] };
}

/** The server's part. */
export function serverPart(setup: Setup, paths: string[], editor: Editor): Part {
  return { kind: "server", paths, editor, command: [...setup.launcher, "mcp"] };
}

function hookCommand({ launcher, quiet }: Setup, client: HookClient): string[] {
  return [...launcher, "hook", client, quiet ? "--quiet" : "--send-back"];
}

/** Hooks that are commands in a JSON file. `itemOf` gives the entry for one event's list. */
export function hooksPart(
  setup: Setup,
  client: HookClient,
  path: string,
  itemOf: (command: string, event: string) => object,
  section = "hooks",
): Part {
  const words = hookCommand(setup, client);
  const command = toShellLine(words, setup.platform);
  const events: string[] = Object.values(HOOK_EVENTS[client]).flat();
  const items = Object.fromEntries(events.map((event) => [event, itemOf(command, event)]));
  return {
    kind: "hooks",
    paths: [path],
    editor: jsonHooks({ client, section, items, command }),
    command: words,
  };
}

/** Hooks that are a module, which the client loads. */
export function bridgePart(setup: Setup, client: "pi" | "opencode", path: string): Part {
  const command = hookCommand(setup, client);
  return { kind: "hooks", paths: [path], editor: wholeFile(setup.bridgeSource(client, command)), command };
}

/** The marked lines. They go into the first of `paths` that has text of the user's. */
export function instructionsPart(
  setup: Setup,
  paths: string[],
  choice: Pick<Part, "create" | "fallback"> = {},
): Part {
  return {
    kind: "instructions",
    paths,
    ...choice,
    editor: instructions(toShellLine(setup.launcher, setup.platform)),
  };
}
