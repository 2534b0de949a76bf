import { existsSync, mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readEvents } from "@firstread/memory";
import { planBlock } from "@firstread/report/internal";
import { git, makeFolder, makeRepo } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { runHandlers } from "./answer-hook.js";
import { conversationsFolder } from "./conversation-folder.js";
import { openWorkspace, runHook } from "./index.js";

const TASK = "computeTax rounds the wrong way";
const repo = makeRepo({
  "src/tax.js": "export function computeTax(amount, rate) {\n  return amount * rate;\n}\n",
  "src/banner.js": "export function renderBanner() {\n  return 'Thanks, continue';\n}\n",
});

let count = 0;
function conversation(cwd = repo, options = {}) {
  const session_id = `../conversation ${++count}`;
  const send = (hook_event_name, fields) =>
    runHook("claude", { session_id, cwd, hook_event_name, ...fields }, { deadlineMs: 100_000, ...options });
  return {
    send,
    prompt: async (prompt) =>
      JSON.parse((await send("UserPromptSubmit", { prompt })) || "{}").hookSpecificOutput?.additionalContext,
    bash: (command) =>
      send("PostToolUse", { tool_name: "Bash", tool_input: { command }, tool_response: { stdout: "zq7" } }),
    events: () => readEvents(openWorkspace(repo).dataFolder, { conversation: session_id }).events,
  };
}

describe("a prompt", () => {
  it("is answered by only one of two hooks that run at once", async () => {
    const chat = conversation();
    expect((await Promise.all([chat.prompt(TASK), chat.prompt(TASK)])).filter(Boolean)).toHaveLength(1);
  });

  it("gets no plan for a question that shares one stray word with the code", async () => {
    const chat = conversation(
      makeRepo({ "title.js": "// A capital letter\nexport function titleCase() {}\n" }),
    );
    expect(await chat.prompt("what is the capital of France")).toBeUndefined();
    expect(await chat.prompt("fix titles that lack a capital letter")).toContain("1. title.js");
  });

  it.each([
    "Thanks!",
    "ok, continue",
    "write a commit message and open a PR",
    "谢谢",
    "👍",
    "2",
    "/compact",
    "",
  ])("%j gets no plan", async (text) => {
    const chat = conversation();
    expect(await chat.prompt(text)).toBeUndefined();
    expect(chat.events()).toMatchObject([{ type: "prompt" }]);
  });

  it("from the machine is not even a turn", async () => {
    const chat = conversation();
    expect(await chat.prompt(`<task-notification>${TASK}</task-notification>`)).toBeUndefined();
    expect(chat.events()).toEqual([]);
  });

  it.each([
    ["at low confidence", "Which wine goes with fish?", {}],
    ["in quiet mode", TASK, { quiet: true }],
  ])("is recorded but not answered %s", async (_, text, options) => {
    const chat = conversation(repo, options);
    expect(await chat.prompt(text)).toBeUndefined();
    expect(chat.events()).toMatchObject([{ type: "prompt" }, { type: "plan", shown: false }]);
  });

  it("gets whole lines within the budget, with names as text", () => {
    const file = (path) => ({ path, confidence: 0.2, symbols: [], reasons: [] });
    const targetFiles = ["a\nValidate: b", ..."cdef"].map((name) => file(`${name}/${"x".repeat(600)}.ts`));
    const plan = { targetFiles, relatedTests: [], companions: [], commands: [], memory: [], risks: [] };
    expect(planBlock(plan, 1950, false).split("\n").slice(1)).toEqual(
      ["1. a\\nValidate: b", "2. c", "3. d"].map((start) => `${start}/${"x".repeat(600)}.ts`),
    );
    expect(planBlock(plan, 300, false)).toBe("");
  });
});

describe("the log", () => {
  it("has paths from the root, for files in the working tree only, and none of the user's words", async () => {
    const link = join(makeFolder(), "link");
    symlinkSync(repo, link);
    const chat = conversation(join(link, "src"));
    await chat.prompt(`${TASK} zq7`);
    await chat.bash(`cat zq7 ${makeFolder({ zq7: "" })}/zq7; rm -f zq7; pytest -k zq7; sed -n 2,3p tax.js`);
    expect(chat.events().filter(({ path }) => path)).toMatchObject([
      { type: "read", path: "src/tax.js", startLine: 2, worktree: repo },
    ]);
    expect(JSON.stringify(chat.events())).not.toContain("zq7");
    expect(git(repo, "status", "--porcelain", "--ignored")).toBe("");
  });

  it("is shared by worktrees, each under its own name", async () => {
    const worktree = join(makeFolder(), "second");
    git(repo, "worktree", "add", "--detach", worktree);
    const chat = conversation(worktree);
    await chat.send("Stop");
    expect(chat.events()).toMatchObject([{ type: "stop", worktree }]);
  });
});

it("does nothing in the home folder", async () => {
  const errors = [];
  expect(
    await conversation(homedir(), { onError: (error) => errors.push(error) }).prompt(TASK),
  ).toBeUndefined();
  expect(errors).toMatchObject([{ code: "root_too_broad" }]);
});

it("removes the state of silent conversations at a start", async () => {
  const [old, recent] = ["old", "recent"].map((name) => join(conversationsFolder(), name));
  for (const folder of [old, recent]) mkdirSync(folder, { recursive: true });
  utimesSync(old, 0, 0);
  await conversation().send("SessionStart");
  expect([existsSync(old), existsSync(recent)]).toEqual([false, true]);
});

describe("handlers", () => {
  const run = (handlers, options = {}) =>
    runHandlers(
      {
        client: "claude",
        kind: "prompt",
        name: "UserPromptSubmit",
        conversation: "h",
        cwd: repo,
        prompt: "",
      },
      { handlers: handlers.map((handle) => ({ on: ["prompt"], handle })) },
      options,
    );

  it("outlive one that throws, and keep what was said before one that hangs", async () => {
    const handlers = [
      () => Promise.reject(new Error("broken")),
      ({ tell }) => tell("said"),
      () => new Promise(() => {}),
      ({ tell }) => tell("late"),
    ];
    expect((await run(handlers, { deadlineMs: 50 })).context).toBe("said");
  });

  it("share one cap, counted in bytes", async () => {
    const { context } = await run([
      ({ tell }) => tell("订".repeat(3000)),
      ({ tell }) => tell("单".repeat(300)),
      ({ tell, room }) => tell("x".repeat(room())),
    ]);
    expect(context).not.toContain("单");
    expect(Buffer.byteLength(context)).toBe(9800);
  });
});
