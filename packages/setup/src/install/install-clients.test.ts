import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, it, vi } from "vitest";
import { diagnose, installClients, offeredClients, uninstallClients } from "../index.js";

vi.stubEnv("PATH", makeFolder());

it.each([0, 2])("shows only our entries in both dry runs, at an indent of %i", (indent) => {
  const other = { command: "mine1", args: ["--key", "mine2"], url: "https://a.test/mine3/mcp", pin: 987654 };
  const hook = [{ hooks: [{ type: "command", command: "notify mine4" }] }];
  const files = {
    ".mcp.json": JSON.stringify({ mcpServers: { other }, last: "mine5" }, null, indent),
    ".claude/settings.json": JSON.stringify({ hooks: { Stop: hook, PostToolUse: hook } }, null, indent),
    "CLAUDE.md": "Log in with mine6",
  };
  const repo = makeFolder(files);
  const added = installClients(["claude"], { repo, dryRun: true });
  installClients(["claude"], { repo });
  const removed = uninstallClients(["claude"], { repo, dryRun: true });
  for (const { changes } of [added, removed]) {
    const diffOf = (name) => changes.find(({ path }) => path === name).diff.replace(/\n[+-] *|(?<=":) /g, "");
    expect(diffOf(".mcp.json")).toMatch(/"firstread":\{.*"command":"firstread","args":\["/);
    expect(diffOf(".claude/settings.json")).toMatch(/"type":"command","command":".*firstread/);
    expect(JSON.stringify(changes)).not.toMatch(/mine\d|987654/);
  }
  uninstallClients(["claude"], { repo });
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(repo, name), "utf8")).toBe(text);
});

it("never takes the calling program for Firstread", async () => {
  const repo = makeFolder();
  expect(installClients(["Claude Code"], { repo }).diagnostics).toMatchObject([{ code: "not_on_path" }]);
  expect(JSON.parse(readFileSync(join(repo, ".mcp.json"), "utf8")).mcpServers.firstread.command).toBe(
    "firstread",
  );
  expect(offeredClients("uninstall", { repo })).toEqual([{ client: "claude", title: "Claude Code" }]);
  const { ok, checks } = await diagnose({ repo });
  expect([
    ok,
    [...new Set(checks.filter(({ status }) => status === "failed").map(({ name }) => name))],
  ]).toEqual([false, ["clients"]]);
});

it("writes nothing when dryRun is misspelt", () => {
  const repo = makeFolder();
  expect(() => installClients(["claude"], { repo, dryrun: true })).toThrow('Did you mean "dryRun"?');
  expect(readdirSync(repo)).toEqual([]);
});
