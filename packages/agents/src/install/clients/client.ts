import { join, resolve } from "node:path";
import { HOOK_EVENTS, type HookClient } from "../../dialects/hook-event.js";
import type { Editor } from "../editors/editor.js";
import { instructions } from "../editors/instructions.js";
import { type HookLayout, jsonHooks } from "../editors/json-hooks.js";
import { wholeFile } from "../editors/whole-file.js";
import { type HookLines, hookLines, toShellLine } from "../launcher.js";
import { MISSING_NOTICE, replyWhenMissing } from "../missing-notice.js";
import type { BridgedClient, PartKind, Setup } from "../setup.js";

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
  /** Takes the place of `editor` where the client has our server, which then runs some of the hooks. */
  withServer?: Editor;
  /** Whether the client runs the file itself. */
  isProgram?: boolean;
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

/** The words that run a client's hook. */
export function hookCommand({ launcher, quiet }: Setup, client: HookClient): string[] {
  return [...launcher, "hook", client, quiet ? "--quiet" : "--send-back"];
}

/** Hooks that are commands in a JSON file. `itemOf` gives the entry for one event. */
export function hooksPart(
  setup: Setup,
  client: HookClient,
  path: string,
  itemOf: (lines: HookLines, event: string) => HookLayout["items"][string],
  layout: Partial<Pick<HookLayout, "section" | "isOneList">> = {},
): Part {
  const command = hookCommand(setup, client);
  const events: string[] = Object.values(HOOK_EVENTS[client]).flat();
  const items = Object.fromEntries(
    events.map((event) => [
      event,
      itemOf(hookLines(command, setup.platform, replyWhenMissing(client, event)), event),
    ]),
  );
  return {
    kind: "hooks",
    paths: [path],
    editor: jsonHooks({ client, section: "hooks", ...layout, items }),
    command,
  };
}

/** Hooks that are a module, which the client loads. */
export function bridgePart(setup: Setup, client: BridgedClient, path: string): Part {
  const command = hookCommand(setup, client);
  const source = setup.bridgeSource(client, command, MISSING_NOTICE);
  return { kind: "hooks", paths: [path], editor: wholeFile(source), command };
}

/** Where a desktop program keeps its settings. */
export function programFolder(setup: Setup, name: string): string {
  if (setup.platform === "darwin") return join(setup.home, "Library", "Application Support", name);
  const isWindows = setup.platform === "win32";
  return join(
    isWindows
      ? userFolder(setup, "APPDATA", "AppData", "Roaming")
      : userFolder(setup, "XDG_CONFIG_HOME", ".config"),
    name,
  );
}

/** What is left to do where a client has one list of servers for all projects, which a project's set-up leaves alone. */
export const serverIsGlobal = (client: string): string =>
  `It has one list of servers for all projects. For the server too, use \`firstread install ${client} --global\` in place of this set-up.`;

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
