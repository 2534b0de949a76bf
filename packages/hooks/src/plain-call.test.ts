import { parseHookEvent } from "@firstread/agents";
import { expect, it } from "vitest";
import { isPlainCall } from "./plain-call.js";

it.each([
  ["Read", { file_path: "a.js" }, {}, true],
  ["Bash", { command: "git status" }, { stdout: "" }, true],
  ["Grep", { pattern: "total" }, { filenames: ["a.js"] }, true],
  ["Grep", { pattern: "total" }, { filenames: [] }, false],
  ["Bash", { command: "rg total" }, { stdout: "a.js:1:total\n".repeat(30) }, false],
  ["Edit", { file_path: "a.js" }, {}, false],
  ["Bash", { command: "sed -i s/a/b/ a.js" }, { stdout: "" }, false],
])("%s %j with %j needs no index: %s", (tool_name, tool_input, tool_response, isPlain) => {
  const payload = { hook_event_name: "PostToolUse", session_id: "s", tool_name, tool_input, tool_response };
  expect(isPlainCall(parseHookEvent("claude", payload))).toBe(isPlain);
});
