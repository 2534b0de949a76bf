import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { jsonServer } from "../editors/json-server.js";
import { valueAt } from "../editors/json-text.js";
import { NAME } from "../editors/server-entry.js";
import { decode } from "../encoding.js";
import type { HookLines } from "../launcher.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  HOOK_TIMEOUT_SECONDS,
  hooksPart,
  instructionsPart,
  serverCommand,
  serverPart,
  userFolder,
} from "./client.js";

const geminiFolder = (setup: Setup): string => join(userFolder(setup, "GEMINI_CLI_HOME"), ".gemini");

/** The instruction files that a settings file names in place of GEMINI.md. */
function contextNames(settings: string): string[] {
  try {
    const named = valueAt(decode(readFileSync(settings)).text, ["context", "fileName"]);
    // The settings may be a stranger's, so they cannot direct our lines into just any file.
    return [named]
      .flat()
      .filter(
        (name): name is string => typeof name === "string" && name === basename(name) && /\.md$/i.test(name),
      );
  } catch {
    return [];
  }
}

/** Gemini CLI. */
export const gemini: Client = {
  title: "Gemini CLI",
  programs: ["gemini"],
  // Antigravity keeps its files in .gemini too.
  folders: (setup) => [
    join(geminiFolder(setup), "settings.json"),
    ...(setup.root ? [join(setup.root, ".gemini")] : []),
  ],
  parts(setup) {
    const folder = setup.root ? join(setup.root, ".gemini") : geminiFolder(setup);
    const settings = join(folder, "settings.json");
    const named = [settings, join(geminiFolder(setup), "settings.json")].map(contextNames);
    const names = named.find((list) => list.length > 0) ?? ["GEMINI.md"];
    return [
      serverPart(setup, [settings], jsonServer("mcpServers", serverCommand(setup))),
      hooksPart(setup, "gemini", settings, ({ either }) => ({
        hooks: [{ type: "command", command: either, timeout: HOOK_TIMEOUT_SECONDS * 1000 }],
      })),
      instructionsPart(
        setup,
        names.map((name) => join(setup.root ?? folder, name)),
      ),
    ];
  },
  remaining: ({ root }) => [
    ...(root ? ["Trust the folder, and accept its notice about the project's new hooks."] : []),
    "Allow the tools when it asks.",
  ],
};

/** Antigravity. */
export const antigravity: Client = {
  title: "Antigravity",
  programs: ["agy", "antigravity"],
  folders: ({ home }) =>
    ["config", "antigravity", "antigravity-cli"].map((name) => join(home, ".gemini", name)),
  parts(setup) {
    const { root, home } = setup;
    const folder = root ? join(root, ".agents") : join(home, ".gemini", "config");
    const itemOf = ({ plain: command }: HookLines, event: string) => {
      const handler = { type: "command", command, timeout: HOOK_TIMEOUT_SECONDS };
      return event === "PostToolUse" ? { matcher: "*", hooks: [handler] } : handler;
    };
    return [
      serverPart(setup, [join(folder, "mcp_config.json")], jsonServer("mcpServers", serverCommand(setup))),
      hooksPart(setup, "antigravity", join(folder, "hooks.json"), itemOf, { section: NAME }),
      instructionsPart(setup, root ? [join(root, "AGENTS.md")] : [join(home, ".gemini", "GEMINI.md")]),
    ];
  },
  remaining: ({ root }) => [
    `${root ? "Trust the workspace, start" : "Start"} it again, and allow the tools when it asks.`,
  ],
};
