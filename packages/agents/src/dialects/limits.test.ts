import fc from "fast-check";
import { expect, it } from "vitest";
import { describeTool, formatHookReply, parseHookEvent, readHookPayload, splitCommands } from "../index.js";

it("drops only the long strings of a payload, wherever its quotes and backslashes are", () => {
  const awkward = fc.string({ unit: fc.constantFrom('"', "\\", "a", "\n", "{") });
  const long = "x".repeat(3 << 20);
  const property = fc.property(awkward, awkward, (before, edge) => {
    const payload = JSON.stringify({ before, list: [edge + long + edge, edge] });
    expect(readHookPayload(`\uFEFF${payload}\r\n`)).toEqual({ before, list: [null, edge] });
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
  expect(() => readHookPayload(`[${"{},".repeat(3 << 20)}{}]`)).toThrow("too large");
});

it.each(["$(", "${a:-", "<(", "cat <<E ", "((", "{ ", '$(")"'])(
  "does not parse 30,000 nested %s",
  (opening) => {
    expect(splitCommands(`echo a; ${opening.repeat(30_000)}`)).toEqual([]);
  },
);

it("sends Gemini no angle bracket in any block", () => {
  const context = "Rule: use <Button>\n4\tif (a < 25) {\n5\t}";
  const { hookSpecificOutput } = JSON.parse(
    formatHookReply("gemini", { hook_event_name: "BeforeAgent" }, { context }),
  );
  expect(hookSpecificOutput.additionalContext).toBe(
    "Rule: use ‹Button›\n4\t[not shown: read this line]\n5\t}\n(‹ and › stand for the less-than and greater-than signs.)",
  );
});

it("takes only the shown lines of a file that read_many_files has cut", () => {
  const output =
    "--- C:\\w\\a.ts ---\n\n[WARNING: This file was truncated.]\n\none\ntwo\n\n\n--- /w/b.ts ---\n\nb\n\n\n--- End of content ---";
  expect(describeTool({ name: "read_many_files", input: {}, output }).reads).toEqual([
    { path: "C:\\w\\a.ts", startLine: 1, endLine: 2 },
    { path: "/w/b.ts" },
  ]);
});

it.each([
  [["/w/a", "/w/ab"], "/w/ab/x.ts", "/w/ab"],
  [["/w", "/w/inner"], "/w/inner/x.ts", "/w/inner"],
  [["/Users/me/a", "/Users/me/My App"], "/Users/me/My App/x.ts", "/Users/me/My App"],
  [["/c:/a", "/c:/My App"], "C:\\my app\\x.ts", "c:/My App"],
  [["c:\\a", "\\\\host\\share"], "\\\\HOST\\share\\x.ts", "\\\\host\\share"],
])("among the folders %j, puts %s in %s", (workspace_roots, file_path, cwd) => {
  const event = parseHookEvent("cursor", {
    hook_event_name: "postToolUse",
    workspace_roots,
    tool_name: "Write",
    tool_input: { file_path },
  });
  expect([event.cwd, event.roots]).toEqual([cwd, undefined]);
});

it("takes no event of Copilot CLI's or VS Code's for another client's", () => {
  const common = { hook_event_name: "PostToolUse", timestamp: "2026-01-01T00:00:00Z", tool_name: "Bash" };
  const takers = (payload) =>
    ["claude", "copilot"].filter((client) => parseHookEvent(client, { ...common, ...payload }));
  expect(takers({ tool_result: { text_result_for_llm: "" } })).toEqual(["copilot"]);
  expect(takers({ tool_response: "", transcript_path: "/t" })).toEqual([]);
});

it("follows a turn of Windsurf, and prints nothing", () => {
  const events = [
    ["pre_user_prompt", { user_prompt: "fix" }],
    ["post_read_code", { file_path: "/w/a.ts" }],
    ["post_write_code", { file_path: "/w/a.ts", edits: [] }],
    ["post_run_command", { command_line: "npm test", cwd: "/w" }],
    ["post_mcp_tool_use", { mcp_server_name: "s", mcp_tool_name: "t" }],
    ["post_cascade_response", {}],
  ].map(([agent_action_name, tool_info]) => ({ agent_action_name, trajectory_id: "c", tool_info }));
  expect(
    events
      .map((payload) => parseHookEvent("windsurf", payload))
      .map((event) => (event.call ? describeTool(event.call) : event)),
  ).toMatchObject([
    { prompt: "fix", conversation: "c" },
    { reads: [{ path: "/w/a.ts" }] },
    { edits: [{ path: "/w/a.ts" }] },
    { commands: [{ summary: { class: "test" } }] },
    { mcp: { server: "s", tool: "t" } },
    { kind: "stop" },
  ]);
  expect(formatHookReply("windsurf", events[0], { context: "c", message: "m" })).toBe("");
});
