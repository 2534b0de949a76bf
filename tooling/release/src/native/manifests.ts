// Each function gives one package's own files. The clients fill in the ${...} placeholders.
import { HOOK_EVENTS } from "../../../../packages/agents/src/dialects/hook-event.js";
import { serverHandler } from "../../../../packages/agents/src/install/clients/anthropic.js";
import { HOOK_TIMEOUT_SECONDS } from "../../../../packages/agents/src/install/clients/client.js";
import type { Description } from "./description.js";

/** By path: text, or a value to write as JSON. */
export type Manifests = Record<string, string | object>;

const HOOK_FLAGS = ["--plugin", "--send-back"];

function hooksFile(client: "claude" | "gemini", handlerOf: (event: string) => object): object {
  const events: string[] = Object.values(HOOK_EVENTS[client]).flat();
  return { hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [handlerOf(event)] }]])) };
}

/** Claude Code's plugin. */
export function claudePlugin({
  name,
  version,
  summary,
  author,
  license,
  keywords,
  entry,
}: Description): Manifests {
  const program = `\${CLAUDE_PLUGIN_ROOT}/${entry}`;
  const command = { type: "command", command: "node", args: [program, "hook", "claude", ...HOOK_FLAGS] };
  return {
    ".claude-plugin/plugin.json": { name, version, description: summary, author, license, keywords },
    ".mcp.json": {
      mcpServers: { [name]: { command: "node", args: [program, "mcp", "--plugin"], alwaysLoad: true } },
    },
    "hooks/hooks.json": hooksFile("claude", (event) => ({
      ...(serverHandler(event, `plugin:${name}:${name}`, HOOK_FLAGS) ?? command),
      timeout: HOOK_TIMEOUT_SECONDS,
    })),
  };
}

/** The marketplace that holds the plugin, in the folder of its name. */
export function claudeMarketplace({ name, summary, author }: Description): Manifests {
  const plugins = [{ name, source: `./${name}`, description: summary }];
  return {
    ".claude-plugin/marketplace.json": { name, owner: author, metadata: { description: summary }, plugins },
  };
}

/** Gemini CLI's extension. It has no context file, which would repeat the server's instructions. */
export function geminiExtension({ name, version, summary, entry }: Description): Manifests {
  const program = `\${extensionPath}/${entry}`;
  // With a bare program, the line means the same to bash and PowerShell.
  const command = `node "${program}" hook gemini ${HOOK_FLAGS.join(" ")}`;
  return {
    "gemini-extension.json": {
      name,
      version,
      description: summary,
      mcpServers: { [name]: { command: "node", args: [program, "mcp"] } },
    },
    "hooks/hooks.json": hooksFile("gemini", () => ({
      type: "command",
      command,
      timeout: HOOK_TIMEOUT_SECONDS * 1000,
    })),
  };
}

/** The Agent Skill, for an agent that has a shell and the command. */
export function agentSkill({ name, title, summary, occasion, license }: Description): Manifests {
  return {
    "SKILL.md": `---
name: ${name}
description: ${JSON.stringify(`${summary}. ${occasion}`)}
license: ${license}
compatibility: Needs the ${name} command on PATH.
---

# ${title}

These commands are local and read-only. Skip them when a ${title} plan for the task is already in the conversation.

| To | Run |
| --- | --- |
| Find the files to read and the tests to run | \`${name} plan "THE TASK"\` |
| Get the same with the source | \`${name} pack "THE TASK"\` |
| Find a file or definition by rough words | \`${name} search "WORDS"\` |
| See what a change would touch | \`${name} related PATH\` |
| Find the tests of changed files | \`${name} tests PATH\` |

A plan is a hint. When its confidence is low, also search yourself.
`,
  };
}

/** The bundle for Claude Desktop, which has no current project and supplies Node. */
export function mcpBundle({
  name,
  title,
  version,
  summary,
  author,
  license,
  keywords,
  entry,
}: Description): Manifests {
  const mcp_config = {
    command: "node",
    args: [`\${__dirname}/${entry}`, "mcp", "--repo", `\${user_config.repo}`],
  };
  const repo = {
    type: "directory",
    title: "Repository",
    description: "The project that is meant when a conversation names none.",
    required: true,
  };
  return {
    "manifest.json": {
      ...{
        manifest_version: "0.3",
        name,
        display_name: title,
        version,
        description: summary,
        author,
        license,
        keywords,
      },
      server: { type: "node", entry_point: entry, mcp_config },
      user_config: { repo },
      tools_generated: true,
      prompts_generated: true,
      compatibility: { runtimes: { node: ">=20" } },
    },
  };
}

/** The registry lets a publisher use a GitHub account's name, or a domain of their own in reverse. */
function namespaceOf({ hostname, pathname }: URL): string {
  if (hostname === "github.com") return `io.github.${pathname.split("/")[1]}`;
  return (hostname || "localhost").split(".").reverse().join(".");
}

/** The MCP registry's entry, for the bundle at this address. */
export function registryEntry(
  { name, title, version, summary }: Description,
  url: URL,
  fileSha256: string,
): Manifests {
  return {
    "server.json": {
      $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
      name: `${namespaceOf(url)}/${name}`,
      title,
      description: summary,
      version,
      packages: [{ registryType: "mcpb", identifier: url.href, fileSha256, transport: { type: "stdio" } }],
    },
  };
}
