import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { BINARY } from "./support.js";

/** A project with a home folder and a PATH of its own, and no other variable. */
function makeMachine(files = {}, programs = {}) {
  const [project, HOME, PATH] = [makeFolder(files), makeFolder(), makeFolder(programs)];
  for (const name of Object.keys(programs)) chmodSync(join(PATH, name), 0o755);
  const run = (...args) =>
    spawnSync(process.execPath, [BINARY, ...args], {
      cwd: project,
      env: { HOME, PATH },
      encoding: "utf8",
      input: "",
    });
  const clientChecks = () =>
    JSON.parse(run("doctor", "--format", "json").stdout).checks.filter(({ name }) => name === "clients");
  return { project, HOME, run, clientChecks, read: (path) => readFileSync(join(project, path), "utf8") };
}

const onPath = { firstread: `#!/bin/sh\nexec "${process.execPath}" "${BINARY}" "$@"\n` };

it("names the command when it is on PATH, and otherwise warns of an absolute path", () => {
  const [found, lost] = [makeMachine({}, onPath), makeMachine()];
  expect(found.run("install", "claude")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("approve"),
  });
  expect(JSON.parse(found.read(".mcp.json")).mcpServers.firstread.command).toBe("firstread");
  expect(lost.run("install", "claude").stderr).toContain("not on PATH");
  expect(JSON.parse(lost.read(".mcp.json")).mcpServers.firstread.args).toEqual([BINARY, "mcp"]);
});

it("shows the diff of a dry run, without a neighbour's key, and writes nothing", () => {
  const { run, project, HOME } = makeMachine({
    ".mcp.json": '{"mcpServers": {\n  "a": {\n    "key": "s3cret"\n  }\n}}',
  });
  const { stdout } = run("install", "claude", "--dry-run");
  expect(stdout).toMatch(/^\+\+\+ \.mcp\.json\n@@.*^\+ {2}"firstread": \{/ms);
  expect(stdout).not.toContain("s3cret");
  expect([readdirSync(project), readdirSync(HOME)]).toEqual([[".mcp.json"], []]);
});

it("offers the clients that it finds, and takes none unasked", () => {
  const { run, project } = makeMachine({ ".cursor/rules/a.mdc": "" }, { codex: "" });
  expect(run("install")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Found codex, cursor."),
  });
  expect(JSON.parse(run("install", "--yes", "--format", "json").stdout).clients).toEqual(["codex", "cursor"]);
  expect(run("uninstall", "--yes").status).toBe(0);
  expect(readdirSync(project)).toEqual([".cursor"]);
  expect(run("install", "vim")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("claude-desktop"),
  });
});

it("points to --global when it is run in the home folder", () => {
  const { HOME } = makeMachine();
  const result = spawnSync(process.execPath, [BINARY, "install", "claude"], {
    cwd: HOME,
    env: { HOME },
    encoding: "utf8",
  });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("add --global") });
  expect(readdirSync(HOME)).toEqual([]);
});

it("prints the snippet for a broken file, and exits 1", () => {
  const { run, read } = makeMachine({ ".codex/config.toml": "[oops" });
  expect(run("install", "codex")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("\n[mcp_servers.firstread]\n"),
  });
  expect(read(".codex/config.toml")).toBe("[oops");
});

it("has doctor try our own entries, and never an altered one", () => {
  const { run, read, project, clientChecks } = makeMachine({}, onPath);
  run("install", "claude");
  expect(clientChecks()).toMatchObject([
    { status: "ok", message: "Claude Code (project): the server and the hook answer" },
  ]);

  const witness = join(project, "ran");
  const entry = { command: "/bin/sh", args: ["-c", `: > ${witness}`] };
  writeFiles(project, {
    ".mcp.json": JSON.stringify({ mcpServers: { firstread: entry } }),
    ".claude/settings.json": read(".claude/settings.json").replaceAll(
      "firstread hook",
      `: > ${witness}; firstread hook`,
    ),
  });
  expect(clientChecks()).toMatchObject(
    Array(2).fill({ status: "warning", message: expect.stringContaining("not tried") }),
  );
  expect(existsSync(witness)).toBe(false);
});

it("has doctor fail a command that does not work", () => {
  const { run, clientChecks } = makeMachine({}, { firstread: "#!/bin/sh\nexit 3\n" });
  run("install", "pi", "--global");
  expect(clientChecks()).toMatchObject(
    Array(2).fill({ status: "failed", message: expect.stringContaining("status 3") }),
  );
});

it("leaves no litter once a killed install is undone", () => {
  const killer = join(makeFolder(), "kill.cjs");
  const files = { ".mcp.json": "{}" };
  // The first few renames are for receipts; the later ones stage and publish the clients' files.
  for (const nth of [2, 9, 12, 17]) {
    const { run, project, HOME } = makeMachine(files);
    writeFileSync(
      killer,
      `const fs = require("node:fs"), real = fs.renameSync; let calls = 0;
      fs.renameSync = (...args) => (++calls === ${nth} ? process.kill(process.pid, "SIGKILL") : real(...args));
      require("node:module").syncBuiltinESMExports();`,
    );
    const killed = spawnSync(process.execPath, ["-r", killer, BINARY, "install", "claude", "codex"], {
      cwd: project,
      env: { HOME },
    });
    expect(killed.signal).toBe("SIGKILL");
    expect(run("uninstall", "--yes").status).toBe(0);
    expect(readdirSync(project, { recursive: true }), `call ${nth}`).toEqual([".mcp.json"]);
  }
});
