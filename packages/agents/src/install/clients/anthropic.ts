import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENTS } from "../../dialects/hook-event.js";
import { jsonServer } from "../editors/json-server.js";
import { NAME, STATE_VARIABLES } from "../editors/server-entry.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  HOOK_TIMEOUT_SECONDS,
  hookCommand,
  hooksPart,
  instructionsPart,
  type Part,
  programFolder,
  serverCommand,
  serverPart,
  userFolder,
} from "./client.js";

const claudeFolder = (setup: Setup): string => userFolder(setup, "CLAUDE_CONFIG_DIR", ".claude");

function instructionFiles(root: string): string[] {
  // AGENTS.md is read only while there is no CLAUDE file, so creating one would switch the user's rules off.
  const own = [join(root, "CLAUDE.md"), join(root, ".claude", "CLAUDE.md")];
  return existsSync(join(root, "CLAUDE.local.md")) ? own : [...own, join(root, "AGENTS.md")];
}

const TOOL_FIELDS = [
  ...["hook_event_name", "session_id", "transcript_path", "cwd", "agent_id", "agent_type"],
  ...["tool_name", "tool_use_id", "tool_input", "tool_response", "error"],
];

/** A handler for a tool event that calls the server's unlisted tool. Undefined for other events, which may come before it has started. */
export function serverHandler(
  event: string,
  server: string,
  flags: readonly string[],
): Record<string, unknown> | undefined {
  if (!HOOK_EVENTS.claude.tool.some((name) => name === event)) return undefined;
  const templates = Object.fromEntries(TOOL_FIELDS.map((name) => [name, `\${${name}}`]));
  return { type: "mcp_tool", server, tool: "hook", input: { options: flags.join(" "), ...templates } };
}

function claudeHooks(setup: Setup, path: string): Part {
  const [program, ...args] = hookCommand(setup, "claude");
  // On Windows the shell is Git Bash or PowerShell, which quote differently. With `args` there is none.
  const needsArgs = setup.platform === "win32" && setup.launcher.length > 1;
  const partWith = (handlerOf: (event: string) => object | undefined): Part =>
    hooksPart(setup, "claude", path, ({ either }, event) => {
      const handler = handlerOf(event) ?? {
        type: "command",
        ...(needsArgs ? { command: program, args } : { command: either }),
      };
      return { hooks: [{ ...handler, timeout: HOOK_TIMEOUT_SECONDS }] };
    });
  const commands = partWith(() => undefined);
  // A project's server may be unapproved or missing, and each tool call would then be a failed hook.
  if (setup.root) return commands;
  return { ...commands, withServer: partWith((event) => serverHandler(event, NAME, args.slice(-1))).editor };
}

/** Claude Code. */
export const claude: Client = {
  title: "Claude Code",
  programs: ["claude"],
  folders: (setup) => [claudeFolder(setup), ...(setup.root ? [join(setup.root, ".claude")] : [])],
  parts(setup) {
    const { root } = setup;
    const folder = root ? join(root, ".claude") : claudeFolder(setup);
    const servers = root
      ? join(root, ".mcp.json")
      : join(userFolder(setup, "CLAUDE_CONFIG_DIR"), ".claude.json");
    return [
      // Without `alwaysLoad`, the model has to search for the tools before it can call them.
      serverPart(setup, [servers], jsonServer("mcpServers", { ...serverCommand(setup), alwaysLoad: true })),
      claudeHooks(setup, join(folder, "settings.json")),
      root
        ? instructionsPart(setup, instructionFiles(root), { fallback: join(root, "AGENTS.md") })
        : instructionsPart(setup, [join(folder, "CLAUDE.md")]),
    ];
  },
  remaining: ({ root }) => [
    ...(root
      ? ["Start it in the project's top folder, trust the folder, and approve the firstread server."]
      : []),
    "Allow the tools when it asks, or add mcp__firstread under /permissions.",
  ],
};

function desktopFolders(setup: Setup): string[] {
  if (setup.platform !== "win32") return [programFolder(setup, "Claude")];
  // The Store's build sees a private copy of the roaming folder.
  const packages = join(userFolder(setup, "LOCALAPPDATA", "AppData", "Local"), "Packages");
  const builds = existsSync(packages)
    ? readdirSync(packages).filter((name) => name.startsWith("Claude_"))
    : [];
  return [
    ...builds.map((name) => join(packages, name, "LocalCache", "Roaming", "Claude")),
    programFolder(setup, "Claude"),
  ];
}

/** Claude Desktop. It has one file for all projects, so a project is named in the server's arguments. */
export const claudeDesktop: Client = {
  title: "Claude Desktop",
  programs: [],
  // It is not offered for a project, since that would change a file outside it.
  folders: (setup) => (setup.root ? [] : desktopFolders(setup)),
  parts(setup) {
    const { command, args } = serverCommand(setup);
    // A desktop program does not get the shell's variables.
    const env = Object.fromEntries(
      STATE_VARIABLES.flatMap((name) => (setup.env[name] ? [[name, setup.env[name]]] : [])),
    );
    const entry = { command, args: setup.root ? [...args, "--repo", setup.root] : args, env };
    const paths = desktopFolders(setup).map((folder) => join(folder, "claude_desktop_config.json"));
    return [serverPart(setup, paths, jsonServer("mcpServers", entry))];
  },
  remaining: ({ root, launcher }) => [
    "Quit it, start it again, and allow the tools when it asks.",
    root
      ? "It has one settings file for all projects. This project is now its default repository."
      : "It has no current project, so name the repository's folder in the conversation.",
    ...(launcher.length === 1
      ? ["If it cannot find `firstread`, add that command's folder to the desktop's PATH."]
      : []),
  ],
};
