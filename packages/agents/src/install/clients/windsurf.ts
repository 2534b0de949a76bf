import { join } from "node:path";
import { jsonServer } from "../editors/json-server.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  hooksPart,
  instructionsPart,
  serverCommand,
  serverIsGlobal,
  serverPart,
} from "./client.js";

const windsurfHome = ({ home }: Setup): string => join(home, ".codeium", "windsurf");

/** Windsurf. */
export const windsurf: Client = {
  title: "Windsurf",
  programs: ["windsurf"],
  folders: (setup) => [windsurfHome(setup), ...(setup.root ? [join(setup.root, ".windsurf")] : [])],
  parts(setup) {
    const { root } = setup;
    const folder = root ? join(root, ".windsurf") : windsurfHome(setup);
    const server = jsonServer("mcpServers", serverCommand(setup));
    return [
      ...(root ? [] : [serverPart(setup, [join(folder, "mcp_config.json")], server)]),
      hooksPart(setup, "windsurf", join(folder, "hooks.json"), ({ posix, powerShell }) => ({
        command: posix,
        powershell: powerShell,
      })),
      instructionsPart(setup, [root ? join(root, "AGENTS.md") : join(folder, "memories", "global_rules.md")]),
    ];
  },
  remaining: ({ root }) => [root ? serverIsGlobal("windsurf") : "Refresh its list of MCP servers."],
};
