import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "@firstread/hooks";
import { readEvents } from "@firstread/memory";
import { makeFolder, writeFiles } from "@firstread/testing";
import { describe, expect, it, vi } from "vitest";
import { BINARY, firstread, freshState, makeShop, refusal } from "./support.js";

const repo = makeShop();
const payload = (hook_event_name, fields = {}) =>
  JSON.stringify({ session_id: "s", cwd: repo, hook_event_name, ...fields });
const PROMPT = payload("UserPromptSubmit", { prompt: "computeTax rounds the wrong way" });

describe("hook", () => {
  it("answers a prompt from any folder, with a BOM and an option that it does not know", () => {
    firstread(repo, ["index"]);
    const { status, stdout } = firstread(makeFolder(), ["hook", "claude", "--from-a-later-release"], {
      input: `\uFEFF${PROMPT}`,
    });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("1. src/tax.ts");
  });

  it.each([
    ["garbage", ["claude"], { input: "\0{" }],
    ["no client", [], { input: PROMPT }],
    ["an unknown client", ["emacs"], { input: PROMPT }],
    ["a missing repository", ["claude", "--repo", "nowhere"], { input: PROMPT }],
    [
      "state that cannot be written",
      ["claude"],
      { input: payload("Stop"), env: { FIRSTREAD_HOME: join(repo, "package.json") } },
    ],
  ])("exits 0 and says nothing on %s", (_, args, options) => {
    expect(firstread(repo, ["hook", ...args], options)).toMatchObject({ status: 0, stdout: "" });
  });

  it("gives up on input that never ends", async () => {
    const child = spawn(process.execPath, [BINARY, "hook", "claude"], { cwd: repo });
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  it("ends with what it has, also in the middle of a step that never does", () => {
    const shop = makeShop();
    const { env } = freshState();
    const send = (name, fields, more) =>
      firstread(shop, ["hook", "claude"], {
        env: { ...env, ...more },
        input: payload(name, { cwd: shop, ...fields }),
      });
    firstread(shop, ["index"], { env });
    const text = readFileSync(join(shop, "src/money.ts"), "utf8");
    const read = {
      tool_name: "Bash",
      tool_input: { command: "cat src/money.ts" },
      tool_response: { stdout: text },
    };
    send("PostToolUse", read, { FIRSTREAD_HOOK_DEADLINE_MS: "25000" });
    writeFiles(shop, { "src/money.ts": text.replace("round(", "floor(") });

    const folder = makeFolder({
      "stall.cjs": `const fs = require("node:fs"), { openSync } = fs;
        fs.openSync = (path, ...rest) => {
          if (path !== "endless") return openSync(path, ...rest);
          fs.writeSync(2, "stalled");
          for (;;);
        };`,
    });
    const stalling = {
      NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "stall.cjs"))}`,
      FIRSTREAD_HOOK_DEADLINE_MS: "8000",
    };
    expect(
      send("UserPromptSubmit", { prompt: "computeTax is wrong", transcript_path: "endless" }, stalling),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Math.floor("),
      stderr: "stalled",
    });
  });

  it("leaves the index alone after a tool call, and warms it in the background at the start", async () => {
    const { env } = freshState();
    const index = join(env.FIRSTREAD_HOME, "cache", "index");
    firstread(repo, ["hook", "claude"], { env, input: payload("PostToolUse", { tool_name: "Grep" }) });
    expect([existsSync(join(env.FIRSTREAD_HOME, "data")), existsSync(index)]).toEqual([true, false]);
    firstread(repo, ["hook", "claude"], { env, input: payload("SessionStart") });
    await vi.waitFor(
      () => expect(readdirSync(index, { recursive: true }).join()).toMatch(/\.view(,|$)/),
      100_000,
    );
  });
});

describe("mcp-proxy", () => {
  const proxy = (script, input) =>
    spawnSync(process.execPath, [BINARY, "mcp-proxy", "--", process.execPath, "-e", script], {
      cwd: repo,
      input,
      maxBuffer: 1 << 24,
    });

  it("forwards any bytes unchanged, and the exit status", () => {
    const bytes = Buffer.from(Array.from({ length: 1 << 20 }, (_, at) => (at * 7) % 256));
    const { status, stdout } = proxy("process.exitCode = 7; process.stdin.pipe(process.stdout)", bytes);
    expect(status).toBe(7);
    expect(stdout.equals(bytes)).toBe(true);
  });

  it("records each answered call, and nothing that was said in it", () => {
    const server = `require("readline").createInterface(process.stdin).on("line", (line) => {
      const { id } = JSON.parse(line);
      console.log(JSON.stringify({ id, method: "ping" }));
      console.log(JSON.stringify({ id, result: id === 0 ? { serverInfo: { name: "files" } } : { isError: id === 2, content: "zq7" } }));
    })`;
    const calls = [
      { id: 0, method: "initialize" },
      { id: 1, method: "tools/call", params: { name: "read_text_file", arguments: { path: "src/tax.ts" } } },
      { id: 2, method: "tools/call", params: { name: "query", arguments: { path: "zq7" } } },
    ];
    proxy(server, calls.map((call) => `${JSON.stringify(call)}\r\n`).join(""));
    const events = readEvents(openWorkspace(repo).dataFolder).events.filter(
      ({ client }) => client === "mcp-proxy",
    );
    expect(events).toMatchObject([
      { type: "mcp", server: "files", tool: "read_text_file" },
      { type: "read", path: "src/tax.ts" },
      { type: "mcp", tool: "query", failed: true },
    ]);
    expect(JSON.stringify(events)).not.toContain("zq7");
  });

  it("passes a signal on to the server", async () => {
    const child = spawn(
      process.execPath,
      [BINARY, "mcp-proxy", "--", process.execPath, "-e", "console.log(1); process.stdin.resume()"],
      { cwd: repo },
    );
    await once(child.stdout, "data");
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([143, null]);
  });

  it("names a server that cannot start", () => {
    expect(refusal(repo, ["mcp-proxy", "--", "./no-such-server"])).toContain("no-such-server");
  });
});
