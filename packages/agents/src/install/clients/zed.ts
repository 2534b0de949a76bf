import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { jsonServer } from "../editors/json-server.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  instructionsPart,
  type Part,
  programFolder,
  serverCommand,
  serverPart,
} from "./client.js";

/** Zed loads only the first of these that it finds. */
const RULE_FILES = [
  ".rules",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".github/copilot-instructions.md",
  "AGENT.md",
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
];

function zedHome(setup: Setup): string {
  if (setup.platform === "win32") return programFolder(setup, "Zed");
  return setup.platform === "darwin" ? join(setup.home, ".config", "zed") : programFolder(setup, "zed");
}

function projectInstructions(setup: Setup, root: string): Part {
  const paths = RULE_FILES.map((name) => join(root, name)).filter(
    (path) => !(existsSync(path) && statSync(path).isDirectory()),
  );
  return instructionsPart(setup, paths, {
    create: join(root, "AGENTS.md"),
    fallback: join(root, "CLAUDE.md"),
  });
}

/** Zed. It has no hooks. */
export const zed: Client = {
  title: "Zed",
  programs: ["zed", "zeditor"],
  folders: (setup) => [zedHome(setup), ...(setup.root ? [join(setup.root, ".zed")] : [])],
  parts(setup) {
    const { root } = setup;
    const settings = join(root ? join(root, ".zed") : zedHome(setup), "settings.json");
    return [
      serverPart(setup, [settings], jsonServer("context_servers", serverCommand(setup))),
      ...(root ? [projectInstructions(setup, root)] : []),
    ];
  },
  remaining: ({ root }) => [`${root ? "Trust the project, and allow" : "Allow"} the tools when it asks.`],
};
