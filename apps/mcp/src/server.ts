import { hasInstalledServer } from "@firstread/agents/internal/overlap";
import { Server } from "@modelcontextprotocol/server";
import manifest from "../package.json" with { type: "json" };
import { Connection } from "./connection.js";
import { registerPrompts } from "./prompts.js";
import { registerResources } from "./resources/register.js";
import type { Session } from "./session.js";
import { registerTools } from "./tools/register.js";

/** Some clients show their model nothing else of this server until it asks, so this names every tool. */
const INSTRUCTIONS = [
  "Firstread knows this repository's code, tests and history. It is local, read-only and always current.",
  "When you do not know where a task's code is, call prepare_task, or get_pack for the source too. Also: overview, search, related, related_tests, current_diff, check_change.",
  "Paths are relative to the root. `repo` is only for another repository.",
].join("\n");

/** The MCP server, not yet connected. Where there is a handshake, it touches no repository until that is over. */
export function createServer(session: Session, hasHandshake: boolean): Server {
  // Claude Code would show its model both the plugin's server and the one from `install`.
  const isSpare = session.options.plugin === true && hasInstalledServer(session.startFolder, process.env);
  const server = new Server(
    { name: "firstread", title: "Firstread", version: manifest.version },
    isSpare
      ? { capabilities: { tools: {} } }
      : { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  const connection = new Connection(server, session, hasHandshake);
  registerTools(server, connection, isSpare);
  if (isSpare) return server;
  server.oninitialized = () => void connection.warm();
  if (!hasHandshake) setImmediate(() => void connection.warm());
  server.setNotificationHandler("notifications/roots/list_changed", () => void connection.askForRoots());
  registerResources(server, connection);
  registerPrompts(server, connection);
  return server;
}
