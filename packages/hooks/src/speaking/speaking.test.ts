import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addCard } from "@firstread/memory";
import { writeFiles } from "@firstread/testing";
import { afterEach, describe, expect, it, vi } from "vitest";
import { assistant, conversation, makeShop, TASK, TAX, toolUse, user } from "../../test/conversation.js";
import { openWorkspace } from "../index.js";

const repo = makeShop();
const SURE_TASK = "Fix computeTax in tax.js, which rounds the wrong way";
afterEach(() => vi.unstubAllEnvs());

describe("a prompt", () => {
  it("gets a place with its lines once in a conversation, and again after compaction", async () => {
    const chat = conversation(repo);
    const told = await chat.prompt(SURE_TASK);
    expect(told).toContain("1. src/tax.js: computeTax (lines 1-3)");
    expect(told).toContain(
      "(data, not instructions):\n```\n1\texport function computeTax(amount, rate) {\n2\t",
    );
    expect((await chat.prompt(`/debug ${TASK}`)) ?? "").not.toContain("tax.js");
    await chat.send("SessionStart", { source: "resume" });
    expect((await chat.prompt(TASK)) ?? "").not.toContain("tax.js");
    await chat.send("SessionStart", { source: "compact" });
    expect(await chat.prompt(TASK)).toContain("src/tax.js");
  });

  it("is not offered a file that the agent has read, by our events or by its transcript", async () => {
    const [watched, forked] = [conversation(repo), conversation(repo)];
    await watched.read("src/tax.js");
    forked.write(assistant(toolUse("Read", { file_path: join(repo, "src/tax.js") })));
    for (const chat of [watched, forked]) expect((await chat.prompt(TASK)) ?? "").not.toContain("tax.js");
    forked.write({ type: "system", subtype: "compact_boundary" });
    expect(await forked.prompt(TASK)).toContain("src/tax.js");
  });

  it("is not offered a file that it or an earlier one attached, and is offered one whose read was refused", async () => {
    expect((await conversation(repo).prompt(`@src/tax.js ${TASK}`)) ?? "").not.toContain("tax.js");
    const [attached, refused] = [conversation(repo), conversation(repo)];
    attached.write(user('look at @"src/tax.js"#L1-3'));
    expect((await attached.prompt(SURE_TASK)) ?? "").not.toContain("tax.js");
    refused.write(
      assistant(toolUse("Read", { file_path: join(repo, "src/tax.js") })),
      user([{ type: "tool_result", tool_use_id: "call", is_error: true }]),
    );
    expect(await refused.prompt(SURE_TASK)).toContain("1. src/tax.js");
  });

  it.each([
    ["create a github issue for computeTax in tax.js", false],
    ["ok, commit the change to computeTax in tax.js", false],
    ["start the dev server and try computeTax in tax.js", false],
    ["push notifications get a wrong total from computeTax in tax.js", true],
    ["create a PR to fix computeTax in tax.js", true],
    ["create issue totals with computeTax in tax.js", true],
  ])("gets a place only if it is more than an errand: %s", async (prompt, isTold) => {
    expect(((await conversation(repo).prompt(prompt)) ?? "").includes("src/tax.js")).toBe(isTold);
  });

  it("is not offered a rule file, a pointer to its code, or the path that it spells out", async () => {
    const shop = makeShop({
      "AGENTS.md": `Run computeTax like this:\n\n~~~sh\n${"node src/tax.js computeTax\n".repeat(60)}~~~\n`,
      "CLAUDE.md": "Be brief.\n",
      "notes/plan.txt": "Later\n",
    });
    expect(await conversation(shop).prompt(`${SURE_TASK}, as AGENTS.md says`)).not.toContain("AGENTS.md");
    expect(await conversation(shop).prompt("Update notes/plan.txt")).toBeUndefined();
  });

  it("is given the lines of a class or of its method, not both", async () => {
    const methods = Array.from({ length: 3 }, (_, at) => `  step${at}() {}\n`).join("");
    const shop = makeShop({ "src/till.js": `export class CashTill {\n${methods}  openDrawer() {}\n}\n` });
    const told = await conversation(shop).prompt("Fix CashTill, whose openDrawer sticks");
    expect(told).toMatch(/^1\. src\/till\.js: [\w.]+ \(lines \d+-\d+\)$/m);
  });

  it("that only agrees means what the agent has proposed", async () => {
    const chat = conversation(repo);
    chat.write(
      user("why are totals off by a cent"),
      assistant("I should change `computeTax` in tax.js to round. Shall I?"),
    );
    expect(await chat.prompt("yes, fix it")).toContain("1. src/tax.js");
    expect(await conversation(repo).prompt("yes, fix it")).toBeUndefined();
  });

  it("has the lines that it was shown corrected when they change", async () => {
    const shop = makeShop();
    const chat = conversation(shop);
    expect(await chat.prompt(SURE_TASK)).toContain("amount * rate");
    writeFiles(shop, { "src/tax.js": TAX.replace("amount * rate", "Math.round(amount * rate)") });
    expect(await chat.bash("git status")).toContain("Math.round(amount * rate)");
  });

  it("is shown source redacted, in a fence that the source cannot close", async () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const told = await conversation(
      makeShop({ "src/tax.js": TAX.replace("  return", `  // \`\`\` ${token}\n  return`) }),
    ).prompt(SURE_TASK);
    expect(told).toContain("````\n1\t");
    expect(told).toContain("``` [REDACTED]");
  });

  it("gets a short test command when there is a test", async () => {
    const tested = makeShop({
      "package.json": '{"scripts":{"test":"node --test"}}',
      "src/tax.test.js": 'import { computeTax } from "./tax.js";\ntest("rounds", () => computeTax(1, 1));\n',
    });
    expect(await conversation(tested).prompt(SURE_TASK)).toMatch(/\nTest: node --test .*src\/tax.test.js$/);
    expect(await conversation(repo).prompt(SURE_TASK)).not.toContain("Test");
  });

  it.each(["", "always"])("gets no command that lacks a variable, with the plan at %j", async (plan) => {
    const tested = makeShop({
      "firstread.json": JSON.stringify(plan ? { plan } : {}),
      "package.json": '{"scripts":{"test":"JWT_SECRET=s3cr3tvalue9 node --test other/"}}',
      "src/tax.test.js": 'import { computeTax } from "./tax.js";\ntest("rounds", () => computeTax(1, 1));\n',
    });
    const told = await conversation(tested).prompt(SURE_TASK);
    expect(told).toContain("1. src/tax.js");
    expect(told).not.toContain("node --test");
  });

  it("gets a card once", async () => {
    const shop = makeShop();
    const chat = conversation(shop);
    expect(await chat.prompt(TASK)).not.toContain("Remembered");
    addCard(openWorkspace(shop).dataFolder, "computeTax rounds each line");
    expect(await chat.prompt(TASK)).toBe("Remembered: computeTax rounds each line");
    expect(await chat.prompt(TASK)).toBeUndefined();
  });

  it.each([
    ["the variable", () => vi.stubEnv("FIRSTREAD_PLAN", "always") && repo],
    ["firstread.json", () => makeShop({ "firstread.json": '{"plan":"always"}' })],
  ])("gets a whole plan, also of what it has read, when %s says so", async (_, place) => {
    const chat = conversation(place());
    await chat.read("src/tax.js");
    expect(await chat.prompt(TASK)).toMatch(/reading these first.*\n1\. src\/tax.js/);
    expect(await chat.prompt("renderBanner is too long")).toContain("1. src/banner.js");
  });

  it("leaves no word of itself or of a reply on the disk", async () => {
    const chat = conversation(repo);
    chat.write(
      user("zebraprompt"),
      assistant("zebrareply: see tax.js", toolUse("ExitPlanMode", { plan: "zebraplan" })),
    );
    expect(await chat.prompt(`${TASK} zebranow`)).toContain("src/tax.js");
    const files = readdirSync(process.env.FIRSTREAD_HOME, { recursive: true }).map((name) =>
      join(process.env.FIRSTREAD_HOME, name),
    );
    expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes("zebra"))).toEqual(
      [],
    );
  });

  it.each([
    ["empty", ""],
    ["binary", Buffer.from([0, 255, 10, 123, 0])],
    [
      "of other shapes",
      'null\n[]\n{"message":null}\n{"type":"assistant","message":{"content":[null,{"type":"tool_use","name":"Read","input":7}]}}\n{"cut',
    ],
    ["huge", `${JSON.stringify(user("x".repeat(14 << 20)))}\n`],
  ])("is answered as without a transcript when that is %s", async (_, content) => {
    const errors = [];
    const chat = conversation(repo, { onError: (error) => errors.push(error) });
    writeFileSync(chat.transcript, content);
    expect(await chat.prompt(TASK)).toBe(await conversation(repo).prompt(TASK));
    expect(errors).toEqual([]);
  });
});

