import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { COMMANDS } from "../src/command-table.js";
import { suggest } from "../src/completions/suggest.js";
import { firstread, refusal } from "./support.js";

function wordsFor(line) {
  const found = suggest(line.split(" "));
  return typeof found === "string" ? found : found.map(([word]) => word);
}

it.each([
  ["pl", ["plan"]],
  ["mem", ["memory"]],
  ["memory re", ["reject", "remove"]],
  ["help graph i", ["import"]],
  ["--repo plan pa", ["pack"]],
  ["get-pack --bu", ["--budget"]],
  ["pack --budget ", ["brief", "standard", "deep"]],
  ["rules --budget ", []],
  ["plan --format j", ["json"]],
  ["plan --format=j", ["--format=json"]],
  ["plan --format = j", ["json"]],
  ["plan --format =", ["text", "markdown", "json"]],
  ["plan --nonsense=", []],
  ["plan ", []],
  ["plan --diff --path ", "files"],
  ["plan --repo=", "folders"],
  ["tests a.ts ", "files"],
  ["install claude c", ["codex", "cursor", "claude-desktop", "copilot", "cline"]],
  ["hook cl", ["claude", "cline"]],
  ["completions zsh ", []],
  ["mcp-proxy -- server --f", "files"],
  ["nonsense ", []],
])("completes `firstread %s`", (line, expected) => {
  expect(wordsFor(line)).toEqual(expected);
});

it("offers every command, and each of its options", () => {
  for (const { name, options } of COMMANDS) {
    expect(wordsFor(name)).toContain(name.split(" ").at(-1));
    const flags = Object.keys(options).map((option) => `--${option}`);
    expect(wordsFor(`${name} --`)).toEqual(expect.arrayContaining([...flags, "--repo"]));
  }
});

it("answers a script in the format that saved copies expect, and runs nothing", () => {
  const reply = (...words) => firstread(makeFolder(), ["__complete", ...words]);
  expect(reply("plan", "--help")).toEqual({ status: 0, stdout: "--help\tShow help\n", stderr: "" });
  expect(reply("clean", "--all", "--repo", "").stdout).toBe(":folders\n");
});

it("names the shells when asked for another", () => {
  expect(refusal(makeFolder(), ["completions", "constructor"])).toContain("bash, zsh, fish, powershell");
});
