import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  canSendBack,
  describeTool,
  formatHookReply,
  HOOK_EVENTS,
  hookContextLimit,
  parseHookEvent,
} from "../index.js";

const transcript = (...records) =>
  join(makeFolder({ t: records.map((record) => `${JSON.stringify(record)}\n`).join("") }), "t");
const reply = (client, payload) =>
  JSON.parse(formatHookReply(client, payload, { context: "c", message: "m" }));

describe("a prompt", () => {
  const request = (text) => ({
    type: "USER_INPUT",
    content: `<USER_REQUEST>\n${text}\n</USER_REQUEST>\n<METADATA/>`,
  });
  const common = { session_id: "s", cwd: "/w" };
  const shared = (hookEventName) => ({
    systemMessage: "m",
    hookSpecificOutput: { hookEventName, additionalContext: "c" },
  });
  it.each([
    ["claude", { ...common, hook_event_name: "UserPromptSubmit", prompt: "fix" }, shared("UserPromptSubmit")],
    ["codex", { ...common, hook_event_name: "UserPromptSubmit", prompt: "fix" }, shared("UserPromptSubmit")],
    [
      "gemini",
      { ...common, hook_event_name: "BeforeAgent", prompt: "<hook_context>x</hook_context>\n\nfix" },
      shared("BeforeAgent"),
    ],
    [
      "pi",
      { ...common, hook_event_name: "before_agent_start", prompt: "fix" },
      { context: "c", message: "m" },
    ],
    [
      "cursor",
      { conversation_id: "s", workspace_roots: ["/w"], hook_event_name: "beforeSubmitPrompt", prompt: "fix" },
      { continue: true, additional_context: "c" },
    ],
    [
      "antigravity",
      {
        conversationId: "s",
        workspacePaths: ["/w"],
        invocationNum: 0,
        transcriptPath: transcript(request("old"), request("fix"), { content: "USER_INPUT" }),
      },
      { injectSteps: [{ ephemeralMessage: "c" }] },
    ],
  ])("in %s", (client, payload, answer) => {
    expect(parseHookEvent(client, JSON.stringify(payload))).toMatchObject({
      kind: "prompt",
      prompt: "fix",
      conversation: "s",
      cwd: "/w",
    });
    expect(reply(client, payload)).toEqual(answer);
  });
});

it("never says anything at the stop that would continue the turn", () => {
  expect(reply("claude", { hook_event_name: "Stop" })).toEqual({ systemMessage: "m" });
  expect(reply("cursor", { hook_event_name: "stop" })).toEqual({});
  expect(reply("antigravity", { conversationId: "s", terminationReason: "done" })).toEqual({
    decision: "stop",
  });
});

const BLOCK = { decision: "block", reason: "r" };
it.each([
  ["claude", "Stop", { stop_hook_active: true }, BLOCK],
  ["codex", "Stop", { stop_hook_active: true }, BLOCK],
  ["gemini", "AfterAgent", { stop_hook_active: true }, BLOCK],
  ["pi", "agent_settled", { aborted: true }, { sendBack: "r" }],
  ["opencode", "session.idle", { stop_hook_active: true }, { sendBack: "r" }],
  ["cursor", "stop", { loop_count: 1 }, { followup_message: "r" }],
  ["cursor", "stop", { status: "aborted" }, { followup_message: "r" }],
  ["antigravity", "Stop", { executionNum: 1 }, { decision: "continue", reason: "r" }],
])("sends %s back at %s, but not after %j", (client, name, flag, answer) => {
  const stop = { hook_event_name: name, hookEventName: name };
  expect(canSendBack(parseHookEvent(client, stop))).toBe(true);
  expect(JSON.parse(formatHookReply(client, stop, { sendBack: "r" }))).toEqual(answer);
  expect(canSendBack(parseHookEvent(client, { ...stop, ...flag }))).toBe(false);
  expect(formatHookReply(client, { ...stop, ...flag }, { sendBack: "r" })).toBe(
    formatHookReply(client, stop),
  );
});

it("never blocks a prompt", () => {
  expect(formatHookReply("claude", { hook_event_name: "UserPromptSubmit" }, { sendBack: "r" })).toBe("");
});

