import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { startAgent } from "../agent.js";
import { ALL_CLIENTS, chosenClients } from "../install.mjs";

const FILES = {
  "src/tax.js":
    "export function computeTax(amount) {\n  const rate = OLD_RATE;\n  return amount * rate;\n}\n",
  "src/fee.js":
    "export function computeFee() {\n  return OLD_FEE;\n}\n\nexport function waive() {\n  return NO_FEE;\n}\n",
};

async function start(client, policy) {
  const repo = makeRepo(FILES);
  const agent = await startAgent(client, repo);
  onTestFinished(agent.close);
  await agent.firstread("install", client, "--yes");
  if (policy) agent.env.FIRSTREAD_FRESH = policy;
  const change = (path) => () =>
    writeFiles(repo, { [path]: readFileSync(join(repo, path), "utf8").replace("OLD_", "NEW_") });
  const { requests } = await agent.run("hello", [
    { read: "src/tax.js" },
    { shell: "cat src/fee.js" },
    change("src/tax.js"),
    change("src/fee.js"),
    { shell: "echo one" },
    { edit: "src/fee.js", from: "  return NO_FEE;", to: "  return 0;" },
    { shell: "echo two" },
  ]);
  return requests.map(({ text }) => text);
}

describe.each(chosenClients(ALL_CLIENTS))("%s, when files that it has read change from outside", (client) => {
  it("is told the current code, once, and keeps what it was sent", async () => {
    const requests = await start(client);
    expect(requests[2]).toContain("OLD_RATE");
    expect(requests[2]).not.toContain("[firstread]");
    for (const request of requests.slice(3)) {
      expect(request).toContain("OLD_RATE");
      expect(request).toContain("2\t  const rate = NEW_RATE;");
      expect(request).toContain("2\t  return NEW_FEE;");
      expect(request.match(/src\/tax\.js has changed/g)).toHaveLength(1);
    }
    // Hooks keep quiet about the agent's own edit, and the bridges do not.
    const isToldOfOwnEdit = requests
      .at(-1)
      .includes("Your edit supersedes what you saw earlier of src/fee.js");
    expect(isToldOfOwnEdit).toBe(client === "pi" || client === "opencode");
  });

  it.runIf(client === "pi" || client === "opencode")(
    "is sent none of the old code under strict",
    async () => {
      const requests = await start(client, "strict");
      expect(requests[2]).toContain("OLD_RATE");
      for (const request of requests.slice(3)) {
        expect(request).not.toMatch(/OLD_RATE|OLD_FEE/);
        expect(request.match(/NEW_RATE|NEW_FEE/g)).toEqual(["NEW_FEE", "NEW_RATE"]);
      }
    },
  );
});
