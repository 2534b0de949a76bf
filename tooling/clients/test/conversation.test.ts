import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, makeRepo } from "@firstread/testing";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { startAgent } from "../agent.js";
import { readLog } from "../event-log.js";
import { ALL_CLIENTS, chosenClients } from "../install.mjs";

const RATE_LINE = "  return amount * rate; // sourcemarker";
const CARD = "Amounts are whole cents";
const FILES = {
  "src/tax.js": `export function computeTax(amount, rate) {\n  if (rate < 0) throw new RangeError();\n${RATE_LINE}\n}\n`,
  "lib/banner.js": "export function renderBanner(name) {\n  return 'Welcome, ' + name;\n}\n",
  "check.js": "process.exit(3);\n",
};

describe.each(chosenClients(ALL_CLIENTS))("%s after `firstread install`", (client) => {
  const repo = makeRepo(FILES);
  // Cline's CLI takes servers only from the user's settings, and runs no hook for a prompt.
  const isCline = client === "cline";
  const scope = isCline ? "--global" : "--yes";
  let requests = [];
  let events = [];
  let feedback = {};
  let leftOver = "";

  beforeAll(async () => {
    const agent = await startAgent(client, repo);
    await agent.firstread("install", client, scope);
    await agent.firstread("memory", "add", CARD, "--path", "src/tax.js");
    ({ requests } = await agent.run("computeTax rounds the wrong way, promptmarker", [
      { mcp: "prepare_task", input: { task: "renderBanner should escape the name" } },
      { read: "src/tax.js", lines: [2, 3] },
      { edit: "src/tax.js", from: RATE_LINE, to: "  return Math.round(amount * rate);" },
      { shell: "node check.js commandmarker" },
      { shell: "cd lib && head -2 banner.js" },
    ]));
    // Cline does not wait for the hook at its stop.
    await vi.waitUntil(() => readLog(agent).at(-1).type === "stop", 30_000);
    events = readLog(agent);
    feedback = JSON.parse(await agent.firstread("feedback", "report", "--format", "json"));
    await agent.firstread("uninstall", client, scope);
    leftOver = git(repo, "status", "--porcelain");
    return agent.close;
  });

  it.skipIf(isCline)("has the plan in its first request to the model, and only once later on", () => {
    expect(requests[0].text).toMatch(/Firstread suggests reading.*\n1\. src\/tax\.js: computeTax/);
    expect(requests.at(-1).text.match(/Firstread suggests/g)).toHaveLength(1);
  });

  it.skipIf(isCline)("is told a card, and leaves feedback", () => {
    expect(requests[0].text).toContain(`Remembered: ${CARD}`);
    expect(feedback).toMatchObject({ tasks: 1, editRecall: { count: 1, total: 1 } });
  });

  it("leaves only the agent's edit after `firstread uninstall`", () => {
    expect(leftOver.trim()).toBe("M src/tax.js");
  });

  it("gets an answer from prepare_task", () => {
    expect(requests[0].text).not.toContain("lib/banner.js");
    expect(requests[1].text).toContain("lib/banner.js");
  });

  it("leaves a log of what it did", () => {
    expect(readFileSync(join(repo, "src/tax.js"), "utf8")).toContain("Math.round");
    expect(
      events.filter((event) => event.class !== "read" && !["start", "remark"].includes(event.type)),
    ).toMatchObject([
      ...(isCline
        ? []
        : [{ type: "prompt" }, { type: "plan", shown: true, files: expect.arrayContaining(["src/tax.js"]) }]),
      { client, worktree: repo, type: "mcp", server: "firstread", tool: "prepare_task" },
      { type: "read", path: "src/tax.js", startLine: 2, endLine: 3 },
      { type: "edit", path: "src/tax.js" },
      { type: "command", class: "run", program: "node", exitCode: 3, paths: ["check.js"] },
      { type: "read", path: "lib/banner.js", startLine: 1, endLine: 2 },
      { type: "stop" },
    ]);
    expect(events.filter(({ type }) => type === "start")).toHaveLength(1);
    expect(new Set(events.map(({ conversation }) => conversation)).size).toBe(1);
    expect(JSON.stringify(events)).not.toContain("marker");
  });
});
