import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { bridgeSource } from "./bridge-source.js";

const load = (client, command) =>
  import(join(makeFolder({ "bridge.mjs": bridgeSource(client, command, "Get it.") }), "bridge.mjs"));
const AWKWARD = `a "b" \`c\` \${d} \\ $(e)\n`;
const ECHO = [process.execPath, "-e", "console.log(JSON.stringify({ context: process.argv[1] }))", AWKWARD];

async function piPrompt(command) {
  const handlers = {};
  (await load("pi", command)).default({
    on: (name, handler) => Object.assign(handlers, { [name]: handler }),
  });
  return handlers.before_agent_start(
    { prompt: "x".repeat(1 << 20) },
    { cwd: ".", sessionManager: { getSessionId: () => "s" } },
  );
}

it("passes the command's words on as they are", async () => {
  expect((await piPrompt(ECHO)).message.content).toBe(AWKWARD);
});

it.each([
  [["/no/such/firstread"]],
  [[process.execPath, "-e", "process.exit(1)"]],
  [[process.execPath, "-p", "'garbage'"]],
])("adds nothing when the hook is %j", async (command) => expect(await piPrompt(command)).toBeUndefined());

it("appends a tool hook's context to OpenCode's result", async () => {
  const plugin = await (await load("opencode", ECHO)).Firstread({ directory: "." });
  const result = { output: "out" };
  await plugin["tool.execute.after"]({ tool: "bash", sessionID: "s", args: {} }, result);
  expect(result.output).toBe(`out\n\n${AWKWARD}`);
});

/** Loads Amp's plugin, and gives a way to fire its events. */
async function ampWith(command, notify = () => {}) {
  const handlers = {};
  (await load("amp", command)).default({
    on: (name, handler) => Object.assign(handlers, { [name]: handler }),
  });
  return (name, fields) =>
    handlers[name]({ thread: { id: "T" }, status: "done", ...fields }, { ui: { notify } });
}

it("gives Amp the context of a prompt, and sends it back once", async () => {
  const reply =
    'JSON.stringify(JSON.parse(fs.readFileSync(0)).stop_hook_active ? {} : { context: "c", sendBack: "r" })';
  const fire = await ampWith([process.execPath, "-p", reply]);
  expect(await fire("agent.start", { message: "fix" })).toEqual({
    message: { content: "c", display: false },
  });
  expect(await fire("agent.end", { message: "fix" })).toEqual({ action: "continue", userMessage: "r" });
  expect(await fire("agent.start", { message: "r" })).toEqual({});
  expect(await fire("agent.end", { message: "r" })).toBeUndefined();
});

it("tells someone without Firstread so, at the start only", async () => {
  const shown = [];
  const show = async (text) => shown.push(text);
  const missing = ["/no/such/firstread"];
  const fire = await ampWith(missing, show);
  for (const name of ["session.start", "agent.start", "tool.result", "agent.end"])
    await fire(name, { message: "fix" });
  const client = { tui: { showToast: ({ body }) => show(body.message) } };
  const plugin = await (await load("opencode", missing)).Firstread({ directory: ".", client });
  for (const type of ["session.created", "session.idle"])
    await plugin.event({ event: { type, properties: { info: { id: "s" } } } });
  expect(shown).toEqual(["Get it.", "Get it."]);
});
