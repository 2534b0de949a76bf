import { isInputError } from "@firstread/contracts";
import { readEvents } from "@firstread/memory";
import { makeRepo } from "@firstread/testing";
import { seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openWorkspace, runHook } from "./index.js";

const SOURCE = "export function computeTax(amount) {\n  return amount * 2;\n}\n";
const repo = makeRepo({ "tax.js": SOURCE, "AGENTS.md": "- Never use `eval`.\n" });
/** Stands for the user's words, none of which may reach the log. */
const WORD = "zq7";
const prompt = `computeTax is wrong ${WORD}`;
const command = `sed -n 1,2p tax.js; npm test ${WORD}`;

const event = (client, hook_event_name, fields) => [
  client,
  { session_id: "s", cwd: repo, hook_event_name, ...fields },
];
const tool = (client, name, tool_name, tool_input, tool_response, more) =>
  event(client, name, { tool_name, tool_input, tool_response, tool_use_id: "1", ...more });
const PAYLOADS = [
  event("claude", "SessionStart", { source: "compact" }),
  event("claude", "UserPromptSubmit", { prompt, agent_id: "a" }),
  event("claude", "Stop"),
  tool(
    "claude",
    "PostToolUse",
    "Read",
    { file_path: "tax.js", offset: 1, limit: 9 },
    { file: { content: SOURCE, startLine: 1 } },
  ),
  tool("claude", "PostToolUse", "Bash", { command: `cd . && ${command}` }, { stdout: WORD, stderr: "" }),
  tool("claude", "PostToolUseFailure", "Bash", { command }, undefined, { error: `Exit code 1\n${WORD}` }),
  tool("claude", "PostToolUse", "mcp__fs__read_multiple_files", { paths: ["tax.js", WORD] }, [
    { text: WORD },
  ]),
  tool("codex", "PostToolUse", "Bash", { command: ["sh", "-c", command] }, WORD, { transcript_path: "none" }),
  tool(
    "codex",
    "PostToolUse",
    "apply_patch",
    { command: "*** Update File: tax.js" },
    { content: [{ text: "" }] },
  ),
  tool("codex", "PostToolUse", "exec", { input: `tools.exec_command({cmd: "${command}"})` }, WORD),
  tool(
    "gemini",
    "AfterTool",
    "read_file",
    { file_path: "tax.js", start_line: 1, end_line: 2 },
    { llmContent: SOURCE },
  ),
  tool("gemini", "AfterTool", "x", {}, { error: {} }, { mcp_context: { server_name: "a", tool_name: "b" } }),
  tool("pi", "tool_result", "read", { path: "tax.js", offset: 1, limit: 3 }, SOURCE, { is_error: false }),
  tool("opencode", "tool.execute.after", "bash", { command, workdir: "." }, WORD, { exit_code: 1 }),
  event("cursor", "beforeSubmitPrompt", { prompt, conversation_id: "c", workspace_roots: [repo] }),
  tool("cursor", "postToolUse", "Shell", { command }, undefined, {
    tool_output: '{"output":"a","exitCode":0}',
  }),
  [
    "copilot",
    {
      sessionId: "s",
      toolName: "view",
      toolArgs: '{"path":"tax.js"}',
      toolResult: { textResultForLlm: SOURCE },
    },
  ],
  tool("vscode", "PostToolUse", "read_file", { filePath: "tax.js", startLine: 1, endLine: 2 }, WORD),
  tool("kiro", "postToolUse", "fs_read", { operations: [{ mode: "Line", path: "tax.js" }] }, WORD),
  event("amp", "agent.start", { prompt }),
  [
    "windsurf",
    { agent_action_name: "post_run_command", trajectory_id: "s", tool_info: { command_line: command } },
  ],
  [
    "cline",
    {
      hookName: "tool_result",
      taskId: "s",
      workspaceRoots: [repo],
      postToolUse: { toolName: "read_files", parameters: {}, success: true },
      tool_result: {
        id: "1",
        name: "read_files",
        input: { files: [{ path: "tax.js" }] },
        output: [{ success: true }],
      },
    },
  ],
  ["antigravity", { conversationId: "c", workspacePaths: [repo], invocationNum: 0, lastUserInput: prompt }],
  [
    "antigravity",
    {
      workspacePaths: [repo],
      toolCall: { name: "view_file", args: { AbsolutePath: "tax.js", StartLine: 1, EndLine: 2 } },
    },
  ],
];

// No junk is an absolute path, so the fuzzer stays inside its repository.
const junk = fc.constantFrom(
  ...[undefined, null, true, 0, -1, -5, 1.5, 2 ** 53 - 1, 1e300, "", " ", "-3", "{", "\0", "a\nb", "\ud800"],
  ...[
    "__proto__",
    "constructor",
    "tax.js/x",
    "x".repeat(5000),
    [],
    [null],
    [[]],
    [1, "a"],
    {},
    { toString: 1 },
  ],
);

/** The path of every field, at any depth. */
const fieldPaths = (value) =>
  Object.entries(typeof value === "object" && value !== null ? value : {}).flatMap(([key, field]) => [
    [key],
    ...fieldPaths(field).map((rest) => [key, ...rest]),
  ]);

function withJunk(payload, slips) {
  const copy = structuredClone(payload);
  for (const [which, value] of slips) {
    const paths = fieldPaths(copy);
    const path = paths[which % paths.length];
    path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = structuredClone(value);
  }
  return JSON.stringify(copy);
}

it("meets no error in any payload, answers in JSON, and logs only sound events", async () => {
  const slips = fc.array(fc.tuple(fc.noBias(fc.nat()), junk), { maxLength: 2 });
  const property = fc.asyncProperty(
    fc.noBias(fc.constantFrom(...PAYLOADS)),
    slips,
    async ([client, payload], changes) => {
      const errors = [];
      const options = { repo, deadlineMs: 100_000, onError: (error) => errors.push(error) };
      const reply = await runHook(client, withJunk(payload, changes), options);
      expect(errors.filter((error) => !isInputError(error))).toEqual([]);
      expect(JSON.parse(reply || "{}")).toBeTypeOf("object");
    },
  );
  await fc.assert(property, seeded(400));

  const { events, diagnostics } = readEvents(openWorkspace(repo).dataFolder);
  expect(diagnostics).toEqual([]);
  expect([...new Set(events.map(({ type }) => type))]).toEqual(
    expect.arrayContaining(["read", "edit", "command", "mcp", "plan"]),
  );
  expect(JSON.stringify(events)).not.toContain(WORD);
});
