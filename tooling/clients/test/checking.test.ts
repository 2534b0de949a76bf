// The whole loop of checking a change, in the real clients.
import { makeRepo } from "@firstread/testing";
import { expect, it, onTestFinished } from "vitest";
import { startAgent } from "../agent.js";
import { chosenClients } from "../install.mjs";

const FILES = {
  "AGENTS.md": "- Never use `eval`.\n",
  "src/tax.js": "export function addTax(net) {\n  return net;\n}\n",
  "src/cart.js": 'import * as tax from "./tax.js";\nexport const total = tax.addTax(1);\n',
};
const AT_EDIT = "Firstread checked this edit";
const AT_STOP = "Firstread checked your changes";

it.each(chosenClients(["claude", "codex", "gemini", "pi", "copilot"]))(
  "in %s, a model that breaks a rule and leaves a caller is told, mends both and stops",
  async (client) => {
    const agent = await startAgent(client, makeRepo(FILES));
    onTestFinished(agent.close);
    await agent.firstread("install", client);
    await agent.firstread("index");
    const { requests } = await agent.run("go ahead", [
      { read: "src/tax.js" },
      {
        edit: "src/tax.js",
        from: "export function addTax(net) {",
        to: "export function withTax(net, rate = eval(net)) {",
      },
      { answer: { text: "Done." } },
      { read: "src/cart.js" },
      {
        edit: "src/cart.js",
        from: "export const total = tax.addTax(1);",
        to: "export const total = tax.withTax(1);",
      },
      {
        edit: "src/tax.js",
        from: "export function withTax(net, rate = eval(net)) {",
        to: "export function withTax(net) {",
      },
    ]);
    const firstWith = (words) => requests.findIndex(({ text }) => text.includes(words));
    expect([firstWith(AT_EDIT), firstWith(AT_STOP), requests.length]).toEqual([2, 3, 7]);
    for (const [at, heading] of [
      [2, AT_EDIT],
      [3, AT_STOP],
    ]) {
      const told = requests[at].text.slice(requests[at].text.lastIndexOf(heading));
      expect(told).toMatch(/src\/cart.js:2: Uses the function `addTax`[\s\S]*src\/tax.js:1: Breaks the rule/);
    }
    expect(JSON.parse(await agent.firstread("check", "--format", "json")).findings).toEqual([]);
    expect(JSON.parse(await agent.firstread("report", "--format", "json")).counts.ignored).toBe(0);
  },
);
