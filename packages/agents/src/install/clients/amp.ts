import { join } from "node:path";
import { jsonServer } from "../editors/json-server.js";
import type { Setup } from "../setup.js";
import {
  bridgePart,
  type Client,
  instructionsPart,
  serverCommand,
  serverPart,
  userFolder,
} from "./client.js";

const ampHome = (setup: Setup): string => join(userFolder(setup, "XDG_CONFIG_HOME", ".config"), "amp");

/** Amp. It reads AGENT.md or CLAUDE.md only while there is no AGENTS.md. */
export const amp: Client = {
  title: "Amp",
  programs: ["amp"],
  folders: (setup) => [ampHome(setup), ...(setup.root ? [join(setup.root, ".amp")] : [])],
  parts(setup) {
    const { root } = setup;
    const folder = root ? join(root, ".amp") : ampHome(setup);
    const settings = ["settings.json", "settings.jsonc"].map((name) => join(folder, name));
    return [
      serverPart(setup, settings, jsonServer("amp.mcpServers", serverCommand(setup))),
      bridgePart(setup, "amp", join(folder, "plugins", "firstread.ts")),
      root
        ? instructionsPart(
            setup,
            ["AGENTS.md", "AGENT.md", "CLAUDE.md"].map((name) => join(root, name)),
            { fallback: join(root, "CLAUDE.md") },
          )
        : instructionsPart(setup, [join(folder, "AGENTS.md")]),
    ];
  },
  remaining: ({ root }) => [
    root ? "Run `amp mcp approve firstread`, and start it again." : "Start it again.",
  ],
};
