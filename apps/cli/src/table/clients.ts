import type { Command, Option } from "../command.js";
import { format } from "./options.js";

const CLIENTS =
  "CLIENT is claude, codex, cursor, opencode, gemini, antigravity, pi, claude-desktop, copilot, vscode, windsurf, cline, kiro, amp or zed.";

const installOptions: Record<string, Option> = {
  global: { short: "g", summary: "Change your own settings, for every project" },
  "dry-run": { summary: "Show the diff, and write nothing" },
  yes: { short: "y", summary: "Take every client that would be offered" },
};

/** Setting up coding agents. */
export const INSTALL_COMMANDS = [
  {
    name: "install",
    operands: "[CLIENT...]",
    summary: "Add the MCP server, the hooks and a few instructions to coding agents",
    description: `${CLIENTS} With no name, the clients on this machine are offered. Exits 1 when a file is left for you to edit.`,
    options: {
      ...installOptions,
      quiet: { summary: "Have the hooks record, but add nothing to conversations" },
      format,
    },
    examples: ["install", "install claude codex --dry-run", "install cursor --global"],
  },
  {
    name: "uninstall",
    operands: "[CLIENT...]",
    summary: "Take out what install added, and nothing else",
    description: `${CLIENTS} With no name, the clients that are set up are offered.`,
    options: { ...installOptions, format },
    examples: ["uninstall --yes", "uninstall cursor --global"],
  },
] as const satisfies Command[];

/** What a coding agent runs, rather than a person. */
export const HOST_COMMANDS = [
  {
    name: "mcp",
    summary: "Serve a coding agent over the Model Context Protocol",
    description:
      "An MCP client starts this and talks to it on standard input and output. A call's own repo " +
      "argument and the client's roots come before --repo.",
    options: {
      compat: { choices: ["repoctx"], summary: "Also offer another server's tool" },
      "max-reply-bytes": { value: "N", summary: "The size of one reply (default: what the client takes)" },
      plugin: { summary: "Offer nothing where install has also added the server to Claude Code" },
    },
  },
  {
    name: "hook",
    operands: "CLIENT",
    summary: "Handle one event of a coding agent; the agent starts this",
    description:
      "CLIENT is claude, codex, gemini, cursor, antigravity, pi, opencode, copilot, vscode, windsurf, cline, kiro or amp. The event comes as JSON on " +
      "standard input. Always exits 0; FIRSTREAD_DEBUG=1 shows what went wrong.",
    options: {
      quiet: { summary: "Record events, but add nothing to the conversation" },
      "send-back": { summary: "At a stop, let findings send the agent back once" },
      plugin: { summary: "Do nothing where install has also added the hook" },
    },
  },
  {
    name: "fresh serve",
    summary: "Keep an agent's file reads current, for a host that starts this",
    description:
      'Reads one JSON request a line, such as {"id":1,"op":"prepare","session":"a","messages":[...]}, and ' +
      "writes one reply a line. The ops are hello, prepare, correct and forget.",
    options: {
      policy: { choices: ["append", "strict", "project"], summary: "How to correct (default: append)" },
      budget: { value: "BYTES", summary: "The most to add to one request (default: 131072)" },
      "agent-root": {
        value: "PATH",
        summary: "The repository's path as the agent sees it, as in a container",
      },
    },
  },
  {
    name: "mcp-proxy",
    operands: "COMMAND...",
    summary: "Run another MCP server, and record which of its tools are called",
    description: "For hosts without hooks. Every byte is passed on unchanged. Put -- before the command.",
    options: { name: { value: "NAME", summary: "The server's name in the log (default: the one it gives)" } },
    examples: ["mcp-proxy -- npx some-mcp-server --its-option"],
  },
] as const satisfies Command[];
