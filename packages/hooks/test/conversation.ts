import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readEvents } from "@firstread/memory";
import { makeFolder, makeRepo } from "@firstread/testing";
import { openWorkspace, runHook } from "../src/index.js";

export const TASK = "computeTax rounds the wrong way";
export const TAX = "export function computeTax(amount, rate) {\n  return amount * rate;\n}\n";

export const makeShop = (more = {}) =>
  makeRepo({
    "src/tax.js": TAX,
    "src/banner.js": "export function renderBanner() {\n  return 'Thanks, continue';\n}\n",
    ...more,
  });

let count = 0;

/** A conversation of Claude Code. Each call gives what the model is told. */
export function conversation(cwd, options = {}, client = "claude") {
  const session_id = `../conversation ${++count}`;
  const transcript = join(makeFolder(), "transcript.jsonl");
  const raw = (hook_event_name, fields) =>
    runHook(
      client,
      { session_id, cwd, transcript_path: transcript, hook_event_name, ...fields },
      { deadlineMs: 100_000, ...options },
    );
  const send = async (name, fields) =>
    JSON.parse((await raw(name, fields)) || "{}").hookSpecificOutput?.additionalContext;
  const tool = (tool_name, tool_input, tool_response) =>
    send("PostToolUse", { tool_name, tool_input, tool_response });
  return {
    transcript,
    send,
    tool,
    prompt: (prompt) => send("UserPromptSubmit", { prompt }),
    bash: (command, stdout = "zq7") => tool("Bash", { command }, { stdout }),
    read(path) {
      const file_path = join(cwd, path);
      return tool(
        "Read",
        { file_path },
        { type: "text", file: { content: readFileSync(file_path, "utf8"), startLine: 1 } },
      );
    },
    /** Adds to the client's own record. */
    write: (...records) =>
      appendFileSync(transcript, records.map((record) => `${JSON.stringify(record)}\n`).join("")),
    events: (root = cwd) => readEvents(openWorkspace(root).dataFolder, { conversation: session_id }).events,
  };
}

export const user = (content) => ({ type: "user", message: { role: "user", content } });
export const assistant = (...content) => ({
  type: "assistant",
  message: {
    role: "assistant",
    content: content.map((part) => (typeof part === "string" ? { type: "text", text: part } : part)),
  },
});
export const toolUse = (name, input, id = "call") => ({ type: "tool_use", id, name, input });
