// What our dialects and entries assume of the real clients.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { makeRepo, writeFiles } from "@firstread/testing";
import { expect, it, onTestFinished } from "vitest";
import { startAgent } from "../agent.js";
import { readLog } from "../event-log.js";
import { chosenClients } from "../install.mjs";

const TAX = "export function computeTax(amount) {\n  return amount * OLD_RATE;\n}\n";
const TASK = "computeTax rounds the wrong way";

async function start(client, files, ...installs) {
  const repo = makeRepo({ "src/tax.js": TAX, ...files });
  const agent = await startAgent(client, repo);
  onTestFinished(agent.close);
  for (const words of installs) await agent.firstread("install", ...words.split(" "));
  const change =
    (text = TAX.replace("OLD_", "NEW_"), path = "src/tax.js") =>
    () =>
      writeFiles(repo, { [path]: text });
  return { ...agent, repo, change };
}

it.each(chosenClients(["claude", "codex", "gemini", "copilot"]))(
  "a teammate without Firstread gets no failed hook in %s",
  async (client) => {
    const agent = await start(client, {}, client);
    rmSync(join(agent.env.PATH.split(":")[0], "firstread"));
    const verbose =
      client === "claude" ? ["--output-format", "stream-json", "--verbose", "--include-hook-events"] : [];
    const { requests, output } = await agent.run(TASK, [{ read: "src/tax.js" }], verbose);
    expect(output).not.toMatch(/hook: \w+ Failed|hook.*failed|"outcome":"error"|not found/im);
    // Without a terminal, Codex prints no hook's message.
    if (client !== "codex") expect(output + requests.at(-1).text).toContain("npm install --global");
  },
);

it.each(chosenClients(["claude"]))(
  "%s runs tool hooks through the user's server, also in a subagent",
  async (client) => {
    const agent = await start(client, {}, "claude --global");
    const input = {
      description: "Look",
      prompt: "Look around",
      subagent_type: "Explore",
      run_in_background: false,
    };
    const { requests } = await agent.run(TASK, [
      { read: "src/tax.js" },
      agent.change(),
      { shell: "node -e 'process.exit(3)'" },
      { answer: { name: "Agent", input } },
      { read: "src/tax.js" },
    ]);
    expect(requests[2].text).toContain("2\t  return amount * NEW_RATE;");
    // The subagent's first request holds nothing of its parent's conversation but our brief.
    expect(requests[3].text).not.toContain("NEW_RATE");
    expect(requests[3].text).toContain("1. src/tax.js: computeTax");
    expect(JSON.stringify(requests[0].body.tools)).not.toContain("firstread__hook");
    const events = readLog(agent).filter(({ type }) => ["start", "read", "command"].includes(type));
    expect(events.map(({ type, subagent, exitCode }) => [type, subagent !== undefined, exitCode])).toEqual([
      ["start", false, undefined],
      ["read", false, undefined],
      ["command", false, 3],
      ["start", true, undefined],
      ["read", true, undefined],
    ]);
  },
);

it.each([
  ...chosenClients(["claude"]).map((client) => [client, ["claude --global", "claude"]]),
  ...chosenClients(["copilot"]).map((client) => [client, ["claude vscode copilot"]]),
])("%s hears of each event once after %j", async (client, installs) => {
  const agent = await start(client, {}, ...installs);
  await agent.run(TASK, [{ read: "src/tax.js" }]);
  const events = readLog(agent).filter(({ type }) => type !== "plan" && type !== "remark");
  expect(events).toMatchObject(["start", "prompt", "read", "stop"].map((type) => ({ type, client })));
});

it.each(chosenClients(["gemini"]))(
  "%s gets no garbled code, and its own rules are not taken for code",
  async (client) => {
    const age = (limit) => `export const isYoung = (age) => age < ${limit};\n`;
    const agent = await start(client, { "src/GEMINI.md": "Be brief.\n", "age.js": age(18) }, client);
    const { requests } = await agent.run("hello", [
      { read: "src/tax.js" },
      { read: "age.js" },
      agent.change(age(250), "age.js"),
      { shell: "true" },
    ]);
    expect(requests[2].text).toContain("--- Newly Discovered Project Context ---");
    expect(requests[2].text).not.toContain("[firstread]");
    expect(requests[3].text).toMatch(/age\.js has changed.*read again: line 1\./);
    expect(requests[3].text).not.toContain("&lt;");
  },
);

// OpenCode ends a run without a terminal as soon as the session is idle.
it.each(chosenClients(["claude", "codex", "gemini", "pi", "copilot"]))(
  "%s is sent back once by a hook that always asks for it",
  async (client) => {
    const agent = await start(client, {}, client);
    const agents = new URL("../../../packages/agents/dist/index.js", import.meta.url);
    const stubborn = `#!/usr/bin/env node
if (process.argv[2] === "hook") import(${JSON.stringify(agents)}).then(({ formatHookReply }) =>
  process.stdout.write(formatHookReply(process.argv[3], require("fs").readFileSync(0, "utf8"), { sendBack: "reasonmarker" })));
`;
    writeFiles(agent.env.PATH.split(":")[0], { firstread: stubborn });
    const { requests } = await agent.run("hello");
    expect(requests.map(({ text }) => text.includes("reasonmarker"))).toEqual([false, true]);
  },
);

it.each(chosenClients())(
  "%s is told the right spelling after a search that found nothing",
  async (client) => {
    const agent = await start(client, { "lib/banner.js": "export function drawBanner() {}\n" }, client);
    await agent.firstread("index");
    const { requests } = await agent.run("hello", [{ shell: "git grep draw_banner" }]);
    expect(requests[0].text).not.toContain("drawBanner");
    expect(requests[1].text).toContain("the nearest name is drawBanner, at lib/banner.js:1");
  },
);
