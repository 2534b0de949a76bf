// These run the real Ruler, installed for this run, with a temporary HOME and an empty environment.
import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { BINARY } from "../../apps/cli/test/support.js";

const RULER = process.env.TEST_RULER;
const SECRET = "correct-horse-battery";
const CODEX = `[mcp_servers.search]
command = "search-server"
args = ["--port", "80"]
env = { SEARCH_KEY = "${SECRET}", LOG_LEVEL = "debug" }

[mcp_servers.inline]
command = "inline-server"
args = ["--token", "${SECRET}"]

[mcp_servers."remote.docs"]
url = "https://docs.example/mcp"
http_headers = { Authorization = "Bearer ${SECRET}" }
`;

function setUp(files, { hasRuler = true } = {}) {
  const [repo, home, bin] = [makeRepo(files), makeFolder({ ".codex/config.toml": CODEX }), makeFolder()];
  if (hasRuler)
    for (const [name, target] of Object.entries({ ruler: RULER, firstread: BINARY }))
      symlinkSync(target, join(bin, name));
  const sync = (...args) =>
    spawnSync(process.execPath, [BINARY, "sync", "--rules", ...args], {
      cwd: repo,
      encoding: "utf8",
      env: { HOME: home, PATH: bin },
    });
  const script = (name, text) => {
    writeFiles(bin, { [name]: `#!${process.execPath}\n${text}` });
    chmodSync(join(bin, name), 0o755);
  };
  return {
    repo,
    sync,
    script,
    read: (path) => readFileSync(join(repo, path), "utf8"),
    dirt: () => git(repo, "status", "--porcelain", "--ignored"),
  };
}

const count = (text, part) => text.split(part).length - 1;

it("keeps every rule once, through later edits on either side", () => {
  const { repo, sync, read } = setUp({
    "AGENTS.md": "\uFEFF# Ours\r\n- Use tabs\r\n- Be brief\r\n",
    "CLAUDE.md": "@AGENTS.md\n\n- Think first\n",
  });
  expect(sync()).toMatchObject({ status: 0, stderr: "" });
  for (const path of ["AGENTS.md", "CLAUDE.md", ".agent/rules/ruler.md"]) {
    expect(["Use tabs", "Think first", "@AGENTS.md"].map((rule) => count(read(path), rule))).toEqual([
      1, 1, 0,
    ]);
  }

  appendFileSync(join(repo, "CLAUDE.md"), "- Added by hand\n  ```sh\n  make\n  ```\n");
  writeFiles(repo, { ".ruler/AGENTS.md": "# Ours\n- Use tabs\n" });
  expect(sync().status).toBe(0);
  const second = read("AGENTS.md");
  expect(
    ["Use tabs", "Think first", "Added by hand\n  ```sh\n  make\n  ```", "Be brief"].map((rule) =>
      count(second, rule),
    ),
  ).toEqual([1, 1, 1, 0]);
  expect(JSON.parse(sync("--format", "json").stdout).writes).toEqual([]);
  expect(read("AGENTS.md")).toBe(second);
});

it("imports servers without their secrets, and leaves the project's own whole", () => {
  const own = { command: "db-server", env: { DB_PASSWORD: "kept-here" } };
  const { repo, sync, read } = setUp({
    ".ruler/ruler.toml": '# Our comment\ndefault_agents = ["claude", "codex", "antigravity", "gemini-cli"]\n',
    ".mcp.json": JSON.stringify({ mcpServers: { db: own, plain: { command: "plain-server" } } }),
  });
  const { status, stdout } = sync();
  expect(status).toBe(0);
  expect(stdout).toMatch(/search.*without\s+SEARCH_KEY/s);
  expect(read(".ruler/ruler.toml")).toMatch(
    /^# Our comment\n.*firstread.*plain-server.*search-server.*LOG_LEVEL.*docs\.example/s,
  );
  expect(read(".ruler/ruler.toml")).not.toMatch(/kept-here|inline-server/);
  expect(read(".ruler/ruler.toml")).not.toContain(BINARY);
  expect(JSON.parse(read(".mcp.json")).mcpServers).toMatchObject({
    db: own,
    firstread: { command: "firstread", args: ["mcp"] },
  });
  expect(JSON.parse(read(".agents/mcp_config.json")).mcpServers).toMatchObject({
    firstread: {},
    "remote.docs": { serverUrl: "https://docs.example/mcp" },
  });
  const written = git(repo, "ls-files", "--cached", "--others").split("\n");
  expect(written).toContain(".gemini/settings.json");
  expect(stdout + written.map(read)).not.toContain(SECRET);
});

it("changes nothing in a dry run, and can leave Codex's servers out", () => {
  const { sync, dirt } = setUp({ "AGENTS.md": "- Use tabs\n" }, { hasRuler: false });
  const result = JSON.parse(
    sync("--dry-run", "--no-import-codex-mcp", "--agents", "cursor", "--format", "json").stdout,
  );
  expect(result).toMatchObject({
    agents: ["cursor"],
    servers: [],
    diagnostics: [{ code: "not_on_path" }],
    writes: [{ path: ".ruler/AGENTS.md" }, { path: ".ruler/ruler.toml" }],
  });
  expect(dirt()).toBe("");
});

it("installs Ruler only when told to", () => {
  const { sync, script, dirt, read } = setUp({ "AGENTS.md": "- Use tabs\n" }, { hasRuler: false });
  // The set-up has run the real npm. This one links that copy into the prefix that it is given.
  script(
    "npm",
    `const fs = require("node:fs"), scope = process.argv[process.argv.indexOf("--prefix") + 1] + "/node_modules/@intellectronica";
    fs.mkdirSync(scope, { recursive: true });
    fs.symlinkSync(${JSON.stringify(join(RULER, "../../.."))}, scope + "/ruler");`,
  );
  expect(sync()).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  expect(dirt()).toBe("");
  expect(sync("--yes", "--agents", "claude").status).toBe(0);
  expect(count(read("CLAUDE.md"), "Use tabs")).toBe(1);
});

it("replaces a linked rule file only with --force", () => {
  const { repo, sync, read } = setUp({ "AGENTS.md": "- Use tabs\n" });
  symlinkSync("AGENTS.md", join(repo, "CLAUDE.md"));
  expect(sync()).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  expect(sync("--force").status).toBe(0);
  expect(count(read("CLAUDE.md"), "Use tabs")).toBe(1);
});

it("puts the files back when the result lacks a rule", () => {
  const { repo, sync, script, read } = setUp({ "AGENTS.md": "- Use tabs\n" }, { hasRuler: false });
  script("ruler", 'require("node:fs").writeFileSync("AGENTS.md", "- Something else\\n");');
  expect(sync("--agents", "codex")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("AGENTS.md lacks some of the rules"),
  });
  expect(read("AGENTS.md")).toBe("- Use tabs\n");
  expect(existsSync(join(repo, ".ruler/ruler.toml"))).toBe(false);
});

it.each([
  [{ ".ruler/ruler.toml": "[broken" }, [], "not valid TOML"],
  [{ ".mcp.json": `{"key": "${SECRET}",}` }, [], "not valid JSON"],
  [{}, ["--agents", "claude,clod"], "no agent"],
])("refuses %j %j and changes nothing", (files, args, message) => {
  const { sync, dirt } = setUp(files);
  const { status, stderr } = sync(...args);
  expect([status, dirt()]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain(SECRET);
});
