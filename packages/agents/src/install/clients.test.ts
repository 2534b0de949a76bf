import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { makePlace } from "../../test/install-support.js";
import { CLIENT_NAMES, inspectClients, planInstall } from "../install.js";
import { hookAuthor, toShellLine } from "./launcher.js";

const filesOf = (place, client, more = {}) =>
  planInstall([client], { ...place.setup, ...more }).changes.map(({ path }) => relative(place.folder, path));

it.each([
  ["claude", ".claude.json .claude/settings.json .claude/CLAUDE.md"],
  ["codex", ".codex/config.toml .codex/hooks.json .codex/AGENTS.md"],
  ["cursor", ".cursor/mcp.json .cursor/hooks.json"],
  [
    "opencode",
    ".config/opencode/opencode.json .config/opencode/plugins/firstread.js .config/opencode/AGENTS.md",
  ],
  ["gemini", ".gemini/settings.json .gemini/GEMINI.md"],
  ["antigravity", ".gemini/config/mcp_config.json .gemini/config/hooks.json .gemini/GEMINI.md"],
  ["pi", ".pi/agent/mcp.json .pi/agent/extensions/firstread.ts .pi/agent/AGENTS.md"],
  ["claude-desktop", ".config/Claude/claude_desktop_config.json"],
  ["copilot", ".copilot/mcp-config.json .copilot/hooks/firstread.json .copilot/copilot-instructions.md"],
  ["vscode", ".config/Code/User/mcp.json .copilot/hooks/firstread-vscode.json"],
  [
    "windsurf",
    ".codeium/windsurf/mcp_config.json .codeium/windsurf/hooks.json .codeium/windsurf/memories/global_rules.md",
  ],
  ["kiro", ".kiro/settings/mcp.json .kiro/steering/firstread.md"],
  ["amp", ".config/amp/settings.json .config/amp/plugins/firstread.ts .config/amp/AGENTS.md"],
  ["zed", ".config/zed/settings.json"],
])("puts %s's global entries where it reads them", (client, paths) => {
  expect(filesOf(makePlace({}, { global: true }), client).sort()).toEqual(paths.split(" ").sort());
});

it.each([
  ["claude", "CLAUDE_CONFIG_DIR", "x/.claude.json"],
  ["codex", "CODEX_HOME", "x/config.toml"],
  ["opencode", "XDG_CONFIG_HOME", "x/opencode/opencode.json"],
  ["gemini", "GEMINI_CLI_HOME", "x/.gemini/settings.json"],
  ["pi", "PI_CODING_AGENT_DIR", "x/mcp.json"],
])("follows %s's %s", (client, variable, path) => {
  const place = makePlace({}, { global: true });
  expect(filesOf(place, client, { env: { [variable]: join(place.folder, "x") } })).toContain(path);
});

it("finds Claude Desktop's file on macOS, and in the Windows Store's build", () => {
  const store = "AppData/Local/Packages/Claude_abc";
  const place = makePlace({ [`${store}/x`]: "" }, { global: true });
  const file = "Claude/claude_desktop_config.json";
  expect(filesOf(place, "claude-desktop", { platform: "darwin" })).toEqual([
    `Library/Application Support/${file}`,
  ]);
  place.install("claude-desktop", { platform: "win32" });
  expect(place.json(`${store}/LocalCache/Roaming/${file}`).mcpServers.firstread).toMatchObject({
    command: "cmd",
    args: ["/c", "firstread", "mcp"],
  });
});

it("empties a home folder again, whichever client leaves last", () => {
  const place = makePlace({}, { global: true });
  place.install(CLIENT_NAMES);
  for (const client of CLIENT_NAMES) place.uninstall(client);
  expect(place.snapshot()).toEqual({});
});

it.each([
  ["claude", { "AGENTS.md": "Rules" }, "AGENTS.md"],
  ["claude", { "AGENTS.md": "Rules", "CLAUDE.local.md": "Mine" }, "CLAUDE.md"],
  ["claude", { "AGENTS.md": "Rules", ".claude/CLAUDE.md": "Rules" }, ".claude/CLAUDE.md"],
  ["opencode", { "CLAUDE.md": "Rules" }, "CLAUDE.md"],
  ["pi", { "CLAUDE.md": "Rules" }, "CLAUDE.md"],
  ["amp", { "CLAUDE.md": "Rules" }, "CLAUDE.md"],
  ["zed", { "AGENT.md": "Rules", "AGENTS.md": "Rules", ".clinerules/a.txt": "Rules" }, "AGENT.md"],
  ["copilot", { ".github/copilot-instructions.md": "Rules" }, ".github/copilot-instructions.md"],
  ["codex", { "AGENTS.md": "Rules", "AGENTS.override.md": "Rules" }, "AGENTS.override.md"],
  ["gemini", { ".gemini/settings.json": '{"context": {"fileName": ["../x.md", "AGENTS.md"]}}' }, "AGENTS.md"],
])("instructs %s in the file that it reads among %j", (client, files, path) => {
  expect(filesOf(makePlace(files), client).filter((name) => name.endsWith(".md"))).toEqual([path]);
});