it.each(["claude", "codex"])("tells %s's forks, subagents and own prompts apart", (client) => {
  const parse = (hook_event_name, fields) => parseHookEvent(client, { hook_event_name, ...fields });
  expect(parse("SessionStart", { source: "fork", transcript_path: "/t" })).toMatchObject({
    source: "fork",
    transcript: "/t",
  });
  expect(parse("UserPromptSubmit", { prompt: "x", source: "system" }).source).toBe("system");
  const [start, compact] = ["SubagentStart", "PostCompact"].map((name) => parse(name, { agent_id: "a" }));
  expect(start).toMatchObject({ kind: "start", source: "subagent", subagent: "a" });
  expect(compact).toMatchObject({ kind: "start", source: "compact", subagent: "a" });
  expect([start, compact].map(hookContextLimit)).toEqual([9800, 0]);
  expect(parse("PostCompact")).toBeUndefined();
});

it("ignores Antigravity's later model calls, and Cursor running Claude Code's hooks", () => {
  expect(parseHookEvent("antigravity", { conversationId: "s", invocationNum: 1 })).toBeUndefined();
  expect(parseHookEvent("claude", { hook_event_name: "Stop", cursor_version: "3" })).toBeUndefined();
});

describe("a failed test run", () => {
  const call = { tool_name: "Bash", tool_input: { command: "pytest a.py" }, tool_use_id: "t" };
  const item = { id: "t", exit_code: 3, cwd: "file:///w/my%20app" };
  it.each([
    ["claude", { ...call, hook_event_name: "PostToolUseFailure", error: "Exit code 3\nout" }, "a.py"],
    [
      "codex",
      {
        ...call,
        hook_event_name: "PostToolUse",
        tool_response: "out",
        transcript_path: transcript({ payload: { item } }),
      },
      "/w/my app/a.py",
    ],
    ["opencode", { ...call, hook_event_name: "tool.execute.after", exit_code: 3 }, "a.py"],
    [
      "cursor",
      { ...call, tool_name: "Shell", hook_event_name: "postToolUse", tool_output: '{"exitCode":3}' },
      "a.py",
    ],
    [
      "antigravity",
      { toolCall: { name: "run_command", args: { CommandLine: "pytest a.py" } }, error: "exit status 3" },
      "a.py",
    ],
  ])("in %s", (client, payload, path) => {
    expect(describeTool(parseHookEvent(client, payload).call).commands).toMatchObject([
      { summary: { class: "test" }, exitCode: 3, operands: [path] },
    ]);
  });
});

it.each([
  ["cd lib && cat a.ts", "/w/lib", "/w/lib/a.ts"],
  ["cat a.ts; cd lib/x", "/w/lib/x", "/w/a.ts"],
  ["cd ../lib && cat a.ts", "/w/lib", "/w/lib/a.ts"],
  ["cd .. && cat a.ts", "/w", "/w/a.ts"],
  ["(cd lib && cat a.ts)", "/w", "/w/lib/a.ts"],
  ["cd lib && cat a.ts", "/w", "/w/lib/a.ts"],
])("finds the file of %j when Claude Code's shell has ended in %s", (command, cwd, path) => {
  const { call } = parseHookEvent("claude", {
    hook_event_name: "PostToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  });
  expect(join(cwd, describeTool(call).reads[0].path)).toBe(path);
});

it("reads payloads whose fields have any type", () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const events = Object.entries(HOOK_EVENTS).flatMap(([client, kinds]) =>
    Object.values(kinds)
      .flat()
      .map((name) => [client, name]),
  );
  const fields = fc.record({
    session_id: junk,
    prompt: junk,
    workspace_roots: junk,
    tool_name: fc.constantFrom("Bash", "Read", "exec", "apply_patch", "file_editor", "mcp__a__read_file"),
    tool_input: fc.oneof(junk, fc.record({ command: junk, path: junk, offset: junk })),
    tool_response: junk,
  });
  const property = fc.property(fc.constantFrom(...events), fields, ([client, name], payload) => {
    const event = parseHookEvent(client, { ...payload, hook_event_name: name });
    expect(typeof (event?.conversation ?? "")).toBe("string");
    if (event?.kind === "tool") expect(describeTool(event.call).reads).toBeInstanceOf(Array);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
