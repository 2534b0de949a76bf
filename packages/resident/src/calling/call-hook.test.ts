import { once } from "node:events";
import { createServer } from "node:net";
import { makeRepo } from "@firstread/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { addressOf, newEndpoint, prepareFolder } from "../address.js";
import { send } from "../protocol.js";
import { callHook } from "./call-hook.js";

it("gives what a resident has said when that is alive and never ends", async () => {
  const cwd = makeRepo({ "a.js": "" });
  const address = addressOf(cwd);
  prepareFolder(address);
  const server = createServer((socket) => {
    const heartbeat = setInterval(() => send(socket, { said: { context: "a.js has changed" } }), 20);
    socket.on("error", () => {}).on("close", () => clearInterval(heartbeat));
  }).listen(newEndpoint(address));
  onTestFinished(() => void server.close());
  await once(server, "listening");

  const payload = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", cwd, prompt: "go" });
  const runLocally = vi.fn();
  const reply = await callHook("claude", payload, { deadlineMs: 4000 }, runLocally);
  expect(JSON.parse(reply).hookSpecificOutput.additionalContext).toBe("a.js has changed");
  expect(runLocally).not.toHaveBeenCalled();
});
