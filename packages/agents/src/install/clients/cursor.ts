import { join } from "node:path";
import { withHeader } from "../editors/json-header.js";
import { jsonServer } from "../editors/json-server.js";
import {
  type Client,
  HOOK_TIMEOUT_SECONDS,
  hooksPart,
  instructionsPart,
  serverCommand,
  serverPart,
} from "./client.js";

/** Cursor. Its rules for all projects are kept in the program, not in a file. */
export const cursor: Client = {
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  folders: ({ home, root }) => [join(home, ".cursor"), join(root ?? home, ".cursor")],
  parts(setup) {
    const folder = join(setup.root ?? setup.home, ".cursor");
    const hooks = hooksPart(setup, "cursor", join(folder, "hooks.json"), ({ single }) => ({
      command: single,
      timeout: HOOK_TIMEOUT_SECONDS,
    }));
    return [
      serverPart(setup, [join(folder, "mcp.json")], jsonServer("mcpServers", serverCommand(setup))),
      { ...hooks, editor: withHeader(hooks.editor, "version", 1, true) },
      ...(setup.root ? [instructionsPart(setup, [join(setup.root, "AGENTS.md")])] : []),
    ];
  },
  remaining: ({ root }) => [
    `${root ? "Trust the workspace, and switch" : "Switch"} the firstread server on in its MCP settings.`,
  ],
};
