// The harness against the real clients. The model follows a script, so these figures say nothing about agents.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, makeRepo } from "@firstread/testing";
import { beforeAll, describe, expect, it } from "vitest";
import { answerFor, DRIVERS } from "../agent.js";
import { chosenClients, clientCommand } from "../install.mjs";
import { Refusal, startModel } from "../model/scripted-model.js";
import { makeSandbox, runIn } from "../sandbox.js";

const BENCH = fileURLToPath(new URL("../../../apps/bench/dist/firstread-bench.js", import.meta.url));
const RATE_LINE = "  return amount * rate; // sourcemarker";
const FILES = {
  "src/tax.js": `exports.computeTax = function computeTax(amount, rate) {\n${RATE_LINE}\n};\n`,
  "lib/banner.js": "exports.renderBanner = (name) => 'Welcome, ' + name;\n",
  "check.js": "process.exit(require('./src/tax.js').computeTax(10, 0.26) === 3 ? 0 : 1);\n",
};
const TASK = {
  id: "tax",
  prompt: "computeTax rounds the wrong way, promptmarker",
  expectedFiles: ["src/tax.js"],
  successCommand: "node check.js",
  timeoutSeconds: 200,
};
const FIX = [
  { read: "lib/banner.js" },
  { read: "src/tax.js" },
  { edit: "src/tax.js", from: RATE_LINE, to: "  return Math.round(amount * rate);" },
  { shell: "node check.js" },
];
const SCRIPTS = {
  native: FIX,
  mcp: [{ mcp: "prepare_task", input: { task: "computeTax should round" } }, { shell: "node check.js" }],
  hooks: [{ read: "src/tax.js" }],
};

/** Runs the bench app with the pinned client. `script` gives the steps of each run in turn, or refuses it. */
async function runBench(client, lanes, script) {
  const driver = DRIVERS[client];
  const [prompts, offers] = [[], []];
  let [root, steps] = ["", []];
  const model = await startModel(({ text, body }) => {
    const seen = /\/[\w/.-]*\/work-\w+\/repo/.exec(text)?.[0];
    if (seen !== root) {
      [root, steps] = [seen, script(prompts.length)];
      prompts.push(text);
      offers.push(JSON.stringify(body));
    }
    if (steps instanceof Refusal) throw steps;
    const step = steps.shift();
    return step ? answerFor(driver, step, root) : { text: "Done." };
  });
  const { env } = makeSandbox();
  const settings = driver.configure({ url: model.url, repo: "/unused" });
  const words = clientCommand(client).map((word) => `'${word}'`);
  const bin = makeFolder({ [client]: `#!/bin/sh\nexec ${words.join(" ")} "$@"\n` });
  chmodSync(join(bin, client), 0o755);
  const folder = makeFolder({ "suite.json": JSON.stringify({ tasks: [TASK] }) });
  const home = makeFolder({ ...settings.files, ".pi/agent/settings.json": '{"retry": {"enabled": false}}' });
  const agent = client === "pi" ? "pi:scripted/model" : client;
  const call = ["agents", "suite.json", "--repo", makeRepo(FILES), "--agent", agent, "--lanes", lanes];
  const output = await runIn(folder, { ...env, ...settings.env, PATH: `${bin}:${env.PATH}` }, [
    process.execPath,
    BENCH,
    ...[...call, "--home", home, "--out", "report.json"],
  ])
    .catch(String)
    .finally(model.close);
  const text = readFileSync(join(folder, "report.json"), "utf8");
  return { text, runs: JSON.parse(text).runs, prompts, offers, output };
}

describe.each(chosenClients().filter((client) => client !== "gemini"))("agent runs with %s", (client) => {
  let result = {};
  beforeAll(async () => {
    const scripts = Object.values(SCRIPTS);
    result = await runBench(client, Object.keys(SCRIPTS).join(), (at) => [...scripts[at]]);
  });

  it("reads a solved run's steps and cost from the client's events", () => {
    expect(result.runs[0], result.output).toMatchObject({
      lane: "native",
      outcome: "solved",
      recommended: [],
      opened: ["lib/banner.js", "src/tax.js"],
      edited: ["src/tax.js"],
      newFiles: 0,
      linesChanged: 2,
      validated: true,
      toolCalls: 4,
      firstRelevant: { toolCalls: 1 },
      // Five requests, of ten tokens in and one out.
      inputTokens: 50,
      outputTokens: 5,
    });
    expect(result.prompts[0]).toContain("promptmarker");
    expect(result.prompts[0]).not.toMatch(/prepare_task|Firstread/);
    expect(result.text).not.toMatch(/marker|node check/);
  });

  it("offers the model no tool for the web", () => {
    expect(result.offers[0]).toMatch(/"name":"(?:bash|exec)"/i);
    expect(result.offers[0]).not.toMatch(/"(?:name|type)":"web/i);
  });

  it("gives the MCP lane the server and no hooks", () => {
    expect(result.runs[1], result.output).toMatchObject({
      lane: "mcp",
      outcome: "failed",
      recommended: expect.arrayContaining(["src/tax.js"]),
      opened: [],
      edited: [],
      newFiles: 0,
      validated: false,
      toolCalls: 2,
    });
    expect(result.prompts[1]).toContain("prepare_task");
    expect(result.prompts[1]).not.toContain("Firstread suggests");
  });

  it("gives the hooks lane the hooks and no server", () => {
    expect(result.runs[2], result.output).toMatchObject({
      lane: "hooks",
      outcome: "failed",
      recommended: expect.arrayContaining(["src/tax.js"]),
      opened: ["src/tax.js"],
      firstRelevant: { toolCalls: 0 },
    });
    expect(result.prompts[2]).toMatch(/Firstread suggests.*\n1\. src\/tax\.js/);
    expect(result.prompts[2]).not.toContain("prepare_task");
  });

  it("tells a rate limit from a broken request, and neither from the task", async () => {
    const refusals = [new Refusal(429, "rate_limit_error"), new Refusal(400, "invalid_request_error")];
    const { runs, prompts, output } = await runBench(client, "native,plan", (at) => refusals[at]);
    expect(
      runs.map(({ outcome }) => outcome),
      output,
    ).toEqual(["rate_limited", "client_failed"]);
    expect(prompts[1]).toContain("src/tax.js");
  });
});
