// What each client really sends, from the payload to the reply.
import { join } from "node:path";
import { makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { runHook } from "./index.js";

const OLD = "export function computeTax(amount) {\n  return amount * OLD_RATE;\n}\n";
const NEW = OLD.replace("OLD_", "NEW_");
const TASK = "computeTax rounds the wrong way";
const hook = (client, payload) => runHook(client, JSON.stringify(payload), { deadlineMs: 25_000 });
const makeShop = (files = {}) => makeRepo({ "src/tax.js": OLD, ...files });

const shaped = (hook_event_name) => (cwd, tool_name, tool_input, tool_response) => ({
  ...{ hook_event_name, session_id: "s", cwd },
  ...{ tool_name, tool_input, tool_response },
});
const AFTER_TOOL = {
  codex: shaped("PostToolUse"),
  vscode: shaped("PostToolUse"),
  gemini: (cwd, name, input, llmContent) => shaped("AfterTool")(cwd, name, input, { llmContent }),
  cursor: (cwd, tool_name, tool_input, tool_output) => ({
    ...{ hook_event_name: "postToolUse", conversation_id: "s", workspace_roots: [cwd] },
    ...{ tool_name, tool_input, tool_output },
  }),
  copilot: (cwd, toolName, toolArgs, textResultForLlm) => ({
    sessionId: "s",
    cwd,
    toolName,
    toolArgs,
    toolResult: { textResultForLlm },
  }),
  cline: (cwd, toolName, parameters) => ({
    hookName: "PostToolUse",
    taskId: "s",
    workspaceRoots: [cwd],
    postToolUse: { toolName, parameters },
  }),
};
const RULES = "\n\n--- Newly Discovered Project Context ---\nBe brief.\n--- End Project Context ---";

it.each([
  ["cursor", "Read", (file_path) => [{ file_path }, `{"content_length":${OLD.length}}`]],
  ["gemini", "read_file", (file_path) => [{ file_path }, OLD + RULES]],
  [
    "gemini",
    "read_many_files",
    (path) => [{ include: ["src/*"] }, [`--- ${path} ---\n\n${OLD}\n\n`, "--- End of content ---"]],
  ],
  ["codex", "powershell", () => [{ command: "Get-Content src\\tax.js" }, OLD]],
  ["copilot", "view", (path) => [{ path }, OLD]],
  ["copilot", "view", (path) => [{ path, view_range: [2, 3] }, "2.   return amount * OLD_RATE;\n3. }"]],
  ["copilot", "bash", () => [{ command: "cat src/tax.js" }, `${OLD}<shellId: 1 completed with exit code 0>`]],
  ["vscode", "read_file", (filePath) => [{ filePath, startLine: 1, endLine: 50 }, ""]],
  ["cline", "read_file", () => [{ path: "src/tax.js" }]],
])("is silent after %s's %s, and corrects it after a change", async (client, tool, callOf) => {
  const repo = makeShop();
  const after = (...call) => hook(client, AFTER_TOOL[client](repo, ...call));
  expect(await after(tool, ...callOf(join(repo, "src/tax.js")))).not.toContain("[firstread]");
  expect(await after("other", {}, "")).not.toContain("[firstread]");
  writeFiles(repo, { "src/tax.js": NEW });
  expect(await after("other", {}, "")).toContain("2\\t  return amount * NEW_RATE;");
});

it("sends Gemini no angle bracket, and quotes the code that has none", async () => {
  const text = (n) =>
    `export function isYoung(a) {\n  return a < ${n};\n}\n\nexport function limit() {\n  return ${n};\n}\n`;
  const repo = makeShop({ "age.js": text(18) });
  await hook("gemini", AFTER_TOOL.gemini(repo, "read_file", { file_path: "age.js" }, text(18)));
  writeFiles(repo, { "age.js": text(250) });
  const reply = await hook("gemini", AFTER_TOOL.gemini(repo, "other", {}, ""));
  expect(reply).toMatch(/age\.js has changed.*read again: lines 1-3\..*6\\t {2}return 250;/);
  expect(reply).not.toMatch(/[<>‹›]/);
});

describe("a prompt", () => {
  const prompt = (cwd, more) => ({
    hook_event_name: "UserPromptSubmit",
    session_id: "s",
    cwd,
    prompt: TASK,
    ...more,
  });

  it.each([
    { source: "system" },
    { source: "loop_wakeup" },
    { source: "poll_event" },
    { timestamp: "2026-01-01T00:00:00Z" },
  ])("with %j is no task of a Claude Code user's", async (more) => {
    const repo = makeShop();
    expect(await hook("claude", prompt(repo, more))).toBe("");
    expect(await hook("claude", prompt(repo, { source: "user" }))).toContain("src/tax.js");
  });

  it("is answered again in Antigravity, which does not keep the answer", async () => {
    const payload = {
      conversationId: "s",
      workspacePaths: [makeShop()],
      invocationNum: 0,
      lastUserInput: TASK,
    };
    for (const _turn of [1, 2]) expect(await hook("antigravity", payload)).toContain("src/tax.js");
  });

  it("is answered in plain text for Kiro", async () => {
    expect(await hook("kiro", prompt(makeShop()))).toMatch(/^[^{].*src\/tax\.js/s);
  });
});

it("serves each folder that Cursor has open", async () => {
  const [other, shop] = [makeRepo({ "banner.js": "export const banner = 1;\n" }), makeShop()];
  const send = (hook_event_name, more) =>
    hook("cursor", { hook_event_name, conversation_id: "s", workspace_roots: [other, shop], ...more });
  const plan = await send("beforeSubmitPrompt", { prompt: TASK });
  expect(plan).toContain("src/tax.js");
  expect([plan.includes(shop), plan.includes(other)]).toEqual([true, false]);
  await send("postToolUse", { tool_name: "Read", tool_input: { file_path: join(shop, "src/tax.js") } });
  writeFiles(shop, { "src/tax.js": NEW });
  expect(await send("postToolUse", { tool_name: "WebSearch" })).toContain("NEW_RATE");
});

describe("work beyond all measure", () => {
  const shell = (repo, command, output = "") =>
    hook("codex", AFTER_TOOL.codex(repo, "Bash", { command }, output));

  it("says of a rewritten file only that it has changed, and once", async () => {
    const text = (word) =>
      Array.from({ length: 20_000 }, (_, at) => `export const ${word}${at} = 1;\n`).join("");
    const repo = makeShop({ "big.js": text("old") });
    await shell(repo, "cat big.js", text("old"));
    writeFiles(repo, { "big.js": text("new") });
    expect(JSON.parse(await shell(repo, "true")).hookSpecificOutput.additionalContext).toBe(
      "[firstread]\nbig.js has changed since you saw it (now lines 1-20000). What you saw there is outdated. Too long to show, so read again: lines 1-20000.",
    );
    expect(await shell(repo, "true")).toBe("");
  });

  it("gives up the search for a changed read in a file that repeats itself", async () => {
    const repo = makeShop({ "same.txt": "a\n".repeat(900_000) });
    expect(await shell(repo, "sed -n 1,20000p same.txt", `${"a\n".repeat(19_999)}b\n`)).toContain(
      "same.txt has changed",
    );
  });

  it("passes over huge output, and still follows the file", async () => {
    const repo = makeShop();
    for (const lines of [1 << 19, 4 << 20])
      expect(await shell(repo, "cat src/tax.js", "a\n".repeat(lines))).toBe("");
    writeFiles(repo, { "src/tax.js": NEW });
    expect(await shell(repo, "cat src/tax.js; ".repeat(70_000))).toContain("NEW_RATE");
  });
});