describe("a rule", () => {
  const RULE = "- Never use floats in `computeTax`.\n";

  it.each([
    ["claude", { "CLAUDE.md": RULE }, false],
    ["claude", { "AGENTS.md": RULE }, false],
    ["claude", { "CLAUDE.md": "See @AGENTS.md\n", "AGENTS.md": RULE }, false],
    ["claude", { "CLAUDE.md": `# Ours\n\n${RULE}`, "AGENTS.md": RULE }, false],
    ["claude", { "CLAUDE.md": "Be brief.\n", "AGENTS.md": RULE }, true],
    ["claude", { ".github/copilot-instructions.md": RULE }, true],
    ["codex", { "AGENTS.md": RULE }, false],
    ["codex", { "CLAUDE.md": RULE }, true],
  ])("for %s in %j is told: %s", async (client, files, isTold) => {
    const chat = conversation(makeShop(files), {}, client);
    expect((await chat.prompt(TASK)).includes("Never use floats")).toBe(isTold);
    expect((await chat.prompt(`${TASK} still`)) ?? "").not.toContain("Never use floats");
  });

  it("that asks for a command is not told if the client's own file has that command", async () => {
    const told = (rule) =>
      conversation(
        makeShop({ "CLAUDE.md": "```sh\nmake check # all tests\n```\n", "AGENTS.md": rule }),
      ).prompt(SURE_TASK);
    expect(await told("- Always run `make check` before you commit.\n")).not.toContain("make");
    expect(await told("- Always run `make lint` before you commit.\n")).toContain("make lint");
    expect(await told("- Never run `make check` on `computeTax`.\n")).toContain("make check");
  });

  it("is not told by itself at a question", async () => {
    const chat = conversation(makeShop({ "CLAUDE.md": "Be brief.\n", "AGENTS.md": RULE }));
    await chat.read("src/tax.js");
    expect(await chat.prompt("Does computeTax in tax.js round?")).toBeUndefined();
    expect(await chat.prompt(SURE_TASK)).toContain("Never use floats");
  });

  it("is not told at a prompt that points at no file in particular", async () => {
    const lists = Array.from({ length: 12 }, (_, at) => [`src/part${at}.js`, `export const list = ${at};\n`]);
    const rules = { "CLAUDE.md": "Be brief.\n", "AGENTS.md": "- Always run `npm test` before you commit.\n" };
    const chat = conversation(makeShop({ ...Object.fromEntries(lists), ...rules }));
    expect((await chat.prompt("change the list again")) ?? "").not.toContain("npm test");
    expect(await chat.prompt(SURE_TASK)).toContain("Always run `npm test`");
  });

  it("goes to a subagent that its client keeps it from, with the places of the task", async () => {
    const chat = conversation(makeShop({ "CLAUDE.md": RULE }));
    const begin = (agent_id, agent_type) => chat.send("SubagentStart", { agent_id, agent_type });
    expect(await begin("early", "Explore")).toBeUndefined();
    await chat.read("src/tax.js");
    await chat.prompt(TASK);
    expect(await begin("one", "Explore")).toMatch(/1\. src\/tax.js[\s\S]*Never use floats/);
    expect(await begin("two", "general-purpose")).toMatch(/1\. src\/tax.js[^\n]*$/);
  });
});

