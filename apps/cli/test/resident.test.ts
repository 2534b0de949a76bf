import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { readEvents, repositoryDataFolder } from "@firstread/memory";
import { commit, git, makeFolder, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { SERVER, start } from "../../mcp/test/support.js";
import { BINARY, makeShop, TAX } from "./support.js";

const TASK = "computeTax throws RangeError for a refund";
const ALONE = { FIRSTREAD_RESIDENT: "0" };
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** A shop with a cache of its own. Calls do not block, since some tests answer them from this process. */
function place() {
  const [repo, home] = [makeShop(), makeFolder()];
  const env = { FIRSTREAD_HOME: home };
  const launch = (args, more, binary = BINARY) => {
    const child = spawn(process.execPath, [binary, ...args], {
      cwd: repo,
      env: { ...process.env, ...env, ...more },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  };
  async function run(args, { input = "", more = {}, binary } = {}) {
    const child = launch(args, more, binary);
    child.stdin.end(input);
    const [[status], stdout, stderr] = await Promise.all([
      once(child, "close"),
      child.stdout.toArray(),
      child.stderr.toArray(),
    ]);
    return { status, stdout: stdout.join(""), stderr: stderr.join("") };
  }
  const send = (event, fields, more) =>
    run(["hook", "claude"], {
      input: JSON.stringify({ hook_event_name: event, cwd: repo, session_id: "s", ...fields }),
      more,
    });
  return {
    repo,
    home,
    env,
    run,
    send,
    prompt: (session_id, more) => send("UserPromptSubmit", { session_id, prompt: TASK }, more),
    async serve(binary) {
      const child = launch(["serve"], {}, binary);
      const [said] = await once(child.stderr, "data");
      return Object.assign(child, { said: String(said) });
    },
    /** What `doctor` says of the resident. */
    async doctor(more, binary) {
      const { checks } = JSON.parse((await run(["doctor", "--format", "json"], { more, binary })).stdout);
      return checks.find(({ name }) => name === "resident").message;
    },
    socket() {
      const folder = join(home, "cache", "run");
      return join(
        folder,
        readdirSync(folder).find((name) => /^\w+$/.test(name)),
      );
    },
  };
}

const isOnLinux = process.platform === "linux";

describe.runIf(isOnLinux)("a resident", () => {
  it("gives the answers and refusals that a process finds by itself, also after an edit", async () => {
    const { repo, run, prompt, serve, doctor, socket } = place();
    expect(await doctor()).toContain("no resident of this build");
    await serve();
    expect(statSync(socket()).mode & 0o777).toBe(0o600);
    writeFiles(repo, {
      "src/tax.ts": `${TAX}\nexport function refundTax() {}\n`,
      "AGENTS.md": "- Never change computeTax.\n",
    });
    const calls = [
      ["plan", TASK],
      ["pack", TASK],
      ["search", "refundTax"],
      ["related", "src/tax.ts"],
      ["diff"],
      ["related", "nosuchname"],
    ];
    for (const args of calls.map((call) => [...call, "--format", "json"]))
      expect(await run(args)).toEqual(await run(args, { more: ALONE }));
    const told = await prompt("one");
    expect(told.stdout).toContain("src/tax.ts");
    expect(told).toEqual(await prompt("two", ALONE));
    expect(await doctor()).toMatch(/answered 7 questions.* watches 3 folders/);
  });

  it("follows a folder that becomes a repository, and one that ceases to be", async () => {
    const { repo, run, serve, doctor } = place();
    rmSync(join(repo, ".git"), { recursive: true });
    await serve();
    const askBoth = async () => {
      const [told, alone] = [await run(["diff"]), await run(["diff"], { more: ALONE })];
      expect(told).toEqual(alone);
      return told.stdout;
    };
    await askBoth();
    git(repo, "init", "--quiet");
    commit(repo, "Start");
    writeFiles(repo, { "src/tax.ts": `${TAX}\nexport function refundTax() {}\n` });
    expect(await askBoth()).toContain("src/tax.ts");
    rmSync(join(repo, ".git"), { recursive: true });
    expect(await askBoth()).not.toContain("src/tax.ts");
    expect(await doctor()).toMatch(/answered 3 questions/);
  });

  it("takes the caller's settings, and declines a caller with another home", async () => {
    const { run, serve, doctor } = place();
    await serve();
    const more = { CODEX_HOME: makeFolder({ "AGENTS.md": "- Never change computeTax without a test.\n" }) };
    expect((await run(["rules", TASK], { more })).stdout).toContain("without a test");
    expect((await run(["rules", TASK])).stdout).not.toContain("without a test");
    expect(await doctor()).toContain("answered 2 questions");
    expect(await doctor({ HOME: makeFolder() })).toContain("started with another HOME");
  });

  it("that is stopped keeps nobody waiting, and does not repeat the work when it wakes", async () => {
    const { run, prompt, serve, doctor } = place();
    const server = await serve();
    server.kill("SIGSTOP");
    const [hook, plan] = await Promise.all([prompt("s"), run(["plan", TASK])]);
    for (const { stdout } of [hook, plan]) expect(stdout).toContain("src/tax.ts");
    expect(await doctor()).toContain("silent");
    server.kill("SIGCONT");
    expect(await doctor()).toContain("answered 0 questions");
  });

  it.each(["killed", "stopped"])("that is %s in mid-answer loses nothing that it had said", async (fate) => {
    const { repo, home, send, prompt, serve, socket } = place();
    const server = await serve();
    const filePath = join(repo, "src/money.ts");
    const content = readFileSync(filePath, "utf8");
    const file = { filePath, content, startLine: 1, numLines: 4, totalLines: 4 };
    await send("PostToolUse", {
      tool_name: "Read",
      tool_input: { file_path: filePath },
      tool_response: { type: "text", file },
    });
    writeFileSync(filePath, content.replace("round(", "floor("));

    // A relay takes the socket's place, and ends the resident once that has sent its correction.
    const [path, moved] = [socket(), `${socket()}-moved`];
    server.kill("SIGSTOP");
    renameSync(path, moved);
    const relay = createServer((caller) => {
      const resident = connect(moved);
      caller.on("error", () => {}).pipe(resident.on("error", () => {}));
      let isCut = false;
      createInterface(resident).on("line", (line) => {
        if (isCut) return;
        caller.write(`${line}\n`);
        isCut = line.includes("floor(");
        if (isCut) server.kill(fate === "killed" ? "SIGKILL" : "SIGSTOP");
        if (isCut && fate === "killed") caller.end();
      });
    });
    await once(relay.listen(path), "listening");
    onTestFinished(() => void relay.close());
    server.kill("SIGCONT");

    const { status, stdout } = await prompt("s");
    expect(status).toBe(0);
    expect(stdout.split("Math.floor(")).toHaveLength(2);
    const { events } = readEvents(repositoryDataFolder(join(home, "data"), join(repo, ".git")));
    expect(events.filter(({ type }) => type === "prompt")).toHaveLength(1);
  });

  it("replaces a leftover socket, and makes it again when it is removed", async () => {
    const { prompt, serve, doctor, socket } = place();
    const first = await serve();
    first.kill("SIGKILL");
    await once(first, "close");
    expect(statSync(socket()).isSocket()).toBe(true);
    expect((await prompt("s")).stdout).toContain("src/tax.ts");
    const second = await serve();
    expect(await doctor()).toContain(`Process ${second.pid} `);
    const path = socket();
    rmSync(path);
    await eventually(() => expect(existsSync(path)).toBe(true));
    second.kill("SIGINT");
    expect(await once(second, "close")).toEqual([0, null]);
    expect(readdirSync(dirname(path))).toEqual([]);
  });

  it("is one of several that start at once, and another takes over", async () => {
    const { serve, doctor } = place();
    const servers = await Promise.all([serve(), serve(), serve()]);
    const holders = servers.filter(({ said }) => said.includes(": serving"));
    expect(holders).toHaveLength(1);
    expect(await doctor()).toContain(`Process ${holders[0].pid} `);
    holders[0].kill("SIGKILL");
    const others = servers.filter((server) => server !== holders[0]).map(({ pid }) => pid);
    await eventually(async () =>
      expect(await doctor()).toMatch(new RegExp(`Process (${others.join("|")}) .* watches 3`)),
    );
  });

  it("is the MCP server, which a second one asks, and which ends with its client", async () => {
    const { repo, env, doctor } = place();
    const first = await start({ cwd: repo, env, program: [SERVER] });
    await eventually(async () => expect(await doctor()).toContain(`Process ${first.pid} `));
    const second = await start({ cwd: repo, env, program: [BINARY, "mcp"] });
    onTestFinished(() => Promise.all([first.client.close(), second.client.close()]));
    await first.warm();
    expect(await second.json("prepare_task", { task: TASK })).toEqual(
      await first.json("prepare_task", { task: TASK }),
    );
    expect(await doctor()).toContain("answered 1 question");
    await first.client.close();
    await eventually(async () => expect(await doctor()).toContain(`Process ${second.pid} `));
    await second.client.close();
    await eventually(async () => expect(await doctor()).toContain("no resident"));
  });

  it("of an older build is left alone after an upgrade, and goes on answering", async () => {
    const { repo, env, run, doctor } = place();
    const installed = join(makeFolder({ "package.json": '{"type":"module"}' }), "dist");
    const install = (build) => {
      rmSync(installed, { recursive: true, force: true });
      cpSync(dirname(BINARY), installed, { recursive: true });
      for (const name of readdirSync(installed).filter((each) => each.endsWith(".js"))) {
        const code = readFileSync(join(installed, name), "utf8");
        writeFileSync(join(installed, name), code.replace(/(?<=build:")[\da-f]{16}/, build));
      }
    };
    install("old");
    const binary = join(installed, "firstread.js");
    const old = await start({ cwd: repo, env, program: [binary, "mcp"] });
    onTestFinished(() => old.client.close());
    await old.warm();
    expect(await doctor({}, binary)).toContain(`Process ${old.pid} `);

    install("new");
    expect(await doctor({}, binary)).toContain("no resident of this build");
    writeFiles(repo, { "src/tax.ts": `${TAX}\nexport function refundTax() {}\n` });
    expect((await run(["search", "refundTax"], { binary })).stdout).toContain("refundTax");
    expect(await old.text("search", { query: "refundTax" })).toContain("refundTax");
  });

  it("is neither asked nor started in a folder that others may enter", async () => {
    const { run, serve, doctor, socket } = place();
    await serve();
    chmodSync(dirname(socket()), 0o777);
    expect(await doctor()).toContain("only its owner");
    expect((await run(["plan", TASK])).stdout).toContain("src/tax.ts");
    expect(await run(["serve"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("only its owner"),
    });
  });
});
