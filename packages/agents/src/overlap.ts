// A client may have two of our entries for one event. Only the more particular one answers: a project's before
// the user's, and either before a plugin's.
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { HookClient } from "./dialects/hook-event.js";
import { payloadFields } from "./dialects/payload.js";
import { findOnPath } from "./install/find-on-path.js";
import { fieldsOf, textOf } from "./tools/fields.js";

type Env = NodeJS.ProcessEnv;

const MAX_BYTES = 64 << 20;
/** Gemini allows comments. Every hook loads this module, so it does without their parser. */
const COMMENT_LINE = /^\s*\/\/.*/gm;

function settingsIn(path: string): Readonly<Record<string, unknown>> {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES
      ? fieldsOf(new TextDecoder().decode(readFileSync(path)).replace(COMMENT_LINE, ""))
      : {};
  } catch {
    return {};
  }
}

/** An entry that a teammate committed does nothing for someone who has only the plugin. */
function canStart(entry: string, env: Env): boolean {
  return (
    entry.includes("firstread.js") ||
    findOnPath("firstread", { env, platform: process.platform }) !== undefined
  );
}

function settingsFiles(
  client: "claude" | "gemini",
  folder: string,
  env: Env,
): { project: string[]; user: string } {
  if (client === "gemini") {
    return {
      project: [join(env.GEMINI_PROJECT_DIR || folder, ".gemini", "settings.json")],
      user: join(env.GEMINI_CLI_HOME || homedir(), ".gemini", "settings.json"),
    };
  }
  return {
    project: ["settings.json", "settings.local.json"].map((name) =>
      join(env.CLAUDE_PROJECT_DIR || folder, ".claude", name),
    ),
    user: join(env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json"),
  };
}

/**
 * Whether another of our entries answers this event. `entry` is the one that asks: a command or the server's tool
 * from `install`, or a plugin's. `folder` is where the client was started, when the payload's `cwd` may not be.
 */
export function isAnsweredElsewhere(
  client: HookClient,
  entry: "command" | "server" | "plugin",
  payload: unknown,
  folder: string | undefined,
  env: Env,
): boolean {
  // Copilot CLI runs every file in the folder of hooks that it shares with VS Code.
  if (client === "vscode") return env.COPILOT_CLI === "1";
  if (entry === "command" || (client !== "claude" && client !== "gemini")) return false;
  const { hook_event_name, cwd } = payloadFields(payload);
  const { project, user } = settingsFiles(client, folder ?? textOf(cwd) ?? ".", env);
  // In the home folder, the project's settings are the user's.
  const others = entry === "plugin" ? [...project, user] : project.filter((path) => path !== user);
  return others.some((path) => {
    const entries = JSON.stringify(fieldsOf(settingsIn(path).hooks)[String(hook_event_name)] ?? null);
    if (entries.includes('"server":"firstread"')) return hasInstalledServer(folder, env);
    return new RegExp(`firstread.*\\bhook\\W+${client}\\b`).test(entries) && canStart(entries, env);
  });
}

/** Whether `install` has given Claude Code a server, for the project in `folder` or for the user. */
export function hasInstalledServer(folder: string | undefined, env: Env): boolean {
  const files = [
    join(env.CLAUDE_PROJECT_DIR || folder || ".", ".mcp.json"),
    join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
  ];
  return files.some((path) => {
    const entry = fieldsOf(settingsIn(path).mcpServers).firstread;
    return entry !== undefined && canStart(JSON.stringify(entry), env);
  });
}