it("warns when a file with only our lines makes a client skip the user's rules", () => {
  const hidden = ({ diagnostics }) =>
    diagnostics.flatMap(({ code, paths }) =>
      code === "rules_hidden" ? [paths.map((path) => basename(path))] : [],
    );
  const place = makePlace({ "CLAUDE.md": "Rules" });
  expect(hidden(place.install(["claude", "opencode"]))).toEqual([]);
  expect(hidden(place.install("codex"))).toEqual([["AGENTS.md", "CLAUDE.md"]]);
  // The advice has to work.
  rmSync(join(place.folder, "AGENTS.md"));
  symlinkSync("CLAUDE.md", join(place.folder, "AGENTS.md"));
  expect(hidden(place.install("codex"))).toEqual([]);
  expect(hidden(makePlace({ "CLAUDE.md": "Rules" }).install("codex"))).toEqual([]);

  const later = makePlace();
  expect(hidden(later.install(["claude", "codex", "pi"]))).toEqual([]);
  appendFileSync(join(later.folder, "AGENTS.md"), "Rules");
  expect(inspectClients(later.setup).flatMap(hidden)).toEqual([["CLAUDE.md", "AGENTS.md"]]);
});

it("keeps shared instructions until their last reader is uninstalled", () => {
  const place = makePlace();
  place.install(["codex", "pi"]);
  place.uninstall("codex");
  expect(place.read("AGENTS.md")).toContain('firstread plan "');
  place.uninstall("pi");
  expect(place.snapshot()).toEqual({});
});

it("changes a hook in place, so that the positions which Codex trusts hold", () => {
  const place = makePlace({
    ".codex/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"command": "theirs"}]}]}}',
  });
  place.install("codex");
  place.install("codex", { quiet: true });
  expect(place.json(".codex/hooks.json").hooks.Stop.map(({ hooks }) => hooks[0].command)).toEqual([
    "theirs",
    expect.stringContaining("firstread hook codex --quiet"),
  ]);
});

it("quotes any path for the shell, and knows the line again", () => {
  const words = ["/opt/a b/node", `/it's/$(x) \`y\` "é"\\/firstread.js`, "hook", "claude"];
  const line = toShellLine(words, "linux");
  expect(execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })).toBe(
    `${words.join("\n")}\n`,
  );
  expect(hookAuthor(line, "claude")).toBe("install");
  expect(hookAuthor(line, "codex")).toBeUndefined();
});

it.each(["claude", "codex", "pi", "cline"])("says so when quiet hooks of %s begin to speak", (client) => {
  const place = makePlace({}, { env: { PATH: makeFolder() } });
  const warns = (more) =>
    place.install(client, more).diagnostics.some(({ code }) => code === "no_longer_quiet");
  const isQuiet = () => inspectClients(place.setup).find((status) => status.client === client).quiet;
  expect([warns({ quiet: true }), warns({ quiet: true }), isQuiet()]).toEqual([false, false, true]);
  expect([warns({}), warns({}), isQuiet()]).toEqual([true, false, false]);
});

it("offers a command to try only for an entry that is exactly ours", () => {
  const place = makePlace({}, { env: { PATH: makeFolder() } });
  place.install("claude", { quiet: true });
  const partsOf = (more = {}) =>
    inspectClients({ ...place.setup, ...more })[0].parts.map(({ state, command }) => [
      state,
      command?.join(" "),
    ]);
  expect(partsOf()).toEqual([
    ["current", "firstread mcp"],
    ["current", "firstread hook claude --quiet"],
    ["current", undefined],
  ]);
  expect(partsOf({ launcher: ["/bin/node", "/a/firstread.js"] })).toEqual(
    Array(3).fill(["outdated", undefined]),
  );
  expect(
    inspectClients(place.setup)
      .filter(({ found }) => found)
      .map(({ client }) => client),
  ).toEqual(["claude"]);
});

it("leaves a hook of Cline's that is another's, and finds room beside a single rule file", () => {
  const files = { ".clinerules/hooks/PostToolUse": "#!/bin/sh\nlint\n" };
  const place = makePlace(files);
  const before = place.snapshot();
  expect(
    inspectClients(place.setup)
      .find(({ client }) => client === "cline")
      .parts.map(({ state }) => state),
  ).not.toContain("custom");
  expect(place.install("cline").manual).toMatchObject([
    { snippet: expect.stringContaining("firstread hook cline") },
  ]);
  place.uninstall("cline");
  expect(place.snapshot()).toEqual(before);
  expect(filesOf(makePlace({ ".clinerules": "Rules" }), "cline")).toContain(".cline/hooks/PostToolUse");
});

it("has the user's own server run Claude Code's tool hooks, if it is ours", () => {
  const typesIn = (place) => {
    place.install("claude");
    const { SessionStart, PostToolUse } = place.json(".claude/settings.json").hooks;
    return [SessionStart, PostToolUse].map(([{ hooks }]) => hooks[0].type);
  };
  const place = makePlace({}, { global: true });
  expect(typesIn(place)).toEqual(["command", "mcp_tool"]);
  expect(inspectClients(place.setup)[0].parts.map(({ state }) => state)).toEqual(Array(3).fill("current"));
  expect(typesIn(makePlace({ ".claude.json": "{" }, { global: true }))).toEqual(["command", "command"]);
  expect(typesIn(makePlace())).toEqual(["command", "command"]);
});
