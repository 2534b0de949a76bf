import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commit, git, makeRepo, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { firstread, freshState, json, refusal, TAX } from "./support.js";

const RULES = `# Rules
- Tax rates must never be negative.
- Do not use \`console.log\` in source.
- Use pnpm, not npm.
- Always add tests for new code.
- Never water the office plants.
`;
const makeProject = () => makeRepo({ "AGENTS.md": RULES, "src/tax.ts": TAX, "src/old.ts": "export {};\n" });
const outcomesOf = ({ outcomes }) => Object.fromEntries(outcomes.map(({ line, outcome }) => [line, outcome]));

it("puts the same rules in `rules`, the plan and the pack", () => {
  const repo = makeProject();
  const task = "Fix the negative tax rate";
  const { rules } = json(repo, ["rules", task]);
  expect(rules[0]).toMatchObject({
    text: "Tax rates must never be negative.",
    path: "AGENTS.md",
    line: 2,
    tier: "critical",
  });
  expect(JSON.stringify(rules)).not.toContain("plants");
  expect(json(repo, ["plan", task]).rules).toEqual(rules.map(({ reasons: _, ...rule }) => rule));
  expect(firstread(repo, ["pack", task]).stdout).toContain("Tax rates must never be negative.");
  expect(firstread(repo, ["rules", task]).stdout).toMatch(/Critical\n.*AGENTS\.md:2\n.*shares .*"tax"/);
});

it("checks the current diff, and exits 1 for an ignored rule", () => {
  const repo = makeProject();
  expect(json(repo, ["rules", "--check"]).counts.ignored).toBe(0);
  git(repo, "checkout", "--quiet", "-b", "work");
  writeFiles(repo, { "src/new.ts": "// console.log\nconsole.log(1);\n" });
  const { status, stdout } = firstread(repo, ["rules", "--check", "--format", "json"]);
  expect(status).toBe(1);
  expect(outcomesOf(JSON.parse(stdout))).toEqual({
    2: "unmeasurable",
    3: "ignored",
    4: "unknown",
    5: "ignored",
    6: "unmeasurable",
  });
  commit(repo, "Log");
  expect(firstread(repo, ["rules", "--check", "--base", "main"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("src/new.ts:2"),
  });
});

it("judges the messages of a branch's own commits", () => {
  const repo = makeRepo({ "AGENTS.md": "- Use Conventional Commits.\n" });
  const outcome = () =>
    JSON.parse(firstread(repo, ["rules", "--check", "--base", "main", "--format", "json"]).stdout).outcomes[0]
      .outcome;
  git(repo, "checkout", "--quiet", "-b", "work");
  commit(repo, "feat: add tax", { "src/tax.ts": TAX });
  expect(outcome()).toBe("followed");
  commit(repo, "More", { "src/more.ts": TAX });
  expect(outcome()).toBe("ignored");
});

it.each([[["rules"]], [["rules", "a task", "--check"]], [["rules", "a task", "--base", "main"]]])(
  "refuses %j",
  (args) => {
    expect(refusal(makeRepo(), args)).toContain("--check");
  },
);

it("reports at Stop on what changed since the prompt, and stores no source", () => {
  const repo = makeProject();
  const state = freshState();
  const hook = (hook_event_name, fields) => {
    const input = JSON.stringify({ hook_event_name, session_id: "s", cwd: repo, ...fields });
    const { status, stdout } = firstread(repo, ["hook", "claude"], { ...state, input });
    expect(status).toBe(0);
    return stdout.trim() ? JSON.parse(stdout) : {};
  };
  expect(json(repo, ["report"], state)).toMatchObject({ task: null, outcomes: [] });
  writeFiles(repo, { "src/old.ts": "console.log('dirt');\n" });
  json(repo, ["index"], state);
  // The client has loaded that rule itself.
  expect(
    hook("UserPromptSubmit", { prompt: "Fix the negative tax rate, zebra" }).hookSpecificOutput
      .additionalContext,
  ).not.toContain("Tax rates must never");
  commit(repo, "Work", {
    "src/tax.ts": `${TAX}export const giraffe = 1;\n`,
    "src/tax.test.ts": "console.log(1);\n",
  });
  hook("PostToolUse", { tool_name: "Bash", tool_input: { command: "npm install okapi" }, tool_response: {} });

  const reply = hook("Stop");
  expect(Object.keys(reply)).toEqual(["systemMessage"]);
  expect(reply.systemMessage).toMatch(/1 followed, 1 ignored.*\nIgnored: Use pnpm, not npm/);
  const report = json(repo, ["report"], state);
  expect(report.task).toMatchObject({ client: "claude", changedFiles: 2 });
  expect(outcomesOf(report)).toEqual({ 3: "unknown", 4: "ignored", 5: "followed" });
  expect(firstread(repo, ["evidence"], state).stdout).toContain("src/tax.test.ts:1");

  hook("UserPromptSubmit", { prompt: "thanks" });
  expect(hook("Stop")).toEqual({});
  expect(json(repo, ["stats"], state)).toMatchObject({
    total: { tasks: 1, compliance: 0.5 },
    rules: [{ text: "Use pnpm, not npm." }, {}],
  });
  const stored = readdirSync(join(state.env.FIRSTREAD_HOME, "data"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  expect(stored.join()).toContain('"ignored"');
  expect(stored.join()).not.toMatch(/zebra|giraffe|okapi|Use pnpm/);
});
