import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { openStore } from "@firstread/store";
import { makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, freshState, makeShop, SERVER, TASK } from "./support.js";

const PATIENCE = { timeout: 60_000 };
const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const INITIALIZE = line({
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "raw", version: "1" } },
});
const INITIALIZED = line({ method: "notifications/initialized" });

/** Starts Node, and parses every line that it prints. */
function raw(args, cwd, env = freshState()) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const messages = [];
  createInterface(child.stdout).on("line", (text) => messages.push(JSON.parse(text)));
  const answer = async (id) => {
    await expect.poll(() => messages.some((message) => message.id === id), PATIENCE).toBe(true);
    return messages.find((message) => message.id === id);
  };
  return { child, messages, answer };
}

function processes() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n");
  return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
}
const childrenOf = (pid, program) =>
  processes().flatMap((row) =>
    Number(row[1]) === pid && row.at(-1).endsWith(program) ? [Number(row[0])] : [],
  );
const isRunning = (pid) => processes().some((row) => Number(row[0]) === pid);

const large = makeRepo(
  Object.fromEntries(
    Array.from({ length: 200 }, (_, at) => [`m${at}.py`, `def f${at}(a):\n    return g(a)\n`.repeat(300)]),
  ),
);

describe("the protocol", () => {
  it("shakes hands before touching a repository, and survives bad lines", async () => {
    const env = freshState();
    const { child, messages, answer } = raw([SERVER], large, env);
    child.stdin.write(
      `\uFEFF${line({ id: 0, method: "server/discover" })}${INITIALIZE.replace("\n", "\r\n")}`,
    );
    expect((await answer(0)).error.code).toBe(-32601);
    expect((await answer(1)).result.serverInfo.name).toBe("firstread");
    child.stdin.write(`{oops\n\n${line({ method: "ping", params: { text: "x".repeat(9 << 20) }, id: 2 })}`);
    child.stdin.end(line({ id: 3, method: "ping" }).trim());
    expect(await once(child, "close")).toEqual([0, null]);
    expect(messages.slice(2)).toMatchObject([
      { id: null, error: { code: -32700 } },
      { id: 2, error: { message: expect.stringContaining("8 MB") } },
      { id: 3, result: {} },
    ]);
    expect(readdirSync(env.FIRSTREAD_HOME)).toEqual([]);
  });

  it("keeps a dependency's printing off standard output", async () => {
    const noisy = join(makeFolder(), "noisy.cjs");
    writeFileSync(
      noisy,
      'process.on("SIGUSR2", () => { console.log("banner"); process.stdout.write("more\\n"); });',
    );
    const { child, messages, answer } = raw(["--require", noisy, SERVER], makeFolder(), {
      FIRSTREAD_DEBUG: "1",
    });
    child.stdin.write(INITIALIZE);
    await answer(1);
    child.kill("SIGUSR2");
    expect(String(await once(child.stderr, "data"))).toContain("banner");
    child.stdin.end();
    await once(child, "close");
    expect(messages).toHaveLength(1);
  });

  it.each([["--nope"], ["--compat", "other"], ["--repo", "/no/such/folder"], ["--max-reply-bytes", "few"]])(
    "exits 2 on %s",
    (...args) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, [SERVER, ...args], { encoding: "utf8" });
      expect({ status, stdout, stderr }).toEqual({
        status: 2,
        stdout: "",
        stderr: expect.stringMatching(/^[^\n]+\n$/),
      });
    },
  );
});

