import { statSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENTS } from "../../dialects/hook-event.js";
import { jsonServer } from "../editors/json-server.js";
import { sharedName } from "../editors/whole-file.js";
import { hookLines } from "../launcher.js";
import { replyWhenMissing } from "../missing-notice.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  hookCommand,
  instructionsPart,
  type Part,
  programFolder,
  serverCommand,
  serverIsGlobal,
  serverPart,
  userFolder,
} from "./client.js";

const clineHome = (setup: Setup): string => userFolder(setup, "CLINE_DIR", ".cline");

/** Older releases of the extension keep the list in the editor's storage. */
const serverFiles = (setup: Setup): string[] =>
  [
    join(clineHome(setup), "data"),
    join(programFolder(setup, "Code"), "User", "globalStorage", "saoudrizwan.claude-dev"),
  ].map((folder) => join(folder, "settings", "cline_mcp_settings.json"));

function hooksFolder({ root, home }: Setup): string {
  if (!root) return join(home, "Documents", "Cline", "Hooks");
  const isOneFile = statSync(join(root, ".clinerules"), { throwIfNoEntry: false })?.isFile();
  return join(root, isOneFile ? ".cline" : ".clinerules", "hooks");
}

/** A hook is a program with its event's name. */
function hookProgram(setup: Setup, event: string): Part {
  const command = hookCommand(setup, "cline");
  const { posix, powerShell } = hookLines(command, setup.platform, replyWhenMissing("cline", event));
  const isWindows = setup.platform === "win32";
  const comment = "# Written by `firstread install`, and removed by `firstread uninstall`.";
  return {
    kind: "hooks",
    paths: [join(hooksFolder(setup), isWindows ? `${event}.ps1` : event)],
    editor: sharedName(isWindows ? `${comment}\n${powerShell}\n` : `#!/bin/sh\n${comment}\n${posix}\n`),
    command,
    isProgram: true,
  };
}

/** Cline, as an editor's extension and as a CLI. */
export const cline: Client = {
  title: "Cline",
  programs: ["cline"],
  folders: (setup) => [...serverFiles(setup), ...(setup.root ? [join(setup.root, ".clinerules")] : [])],
  parts(setup) {
    const { root, home } = setup;
    return [
      ...(root
        ? []
        : [serverPart(setup, serverFiles(setup), jsonServer("mcpServers", serverCommand(setup)))]),
      ...Object.values(HOOK_EVENTS.cline)
        .flat()
        .map((event) => hookProgram(setup, event)),
      instructionsPart(setup, [
        root ? join(root, "AGENTS.md") : join(home, "Documents", "Cline", "Rules", "firstread.md"),
      ]),
    ];
  },
  remaining: ({ root }) => [
    ...(root ? [serverIsGlobal("cline")] : []),
    "In the editor, switch hooks on in its settings. The CLI runs none with --yolo.",
  ],
};
