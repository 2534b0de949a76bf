import { join } from "node:path";
import { jsonServer } from "../editors/json-server.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  HOOK_TIMEOUT_SECONDS,
  hooksPart,
  programFolder,
  serverCommand,
  serverPart,
} from "./client.js";
import { copilotInstructions } from "./copilot.js";

const profile = (setup: Setup): string => join(programFolder(setup, "Code"), "User");

/** VS Code's agent. It reads hooks from Copilot CLI's folders. */
export const vscode: Client = {
  title: "VS Code",
  // Having the editor does not show that its agent is in use.
  programs: [],
  folders: (setup) => [
    join(profile(setup), "globalStorage", "github.copilot-chat"),
    join(setup.root ? join(setup.root, ".vscode") : profile(setup), "mcp.json"),
  ],
  parts(setup) {
    const { root, home } = setup;
    const servers = join(root ? join(root, ".vscode") : profile(setup), "mcp.json");
    const hooks = join(
      root ? join(root, ".github") : join(home, ".copilot"),
      "hooks",
      "firstread-vscode.json",
    );
    return [
      serverPart(setup, [servers], jsonServer("servers", { type: "stdio", ...serverCommand(setup) })),
      hooksPart(setup, "vscode", hooks, ({ either }) => ({
        type: "command",
        command: either,
        timeout: HOOK_TIMEOUT_SECONDS,
      })),
      ...(root ? [copilotInstructions(setup, root)] : []),
    ];
  },
  remaining: ({ root }) => [
    `${root ? "Trust the workspace, and start" : "Start"} the firstread server when it asks.`,
  ],
};
