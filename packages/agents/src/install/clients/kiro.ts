import { join } from "node:path";
import { withHeader } from "../editors/json-header.js";
import { jsonServer } from "../editors/json-server.js";
import type { Setup } from "../setup.js";
import { type Client, hooksPart, instructionsPart, type Part, serverCommand, serverPart } from "./client.js";

function projectHooks(setup: Setup, folder: string): Part {
  const hooks = hooksPart(
    setup,
    "kiro",
    join(folder, "hooks", "firstread.json"),
    ({ plain }, trigger) => ({
      name: `firstread-${trigger}`,
      trigger,
      action: { type: "command", command: plain },
    }),
    { isOneList: true },
  );
  return { ...hooks, editor: withHeader(hooks.editor, "version", "v1", true) };
}

/** Kiro. It gets hooks only in a project. */
export const kiro: Client = {
  title: "Kiro",
  programs: ["kiro", "kiro-cli"],
  folders: ({ home, root }) => [join(home, ".kiro"), join(root ?? home, ".kiro")],
  parts(setup) {
    const { root, home } = setup;
    const folder = join(root ?? home, ".kiro");
    return [
      serverPart(
        setup,
        [join(folder, "settings", "mcp.json")],
        jsonServer("mcpServers", serverCommand(setup)),
      ),
      ...(root ? [projectHooks(setup, folder)] : []),
      instructionsPart(setup, [root ? join(root, "AGENTS.md") : join(folder, "steering", "firstread.md")]),
    ];
  },
  remaining: ({ root }) => [`${root ? "Trust the workspace, and allow" : "Allow"} the tools when it asks.`],
};
