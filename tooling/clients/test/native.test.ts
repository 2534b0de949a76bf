import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { buildNative } from "../../release/src/native/build.js";
import { startAgent } from "../agent.js";
import { readLog } from "../event-log.js";
import { chosenClients, clientCommand } from "../install.mjs";
import { runIn } from "../sandbox.js";

const TAX = "export function computeTax(amount) {\n  return amount * OLD_RATE;\n}\n";
const { marketplace, extension } = buildNative(
  fileURLToPath(new URL("../../../apps/cli", import.meta.url)),
  makeFolder(),
);
const INSTALLS = {
  claude: [
    ["plugin", "marketplace", "add", marketplace],
    ["plugin", "install", "firstread@firstread"],
  ],
  gemini: [["extensions", "install", extension, "--consent"]],
};

describe.each(chosenClients(["claude", "gemini"]))("the native package in %s", (client) => {
  it.each([
    ["beside a teammate's set-up, with no command", ["--yes"], false],
    ["beside `install`", ["--yes"], true],
    ...(client === "claude" ? [["beside `install --global`", ["--global"], true]] : []),
  ])("says everything once %s", async (_, scope, hasCommand) => {
    const repo = makeRepo({ "src/tax.js": TAX });
    const agent = await startAgent(client, repo);
    onTestFinished(agent.close);
    if (client === "gemini")
      writeFiles(agent.home, {
        ".gemini/trustedFolders.json": JSON.stringify({
          [repo]: "TRUST_FOLDER",
          [extension]: "TRUST_FOLDER",
        }),
      });
    for (const args of INSTALLS[client]) await runIn(repo, agent.env, [...clientCommand(client), ...args]);
    await agent.firstread("install", client, ...scope);
    if (!hasCommand) rmSync(join(agent.env.PATH.split(":")[0], "firstread"));
    const { requests } = await agent.run("computeTax rounds the wrong way", [
      { read: "src/tax.js" },
      () => writeFiles(repo, { "src/tax.js": TAX.replace("OLD_", "NEW_") }),
      { shell: "true" },
    ]);
    expect(requests.at(-1).text.match(/src\/tax\.js has changed/g)).toHaveLength(1);
    // Gemini takes the project's server over the extension's, even one that cannot start.
    const offers = JSON.stringify(requests[0].body.tools).match(/"name":"\w+prepare_task"/g) ?? [];
    expect(offers).toHaveLength(client === "gemini" && !hasCommand ? 0 : 1);
    const types = readLog(agent).map(({ type }) => type);
    expect(types.filter((type) => type !== "command" && type !== "tool")).toEqual([
      "start",
      "prompt",
      "remark",
      "plan",
      "read",
      "remark",
      "stop",
    ]);
  });
});
