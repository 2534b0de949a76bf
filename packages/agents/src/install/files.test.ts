import {
  chmodSync,
  linkSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { makePlace, snapshot } from "../../test/install-support.js";
import { applyPlan, planInstall } from "../install.js";
import { jsonServer } from "./editors/json-server.js";
import { readReceipt } from "./receipts.js";

const edit = (place, path, change) => writeFiles(place.folder, { [path]: change(place.read(path)) });
const receiptsOf = ({ setup }) =>
  readdirSync(join(setup.dataFolder, "installs")).map((name) => join(setup.dataFolder, "installs", name));

it.each([
  ["claude", ".mcp.json", '{\n"token": "s3cret"\n"b": 1}', /not valid JSON \(line 3/],
  ["claude", ".mcp.json", "[]", /not hold a JSON object/],
  ["claude", ".mcp.json", '{"mcpServers": []}', /"mcpServers" that is not an object/],
  ["claude", ".claude/settings.json", '{"hooks": {"Stop": {}}}', /"hooks.Stop" that is not a list/],
  ["codex", ".codex/config.toml", "token = s3cret", /not valid TOML \(line 1\)$/],
  ["codex", ".codex/config.toml", 'mcp_servers = { a = { command = "a" } }', /inline/],
  ["codex", "AGENTS.md", "<!-- firstread:begin -->\nMy rules", /do not pair up/],
  ["codex", "AGENTS.md", "a\0b\0", /not UTF-8/],
])("leaves alone %s's %s when it holds %j", (client, path, text, problem) => {
  const place = makePlace({ [path]: text });
  const { manual, changes } = place.install(client);
  expect(place.read(path)).toBe(text);
  expect(manual).toMatchObject([
    { problem: expect.stringMatching(problem), snippet: expect.stringContaining("firstread") },
  ]);
  expect(changes).toHaveLength(2);
});

it.each([
  ["claude", ".claude/settings.json", `{"a": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`],
  ["codex", ".codex/config.toml", `[${"a.".repeat(50_000)}a]`],
])("leaves alone %s's %s when it nests beyond measure", (client, path, text) => {
  const place = makePlace({ [path]: text });
  expect(place.install(client).manual).toMatchObject([{ problem: "is nested too deeply" }]);
  expect(place.uninstall(client).manual).toEqual([]);
  expect(place.read(path)).toBe(text);
});

it("edits a file that has UTF-8's mark and another code page's letters", () => {
  const bytes = Buffer.from('\xef\xbb\xbf{"name": "caf\xe9"}', "latin1");
  const place = makePlace({ ".mcp.json": bytes });
  expect(place.install("claude").manual).toEqual([]);
  place.uninstall("claude");
  expect(readFileSync(join(place.folder, ".mcp.json"))).toEqual(bytes);
});

it("keeps what was edited after installing", () => {
  const place = makePlace({ "AGENTS.md": "# Rules\n", ".codex/config.toml": 'model = "a" # mine\n' });
  place.install("codex");
  edit(place, "AGENTS.md", (text) => `${text}\nMore.\n`);
  edit(
    place,
    ".codex/config.toml",
    (text) =>
      `${text.replace('"a"', '"b"')}\n# theirs\n[mcp_servers.x]\n\n[mcp_servers.firstread.env]\nA = "1"\n`,
  );
  edit(place, ".codex/hooks.json", (text) => {
    const settings = JSON.parse(text);
    settings.hooks.Stop[0].hooks.push({ command: "notify" });
    return JSON.stringify(settings);
  });
  place.uninstall("codex");
  expect(place.read("AGENTS.md")).toBe("# Rules\n\nMore.\n");
  expect(place.read(".codex/config.toml")).toBe('model = "b" # mine\n\n# theirs\n[mcp_servers.x]\n');
  expect(place.json(".codex/hooks.json")).toEqual({ hooks: { Stop: [{ hooks: [{ command: "notify" }] }] } });
});

it("never pulls a neighbour into a comment", () => {
  const ours = '"firstread": {"command": "firstread", "args": ["mcp"]}';
  const place = makePlace({ ".cursor/mcp.json": `{"mcpServers": { // note\n  ${ours}, "b": {}}}` });
  place.uninstall("cursor");
  expect(place.read(".cursor/mcp.json")).toBe('{"mcpServers": { // note\n   "b": {}}}');
});

it("neither replaces nor removes the user's own entries for Firstread", () => {
  const place = makePlace({
    ".mcp.json": '{"mcpServers": {"firstread": {"command": "npx", "args": ["firstread", "mcp"]}}}',
    ".claude/settings.json":
      '{"hooks": {"Stop": [{"hooks": [{"command": "make x && firstread hook claude"}]}]}}',
    ".pi/extensions/firstread.ts": "export default mine;\n",
  });
  const before = place.snapshot();
  expect(place.install(["claude", "pi"]).diagnostics.map(({ code }) => code)).toEqual(
    Array(3).fill("custom_entry_kept"),
  );
  expect(place.json(".claude/settings.json").hooks.Stop).toHaveLength(1);
  place.uninstall(["claude", "pi"]);
  expect(place.snapshot()).toEqual(before);
});

it("keeps a plugin that the user has changed", () => {
  const place = makePlace();
  place.install("opencode");
  edit(place, ".opencode/plugins/firstread.js", (text) => `${text}// mine\n`);
  expect(place.uninstall("opencode").diagnostics).toHaveLength(1);
  expect(place.read(".opencode/plugins/firstread.js")).toContain("// mine");
});

it("keeps links, hard links and modes", () => {
  const outside = makeFolder({ "mcp.json": "{}\n" });
  const place = makePlace({
    "AGENTS.md": "# Rules\n",
    ".claude/settings.json": "{ }",
    ".codex/config.toml": "",
  });
  const at = (path) => join(place.folder, path);
  symlinkSync("AGENTS.md", at("CLAUDE.md"));
  symlinkSync(join(outside, "mcp.json"), at(".mcp.json"));
  symlinkSync("missing.json", at(".codex/hooks.json"));
  linkSync(at(".claude/settings.json"), at("twin.json"));
  chmodSync(at(".codex/config.toml"), 0o640);
  const before = [place.snapshot(), snapshot(outside)];
  place.install(["claude", "codex"]);
  expect(place.read("AGENTS.md").match(/firstread:begin/g)).toHaveLength(1);
  for (const path of [join(outside, "mcp.json"), at("twin.json"), at(".codex/missing.json")]) {
    expect(readFileSync(path, "utf8")).toContain("firstread");
  }
  expect(statSync(at(".codex/config.toml")).mode & 0o777).toBe(0o640);
  place.uninstall(["claude", "codex"]);
  expect([place.snapshot(), snapshot(outside)]).toEqual(before);
});

it("does not follow a project's link to another kind of file", () => {
  const outside = makeFolder({ ".profile": "true\n" });
  const place = makePlace();
  symlinkSync(join(outside, ".profile"), join(place.folder, "AGENTS.md"));
  expect(place.install("codex").manual[0].problem).toContain("outside the project");
  expect(readFileSync(join(outside, ".profile"), "utf8")).toBe("true\n");
});

it("writes nothing when a file changes between planning and applying", () => {
  const place = makePlace({ "CLAUDE.md": "One\n" });
  const plan = planInstall(["claude"], place.setup);
  edit(place, "CLAUDE.md", () => "Two\n");
  const before = place.snapshot();
  expect(() => applyPlan(plan)).toThrow(/CLAUDE.md changed just now/);
  expect(place.snapshot()).toEqual(before);
  expect(snapshot(place.setup.dataFolder)).toEqual({});
});

it("follows Gemini's settings to its instruction file when they are UTF-16", () => {
  const settings = Buffer.from('\uFEFF{"context": {"fileName": "NOTES.md"}}', "utf16le");
  const place = makePlace({ ".gemini/settings.json": settings });
  place.install("gemini");
  expect(place.read("NOTES.md")).toContain("firstread");
});

it("removes the first release's staged files, and none of the user's backups", () => {
  const mine = { ".mcp.json.20240101": "{}", ".firstread-notes.tmp": "" };
  const place = makePlace({ ...mine, ".firstread-76065e01dd15.tmp": "{" });
  place.uninstall([]);
  expect(Object.keys(place.snapshot()).sort()).toEqual(Object.keys(mine).sort());
});

it("stores none of the user's content, and nothing once uninstalled", () => {
  const place = makePlace({ ".mcp.json": '{"mcpServers": {"a": {"env": {"KEY": "s3cret"}}}}' });
  place.install("claude");
  for (const receipt of receiptsOf(place)) {
    expect(readFileSync(receipt, "utf8")).not.toContain("s3cret");
    expect(statSync(receipt).mode & 0o777).toBe(0o600);
  }
  place.uninstall("claude");
  expect(receiptsOf(place)).toEqual([]);
});

it("gives a file back by a receipt of the first release", () => {
  const memo = readReceipt(
    fileURLToPath(new URL("../../test/format-1", import.meta.url)),
    "/src/shop/.mcp.json",
  );
  const installed = '{ "mcpServers": {\n  "firstread": { "command": "firstread" }\n} }';
  expect(jsonServer("mcpServers", {}).remove(installed, memo)).toBe('{ "mcpServers": { } }');
});

it("refuses receipts of a newer format", () => {
  const place = makePlace();
  place.install("claude");
  for (const receipt of receiptsOf(place)) writeFileSync(receipt, '{"version": 2}');
  const before = [place.snapshot(), snapshot(place.setup.dataFolder)];
  expect(() => place.uninstall("claude")).toThrow(/newer Firstread/);
  expect(() => place.install("claude", { quiet: true })).toThrow(/newer Firstread/);
  expect([place.snapshot(), snapshot(place.setup.dataFolder)]).toEqual(before);
});

it("removes entries that a teammate committed, with no receipt", () => {
  const mine = '{\n  "theme": "dark"\n}\n';
  const place = makePlace({ ".gemini/settings.json": mine });
  place.install(["gemini", "cursor"]);
  rmSync(join(place.setup.dataFolder, "installs"), { recursive: true });
  place.uninstall(["gemini", "cursor"]);
  expect(Object.keys(place.snapshot()).sort()).toEqual([".cursor", ".gemini", ".gemini/settings.json"]);
  expect(place.read(".gemini/settings.json")).toBe(mine);
});

it("does not trust a receipt for a file that has since been replaced", () => {
  const place = makePlace();
  place.install("claude");
  writeFiles(place.folder, { ".mcp.json": "{}" });
  place.install("claude");
  place.uninstall("claude");
  expect(place.read(".mcp.json")).toBe("{}");
});
