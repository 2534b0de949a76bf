import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { addCard, repositoryDataFolder } from "@firstread/memory";
import { commit, makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { firstread, freshState, json, makeShop, refusal, TAX } from "./support.js";

const TASK = "computeTax rounds the wrong way";
const FACT = "Tax is rounded per line, never per order";

it("takes a card from adding to removing", () => {
  const repo = makeShop();
  const cards = (...args) => json(repo, ["memory", ...args]).cards;
  const [{ id }] = json(join(repo, "src"), ["memory", "add", FACT, "--path", "money.ts"]).cards;
  expect(firstread(repo, ["plan", TASK]).stdout).toMatch(/Remembered\n.*per order src\/money\.ts/);
  writeFiles(repo, { "src/money.ts": "export const roundCents = Math.round;\n" });
  expect(cards("list", "--stale")).toMatchObject([{ id, freshness: "stale", stalePaths: ["src/money.ts"] }]);
  expect(cards("approve", id.slice(0, 4))).toMatchObject([{ review: "approved", freshness: "fresh" }]);
  expect(cards("disable", id)).toMatchObject([{ review: "disabled" }]);
  expect(cards("reject", id)).toMatchObject([{ review: "rejected" }]);
  const exported = firstread(repo, ["memory", "export"]).stdout;
  cards("remove", id);
  expect(refusal(repo, ["memory", "show", id])).toContain("There is no card");
  // As PowerShell's `>` saves it.
  const folder = makeFolder({ "cards.json": Buffer.from(`\uFEFF${exported}`, "utf16le") });
  expect(cards("import", join(folder, "cards.json"))).toMatchObject([{ id, text: FACT, review: "rejected" }]);
});

it("names the links that a card loses when its text is added again", () => {
  const repo = makeShop();
  const add = (path) => json(repo, ["memory", "add", FACT, "--path", path]).diagnostics;
  expect([add("src/money.ts"), add("src/money.ts")]).toEqual([[], []]);
  expect(add("src/tax.ts")).toMatchObject([{ code: "links_dropped", paths: ["src/money.ts"] }]);
});

it("approves no card when one of them links to a file that is gone", () => {
  const repo = makeShop();
  const ids = ["src/tax.ts", "src/money.ts"].map(
    (path) => json(repo, ["memory", "add", `About ${path}`, "--path", path]).cards[0].id,
  );
  writeFiles(repo, { "src/tax.ts": `${TAX}\n// changed\n` });
  rmSync(join(repo, "src/money.ts"));
  expect(refusal(repo, ["memory", "approve", ...ids])).toContain(
    `${ids[1]} links to "src/money.ts", which is gone`,
  );
  expect(json(repo, ["memory", "list", "--stale"]).cards).toHaveLength(2);
});

it("still hashes files and folders as the first release did, so that its cards stay fresh", () => {
  const repo = makeFolder({
    "src/tax.ts": "export const rate = 0.2;\n",
    "src/money.ts": "export const cent = 1;\n",
  });
  const exported = new URL("../../../packages/memory/test/format-1/export.json", import.meta.url);
  expect(json(repo, ["memory", "import", fileURLToPath(exported)]).cards).toMatchObject(
    Array(3).fill({ freshness: "fresh" }),
  );
});

it("has doctor report a damaged card, and a log that the hooks cannot add to", () => {
  const [repo, state] = [makeShop(), freshState()];
  const findings = () =>
    JSON.parse(firstread(repo, ["doctor", "--format", "json"], state).stdout).checks.filter(
      ({ name }) => name === "memory",
    );
  const folder = repositoryDataFolder(join(state.env.FIRSTREAD_HOME, "data"), join(repo, ".git"));
  addCard(folder, FACT);
  writeFiles(folder, { "cards/000000000000.json": "{" });
  expect(findings()).toMatchObject([
    { status: "ok", message: expect.stringMatching(/^1 card, feedback on 0 tasks, 0 events/) },
    { status: "warning", message: expect.stringContaining("000000000000.json is damaged") },
  ]);
  writeFiles(folder, { "events/00000001.jsonl": '{"v":2}' });
  expect(findings()).toMatchObject([{ status: "failed", message: expect.stringContaining("upgrade") }]);
});

it("keeps secrets and sensitive files out of cards", () => {
  const repo = makeShop();
  const secret = "Log in with postgres://admin:hunter2hunter2@db/shop";
  const added = json(repo, ["memory", "add", secret]);
  expect(added.diagnostics).toMatchObject([{ code: "secret_redacted" }]);
  const input = JSON.stringify({
    version: 1,
    cards: [{ ...added.cards[0], id: "0".repeat(12), text: secret }],
  });
  expect(
    JSON.stringify([added, json(repo, ["memory", "import", "-"], { input }).cards[0].text]),
  ).not.toContain("hunter2");
  expect(refusal(repo, ["memory", "add", FACT, "--path", ".env"])).toContain("not an indexed file");
});

it("learns from hooks and from `feedback record`, and keeps no word of a prompt, source or command", () => {
  const [cwd, state] = [makeShop(), freshState()];
  commit(cwd, "Add a rule", {
    "AGENTS.md": "- Never use `console.log`.\n",
    "src/tax.ts": `${TAX}// zq7source\n`,
  });
  const run = (...args) => json(cwd, args, state);
  const hook = (hook_event_name, fields) =>
    firstread(cwd, ["hook", "claude"], {
      ...state,
      input: JSON.stringify({ session_id: "s", cwd, hook_event_name, ...fields }),
    }).stdout;
  const tool = (tool_name, tool_input, tool_response) =>
    hook("PostToolUse", { tool_name, tool_input, tool_response });

  expect(hook("UserPromptSubmit", { prompt: `${TASK} zq7prompt` })).toContain("src/tax.ts");
  const content = `${TAX}console.log("zq7edit");\n`;
  tool("Bash", { command: "cat src/tax.ts && grep zq7pattern src" }, { stdout: "// zq7source" });
  writeFiles(cwd, { "src/tax.ts": content });
  tool("Write", { file_path: join(cwd, "src/tax.ts"), content }, {});
  tool(
    "Bash",
    { command: "./zq7program --zq7flag && KEY=zq7variable npx vitest run src/tax.test.ts -t zq7argument" },
    { stdout: "zq7output" },
  );
  hook("Stop", { last_assistant_message: "zq7answer" });
  run(
    "feedback",
    "record",
    "Checkout total is wrong zq7task",
    "--edited",
    "src/banner.ts",
    "--ran",
    "zq7tool zq7word",
    "--outcome",
    "passed",
  );

  const results = [run("feedback", "report"), run("memory", "export"), run("evidence"), run("stats")];
  expect(results[0]).toMatchObject({
    outcomes: { passed: 2 },
    editRecall: { count: 1, total: 2 },
    validationCoverage: { count: 1 },
    missed: [{ path: "src/banner.ts" }],
  });
  expect(results[1].cards).toMatchObject([
    { review: "pending" },
    { review: "pending", text: expect.stringMatching(/src\/tax\.ts passed with: vitest/) },
  ]);
  // The hook hashes files by itself, and has to agree with the index.
  expect(run("memory", "list", "--stale").cards).toEqual([]);
  expect(results[2].counts.ignored).toBe(1);
  expect(JSON.stringify(results)).not.toContain("zq7");

  const data = join(state.env.FIRSTREAD_HOME, "data");
  const names = readdirSync(data, { recursive: true });
  for (const kind of ["events", "feedback", "cards", "rule-reports"])
    expect(names.join()).toContain(`/${kind}/`);
  for (const name of names) {
    const stats = statSync(join(data, name));
    expect(stats.mode & 0o077, name).toBe(0);
    expect(name + (stats.isFile() ? readFileSync(join(data, name), "utf8") : "")).not.toMatch(/zq7/i);
  }
  expect(run("feedback", "reset").removedTasks).toBe(2);
});
