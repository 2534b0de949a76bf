import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, it, vi } from "vitest";
import { diagnose, installClients, offeredClients, uninstallClients } from "../index.js";

vi.stubEnv("PATH", makeFolder());

it("redacts a neighbour's token in the diffs of both dry runs, and keeps it in the file", () => {
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const text = JSON.stringify({ mcpServers: { gh: { command: "x", env: { GITHUB_TOKEN: token } } } });
  const repo = makeFolder({ ".mcp.json": text });
  const added = installClients(["claude"], { repo, dryRun: true });
  installClients(["claude"], { repo });
  const removed = uninstallClients(["claude"], { repo, dryRun: true });
  for (const { changes } of [added, removed]) {
    expect(changes.find(({ path }) => path === ".mcp.json").diff).toContain('"GITHUB_TOKEN":"[REDACTED]"');
    expect(JSON.stringify(changes)).not.toContain(token);
  }
  uninstallClients(["claude"], { repo });
  expect(readFileSync(join(repo, ".mcp.json"), "utf8")).toBe(text);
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