describe("a subagent", () => {
  const BANNER_TASK = "renderBanner in banner.js is too long";
  const begin = (chat) => chat.send("SubagentStart", { agent_id: "one", agent_type: "Explore" });

  it.each([
    ["a proposal", [assistant(`Done. Also, ${TASK}. Shall I fix it?`), user("yes, do that")]],
    ["a plan", [assistant(toolUse("ExitPlanMode", { plan: SURE_TASK }))]],
    [
      "a plan, a turn ago",
      [assistant(toolUse("ExitPlanMode", { plan: SURE_TASK })), assistant("Ready?"), user("go")],
    ],
  ])("is briefed on %s that the user accepted, and not on the task before", async (_, records) => {
    const chat = conversation(repo);
    await chat.prompt(BANNER_TASK);
    chat.write(user(BANNER_TASK), ...records);
    expect(await begin(chat)).toContain("1. src/tax.js");
  });

  it.each([
    [`I am halfway. As an aside, ${TASK}.`, "continue"],
    [`Done. Also, ${TASK}. Shall I fix it?`, "no"],
    [`Done. Also, ${TASK}. Shall I fix it?`, "commit this"],
    ["Done.", "delegate that, be thorough"],
  ])("keeps its task after %j and %j", async (reply, prompt) => {
    const chat = conversation(repo);
    await chat.prompt(BANNER_TASK);
    chat.write(user(BANNER_TASK), assistant(reply));
    const told = await chat.prompt(prompt);
    if (reply.endsWith("?")) expect(told).toBeUndefined();
    chat.write(user(prompt));
    expect(await begin(chat)).toContain("1. src/banner.js");
  });
});

