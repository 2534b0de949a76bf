// The lines that Windows would run, in a real PowerShell on this system.
import { spawnSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { installedLines, makePlace } from "../../../packages/agents/test/install-support.js";
import { findPowerShell } from "../../install-powershell.mjs";

const powerShell = findPowerShell();

describe.runIf(powerShell)("PowerShell", () => {
  const home = makeFolder();
  const awkward = "Program Files (x86)/O'Neil’s $HOME `x` é";
  const folder = makeFolder({
    [`${awkward}/firstread.js`]:
      'console.log(...process.argv.slice(2, 4), require("fs").readFileSync(0, "utf8"));',
    "bin/firstread": '#!/bin/sh\necho "$1 $2 $(cat)"\n',
  });
  const launcher = ["node.exe", "firstread.js"].map((name) => join(folder, awkward, name));
  symlinkSync(process.execPath, launcher[0]);
  chmodSync(join(folder, "bin/firstread"), 0o755);

  function run(line, path = "") {
    const env = { ...powerShell.env, HOME: home, PATH: `${path}/usr/bin:/bin` };
    const args = ["-NoProfile", "-NonInteractive", "-Command", line];
    const { status, stdout, stderr } = spawnSync(powerShell.program, args, {
      env,
      input: "payload",
      encoding: "utf8",
    });
    expect({ status, stderr }, line).toEqual({ status: 0, stderr: "" });
    return stdout;
  }

  it.each([
    ["gemini", "command"],
    ["codex", "commandWindows"],
    ["cursor", "command"],
    ["copilot", "powershell"],
    ["cline", "script"],
  ])("starts %s's hook from an awkward path", (client, key) => {
    const [line] = installedLines(makePlace({}, { platform: "win32", launcher }), client, [key]);
    expect(run(line)).toBe(`hook ${client} payload\n`);
  });

  it.each([
    ["claude", "command"],
    ["codex", "commandWindows"],
  ])("runs the line for %s that was committed on Linux, with Firstread or without", (client, key) => {
    const lines = installedLines(makePlace(), client, [key]);
    expect(run(lines[0], `${folder}/bin:`)).toBe(`hook ${client} payload\n`);
    expect(JSON.parse(run(lines[0])).systemMessage).toContain("npm install --global");
    expect(run(lines.at(-1))).toBe("");
  });
});
