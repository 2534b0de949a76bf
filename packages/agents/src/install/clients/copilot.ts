import { join } from "node:path";
import { withHeader } from "../editors/json-header.js";
import { jsonServer } from "../editors/json-server.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  HOOK_TIMEOUT_SECONDS,
  hooksPart,
  instructionsPart,
  type Part,
  serverCommand,
  serverPart,
  userFolder,
} from "./client.js";

const copilotHome = (setup: Setup): string => userFolder(setup, "COPILOT_HOME", ".copilot");

/** The CLI and VS Code read both files. A new one of Copilot's own would hide AGENTS.md from Zed. */
export function copilotInstructions(setup: Setup, root: string): Part {
  return instructionsPart(setup, [join(root, "AGENTS.md"), join(root, ".github", "copilot-instructions.md")]);
}

/** GitHub Copilot CLI. */
export const copilot: Client = {
  title: "Copilot CLI",
  programs: ["copilot"],
  // VS Code keeps its hooks in the same folder.
  folders: (setup) =>
    ["config.json", "settings.json", "mcp-config.json"].map((name) => join(copilotHome(setup), name)),
  parts(setup) {
    const { root } = setup;
    const folder = root ? join(root, ".github") : copilotHome(setup);
    const server = jsonServer("mcpServers", { type: "stdio", ...serverCommand(setup), tools: ["*"] });
    const hooks = hooksPart(
      setup,
      "copilot",
      join(folder, "hooks", "firstread.json"),
      ({ posix, powerShell }) => ({
        type: "command",
        bash: posix,
        powershell: powerShell,
        timeoutSec: HOOK_TIMEOUT_SECONDS,
      }),
    );
    return [
      serverPart(setup, [join(folder, root ? "mcp.json" : "mcp-config.json")], server),
      { ...hooks, editor: withHeader(hooks.editor, "version", 1, true) },
      root
        ? copilotInstructions(setup, root)
        : instructionsPart(setup, [join(folder, "copilot-instructions.md")]),
    ];
  },
  remaining: ({ root }) => [`${root ? "Trust the folder, and allow" : "Allow"} the tools when it asks.`],
};
