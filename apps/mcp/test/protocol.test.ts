import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, makeShop, SERVER, TASK } from "./support.js";

const message = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });

/** Starts the server, and gives a way to send it one line and read the next. */
function open(cwd) {
  const child = spawn(process.execPath, [SERVER], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (...values) => {
    child.stdin.write(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
    return JSON.parse((await lines.next()).value);
  };
}

async function openOld() {
  const ask = open(makeShop());
  const hello = {
    protocolVersion: "2025-03-26",
    capabilities: {},
    clientInfo: { name: "raw", version: "1" },
  };
  expect((await ask(message(0, "initialize", hello))).result.protocolVersion).toBe("2025-03-26");
  return ask;
}

it("names a bad parameter in a sentence", async () => {
  const ask = await openOld();
  for (const [method, params, sentence] of [
    ["tools/call", {}, "tools/call needs the parameter `name`."],
    ["prompts/get", undefined, "prompts/get needs the parameter `name`."],
    [
      "resources/read",
      { uri: 1 },
      "Bad parameter `uri` of resources/read: expected string, received number.",
    ],
  ]) {
    expect((await ask(message(1, method, params))).error).toEqual({ code: -32602, message: sentence });
  }
});

it("answers a batch with one list", async () => {
  const ask = await openOld();
  const notice = message(undefined, "notifications/initialized");
  const answers = await ask(
    [notice],
    [message(1, "ping"), notice, 7, message(2, "tools/list"), message(3, "tools/call")],
  );
  expect(answers.toSorted((a, b) => a.id - b.id)).toMatchObject([
    { id: null, error: { code: -32600 } },
    { id: 1, result: {} },
    { id: 2, result: { tools: expect.any(Array) } },
    { id: 3, error: { code: -32602 } },
  ]);
  expect(await ask([])).toMatchObject({ id: null, error: { code: -32600 } });
});

describe("revision 2026-07-28", () => {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": { roots: {} },
  };
  const call = { _meta, name: "prepare_task", arguments: { task: TASK } };

  it("is served without a handshake", async () => {
    const ask = open(makeShop());
    expect((await ask(message(1, "server/discover", { _meta }))).result).toMatchObject({
      supportedVersions: expect.arrayContaining(["2026-07-28"]),
      instructions: expect.stringContaining("prepare_task"),
    });
    expect((await ask(message(2, "tools/list", { _meta }))).result).toMatchObject({
      resultType: "complete",
      ttlMs: expect.any(Number),
      cacheScope: "private",
    });
    expect((await ask(message(3, "tools/call", call))).result.content[0].text).toContain("src/tax.ts");
    expect((await ask(message(4, "resources/read", { _meta, uri: "firstread://no" }))).error.code).toBe(
      -32602,
    );
  });

  it("asks for roots when it was started in no project", async () => {
    const ask = open(process.env.HOME);
    expect((await ask(message(1, "tools/call", call))).result).toMatchObject({
      resultType: "input_required",
      inputRequests: { roots: { method: "roots/list" } },
    });
    const inputResponses = { roots: { roots: [{ uri: pathToFileURL(makeShop()).href }] } };
    const { result } = await ask(message(2, "tools/call", { ...call, inputResponses }));
    expect(result.content[0].text).toContain("src/tax.ts");
  });
});

it.each(["cwd", "roots", "args"])("says that a repository from its %s is gone", async (source) => {
  const shop = makeShop();
  const server = await connect({ [source]: { cwd: shop, roots: [shop], args: ["--repo", shop] }[source] });
  await server.warm();
  rmSync(shop, { recursive: true });
  expect(await server.refusal("prepare_task", { task: TASK })).toMatch(
    `The project's folder "${shop}" is gone`,
  );
});

it("runs Claude Code's hook through a tool that it does not list", async () => {
  const cwd = makeShop({ "a.js": "const a = 1;\n" });
  const server = await connect({ cwd, env: { FIRSTREAD_HOOK_DEADLINE_MS: "25000" } });
  expect((await server.client.listTools()).tools.map(({ name }) => name)).not.toContain("hook");
  const after = (tool_name, input, response, more) =>
    server.text("hook", {
      ...{ hook_event_name: "PostToolUse", session_id: "s", agent_id: "", cwd, tool_name, ...more },
      ...{ tool_input: JSON.stringify(input), tool_response: JSON.stringify(response) },
    });
  expect(await after("Read", { file_path: "a.js" }, { file: { content: "const a = 1;\n" } })).toBe("{}");
  writeFiles(cwd, { "a.js": "const a = 22;\n" });
  expect(await after("TodoWrite", {}, {}, { options: "--quiet" })).toBe("{}");
  expect(await after("TodoWrite", {}, {})).toContain("const a = 22;");
  expect(await server.text("hook", { cwd: "/no/such/folder" })).toBe("{}");
});
