import { spawnSync } from "node:child_process";
import { chmodSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { installedLines, makePlace } from "../../test/install-support.js";
import { CLIENT_NAMES, inspectClients, planInstall } from "../install.js";
import { placesOnPath } from "./find-on-path.js";
import { hookAuthor, hookLines } from "./launcher.js";

const LAUNCHERS = {
  linux: ["/opt/a b/node", "/it's/firstread.js"],
  darwin: ["/Users/me/Library/Application Support/node", "/Users/me/é/firstread.js"],
  win32: ["C:\\Program Files\\nodejs\\node.exe", "C:\\Users\\O'Neil\\firstread.js"],
};

describe.each(Object.keys(LAUNCHERS))("on %s", (platform) => {
  it("knows each of its own lines again, and no changed one", () => {
    for (const launcher of [["firstread"], LAUNCHERS[platform]]) {
      for (const line of Object.values(
        hookLines([...launcher, "hook", "kiro", "--quiet"], platform, '{"a":"b; c"}'),
      )) {
        expect(hookAuthor(line, "kiro"), line).toBe("install");
        expect(hookAuthor(`${line} && make`, "kiro"), line).toBe("user");
      }
    }
  });

  it.each([false, true])(
    "moves every client between launchers, and gives back CRLF files (global: %s)",
    (global) => {
      const json = '\uFEFF{\r\n\t// Mine\r\n\t"a": 1\r\n}\r\n';
      const place = makePlace(
        { ".claude/settings.json": json, ".zed/settings.json": json, "AGENTS.md": "Rules\r\n" },
        { platform, global },
      );
      const before = place.snapshot();
      for (const launcher of [LAUNCHERS[platform], ["firstread"]]) {
        expect(place.install(CLIENT_NAMES, { launcher }).manual).toEqual([]);
        const states = inspectClients({ ...place.setup, launcher }).flatMap(({ parts }) => parts);
        expect(states.filter(({ state }) => state !== "current")).toEqual([]);
      }
      expect(place.read(".claude/settings.json")).not.toMatch(/[^\r]\n/);
      place.uninstall(CLIENT_NAMES);
      expect(place.snapshot()).toEqual(before);
    },
  );
});

it("starts Node from a path with a space on Windows, as each client needs", () => {
  const place = makePlace({}, { platform: "win32", launcher: LAUNCHERS.win32 });
  place.install(["claude", "codex", "gemini"]);
  const line = "& 'C:/Program Files/nodejs/node.exe' 'C:/Users/O''Neil/firstread.js' hook";
  expect(place.json(".gemini/settings.json").hooks.AfterTool[0].hooks[0].command).toBe(
    `${line} gemini --send-back`,
  );
  expect(place.json(".codex/hooks.json").hooks.Stop[0].hooks[0].commandWindows).toBe(
    `${line} codex --send-back`,
  );
  expect(place.json(".claude/settings.json").hooks.Stop[0].hooks[0]).toMatchObject({
    command: LAUNCHERS.win32[0],
    args: [LAUNCHERS.win32[1], "hook", "claude", "--send-back"],
  });
});

it.each([
  ["darwin", "vscode", "Library/Application Support/Code/User/mcp.json"],
  ["win32", "vscode", "AppData/Roaming/Code/User/mcp.json"],
  ["darwin", "zed", ".config/zed/settings.json"],
  ["win32", "zed", "AppData/Roaming/Zed/settings.json"],
  ["darwin", "cline", "Documents/Cline/Hooks/TaskStart"],
  ["win32", "cline", "Documents/Cline/Hooks/TaskStart.ps1"],
])("on %s, gives %s the file %s", (platform, client, file) => {
  const { setup, folder } = makePlace({}, { platform, global: true });
  expect(
    planInstall([client], setup).changes.map(({ path }) => relative(folder, path).replaceAll(sep, "/")),
  ).toContain(file);
});

it.each([
  ["linux", { PATH: "/a b:.:/p/node_modules/.bin", Path: "/c" }, ["/a b/x"]],
  ["darwin", { PATH: "/opt/homebrew/bin/:" }, ["/opt/homebrew/bin/x"]],
  [
    "win32",
    { pAtH: '"C:\\A B";.;C:\\p\\node_modules\\.bin\\' },
    ["cmd", "exe", "bat"].map((end) => `C:\\A B\\x.${end}`),
  ],
])("reads PATH as %s does", (platform, env, places) =>
  expect(placesOnPath("x", { env, platform })).toEqual(places),
);

describe.skipIf(process.platform === "win32")("a committed set-up, run by sh", () => {
  const bin = makeFolder({ firstread: '#!/bin/sh\necho "$1 $2 $(cat)"\n' });
  chmodSync(join(bin, "firstread"), 0o755);
  const run = (line, PATH, input) =>
    spawnSync("/bin/sh", ["-c", line], { env: { PATH }, input, encoding: "utf8" });

  it.each([
    "claude",
    "codex",
    "gemini",
    "cursor",
    "copilot",
    "vscode",
    "kiro",
    "antigravity",
    "windsurf",
    "cline",
  ])("calls %s's hook, and for a teammate without it never fails", (client) => {
    const place = makePlace();
    const lines = installedLines(place, client, ["command", "bash"]);
    expect(lines.length).toBeGreaterThan(2);
    const printed = lines.map((line) => {
      expect(run(line, `${bin}:/usr/bin:/bin`, "payload").stdout).toBe(`hook ${client} payload\n`);
      const { status, stdout, stderr, error } = run(line, "/usr/bin:/bin", "x".repeat(200_000));
      expect({ status, stderr, error }).toEqual({ status: 0, stderr: "" });
      if (stdout !== "" && client !== "kiro") expect(JSON.parse(stdout)).toBeTypeOf("object");
      return stdout;
    });
    const hasChannel = !["antigravity", "windsurf", "cline"].includes(client);
    expect(printed.filter((text) => text.includes("npm install"))).toEqual(hasChannel ? [printed[0]] : []);
    if (client === "cline")
      expect(statSync(join(place.folder, ".clinerules/hooks/TaskStart")).mode & 0o100).toBe(0o100);
  });
});