describe("a cold index", () => {
  it("gives a labelled partial answer, and none to a cancelled call", async () => {
    const [shop, env] = [makeShop(), freshState()];
    // Another live process, this one, seems to be building the index.
    const { folder } = await openStore(shop, { cacheFolder: join(env.FIRSTREAD_HOME, "cache") }).inspect();
    const hold = () => writeFiles(folder, { lock: `${hostname()}\n${process.pid}` });
    hold();
    // A holder that falls silent loses the lock.
    const heartbeat = setInterval(hold, 500);
    onTestFinished(() => clearInterval(heartbeat));
    const { child, messages, answer } = raw([SERVER], shop, env);
    const call = (id, name) =>
      line({ id, method: "tools/call", params: { name, arguments: { task: TASK } } });
    const cancel = line({ method: "notifications/cancelled", params: { requestId: 2 } });
    child.stdin.write(INITIALIZE + INITIALIZED + call(2, "prepare_task") + cancel + call(3, "prepare_task"));
    expect((await answer(3)).result.content[0].text).toContain("This answer is partial");
    child.stdin.write(call(4, "get_pack"));
    const pack = (await answer(4)).result.content[0].text;
    for (const part of ["This answer is partial", "amount * rate"]) expect(pack).toContain(part);
    child.stdin.write(line({ id: 5, method: "tools/call", params: { name: "current_diff" } }));
    expect((await answer(5)).result.content[0].text).toMatch(/^Nothing is found yet/);
    expect(messages.map(({ id }) => id)).toEqual([1, 3, 4, 5]);
  });

  it("reports rising progress", async () => {
    const server = await connect({ env: freshState() });
    const steps = [];
    const call = { name: "search", arguments: { query: "parcel", repo: makeFolder({ "a.md": "parcel" }) } };
    await server.client.callTool(call, undefined, { onprogress: ({ progress }) => steps.push(progress) });
    expect(steps.length).toBeGreaterThan(0);
    expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b));
  });
});

it.runIf(process.platform === "linux")(
  "holds few handles on a tree, and one watch for each folder",
  async () => {
    const files = Array.from({ length: 300 }, (_, at) => [`folder${at}/notes.md`, `parcel ${at}`]);
    const server = await connect({ cwd: makeRepo(Object.fromEntries(files)), env: freshState() });
    await server.warm();
    const folder = `/proc/${server.pid}/fdinfo`;
    const handles = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    await expect.poll(() => handles().length, PATIENCE).toBeLessThan(40);
    // The root and the markers' folder have one too.
    await expect
      .poll(
        () =>
          handles()
            .join()
            .match(/inotify wd/g)?.length,
        PATIENCE,
      )
      .toBe(302);
  },
);

describe.skipIf(process.platform === "win32" || spawnSync("ps").error)("ending", () => {
  async function workersOf(pid) {
    let workers = [];
    await expect.poll(() => (workers = childrenOf(pid, "index-worker.js")), PATIENCE).not.toEqual([]);
    return workers;
  }

  it("exits with its workers when its input closes during indexing", async () => {
    const { child } = raw([SERVER], large);
    child.stdin.write(INITIALIZE + INITIALIZED);
    const workers = await workersOf(child.pid);
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
    await expect.poll(() => workers.filter(isRunning), PATIENCE).toEqual([]);
  });

  it("exits when its parent is killed, although its input stays open", async () => {
    const launcher = `require("node:child_process").spawn(process.execPath, [${JSON.stringify(SERVER)}], { stdio: [3, 1, 2] })`;
    const env = { ...process.env, ...freshState() };
    const parent = spawn(process.execPath, ["-e", launcher], {
      cwd: large,
      env,
      stdio: ["ignore", "ignore", "ignore", "pipe"],
    });
    onTestFinished(() => void parent.stdio[3].destroy());
    parent.stdio[3].on("error", () => {}).write(INITIALIZE + INITIALIZED);
    await expect.poll(() => childrenOf(parent.pid, "firstread-mcp.js"), PATIENCE).toHaveLength(1);
    const [server] = childrenOf(parent.pid, "firstread-mcp.js");
    const workers = await workersOf(server);
    parent.kill("SIGKILL");
    await expect.poll(() => [server, ...workers].filter(isRunning), PATIENCE).toEqual([]);
  });
});
