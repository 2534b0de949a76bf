// Installs the pinned coding agents, and a Node new enough for them, into a cache folder outside the tree.
import { join } from "node:path";
import { CLIENTS_FOLDER, installNode, nodeProgram } from "../install-node.mjs";
import { npmInstall, once } from "../install-once.mjs";

const PLATFORM = `${process.platform}-${process.arch}`;

/** The npm package of each client, and its program inside that. Install scripts never run, so native ones are named directly. */
export const PINS = {
  claude: { name: `@anthropic-ai/claude-code-${PLATFORM}`, version: "2.1.358", program: "claude" },
  codex: { name: "@openai/codex", version: "0.177.3", program: "bin/codex.js" },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", program: "bundle/gemini.js" },
  opencode: { name: `opencode-${PLATFORM}`, version: "1.19.5", program: "bin/opencode" },
  pi: { name: "@earendil-works/pi-coding-agent", version: "1.10.0", program: "dist/bundle/cli.js" },
  copilot: { name: `@github/copilot-${PLATFORM}`, version: "1.0.102", program: "copilot" },
  cline: { name: `@cline/cli-${PLATFORM}`, version: "3.0.76", program: "bin/cline" },
};

/** @typedef {keyof typeof PINS} ClientName */

export { CLIENTS_FOLDER };

/** @param {ClientName} client */
const folderOf = (client) => join(CLIENTS_FOLDER, `${client}-${PINS[client].version}`);

/** @returns {string} A Node that every client runs on. */
export const clientNode = () => nodeProgram(24);

/**
 * @param {ClientName} client
 * @returns {string[]} The command that starts the installed copy. It is never looked up on PATH.
 */
export function clientCommand(client) {
  const { name, program } = PINS[client];
  const path = join(folderOf(client), "node_modules", name, program);
  return program.endsWith(".js") ? [clientNode(), path] : [path];
}

/**
 * Installs, side by side, whatever is missing.
 * @param {ClientName[]} clients
 */
export async function installClients(clients) {
  await Promise.all([
    installNode(24),
    ...clients.map((client) =>
      once(folderOf(client), (folder) => npmInstall(folder, `${PINS[client].name}@${PINS[client].version}`)),
    ),
  ]);
}

/** Every client that runs without a terminal. */
export const ALL_CLIENTS = /** @type {ClientName[]} */ (Object.keys(PINS));

/** Those that take context at a prompt and after a tool, and a message for the user at the stop. */
const FULL_CLIENTS = ALL_CLIENTS.filter((client) => client !== "copilot" && client !== "cline");

/**
 * @param {readonly ClientName[]} [among]
 * @returns {ClientName[]} Those of them that TEST_CLIENTS names, as `pi,codex`; by default all.
 */
export function chosenClients(among = FULL_CLIENTS) {
  const named = process.env.TEST_CLIENTS?.split(",").map((name) => name.trim()) ?? ALL_CLIENTS;
  const unknown = named.find((name) => !Object.hasOwn(PINS, name));
  if (unknown !== undefined)
    throw new Error(`TEST_CLIENTS names "${unknown}". Use some of: ${ALL_CLIENTS.join(",")}.`);
  return among.filter((client) => named.includes(client));
}
