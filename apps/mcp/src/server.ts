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
  "At the start of every coding task, call prepare_task with the user's request before you search or open files: it names the files and definitions to read first, and the commands that validate a change.",
  "get_pack gives the same with the source. overview describes the repository. search finds files and definitions by rough words. related shows what a change would touch. related_tests and current_diff give the tests to run after editing, and check_change what the edits missed or broke.",
  "Paths are relative to the repository's root. When confidence is low, or an answer is marked partial, also search yourself.",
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