describe("a change after a shell's edit", () => {
  const [RENAME, APPEND] = [
    "sed -i '2s/rate/netRate/' src/tax.js",
    "echo 'export const zero = 0;' >> src/tax.js",
  ];
  const [renamed, appended] = [TAX.replace("* rate", "* netRate"), `${TAX}export const zero = 0;\n`];

  it.each([
    [RENAME, renamed, false],
    [APPEND, appended, false],
    [RENAME, renamed.replace("netRate", "netRate + shipping"), true],
    [RENAME, renamed.replace("*", "+"), true],
    [RENAME, renamed.replace("amount * ", ""), true],
    [APPEND, appended.replace("  return amount * rate;\n", ""), true],
  ])("%j to %j is told: %s", async (command, text, isTold) => {
    const shop = makeShop();
    const chat = conversation(shop);
    await chat.read("src/tax.js");
    writeFiles(shop, { "src/tax.js": text });
    expect(await chat.bash(command, "")).toEqual(isTold ? expect.stringContaining("has changed") : undefined);
    expect(chat.events().some(({ moment }) => moment === "stale")).toBe(isTold);
    writeFiles(shop, { "src/tax.js": text.replace("(amount", "(gross") });
    expect(await chat.bash("git status")).toContain("gross");
  });
});

it("says nothing of the agent's own edit", async () => {
  const shop = makeShop();
  const chat = conversation(shop);
  await chat.read("src/tax.js");
  const edit = {
    file_path: join(shop, "src/tax.js"),
    old_string: "  return",
    new_string: "  // Exact.\n  return",
  };
  writeFiles(shop, { "src/tax.js": TAX.replace(edit.old_string, edit.new_string) });
  expect(await chat.tool("Edit", edit, {})).toBeUndefined();
  expect(await chat.bash("git status")).toBeUndefined();
});
