import { readFileSync } from "node:fs";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../src/command-table.js";
import { firstread, refusal } from "./support.js";

const cwd = makeFolder();
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

describe("help", () => {
  it("lists every command, with or without being asked", () => {
    const help = firstread(cwd, ["--help"]);
    expect(help).toMatchObject({ status: 0, stderr: "" });
    for (const { name } of COMMANDS) expect(help.stdout).toContain(`\n  ${name} `);
    expect(firstread(cwd, [])).toEqual(help);
  });

  it("gives a command's own options", () => {
    const help = firstread(cwd, ["plan", "-h"]);
    expect(help.stdout).toContain("Usage: firstread plan TASK");
    expect(help.stdout).toMatch(/--mode <MODE> .*bug_fix/s);
    expect(firstread(cwd, ["help", "prepare-task"])).toEqual(help);
  });

  it.each(["--version", "version"])("prints the version for %s", (word) => {
    expect(firstread(cwd, [word]).stdout).toBe(`${JSON.parse(read("../package.json")).version}\n`);
  });
});

describe("a wrong call", () => {
  it.each([
    [["serach", "tax"], "Did you mean `firstread search`?"],
    [["frobnicate"], 'use `firstread plan "TASK"`'],
    [["plan"], "`plan` needs a TASK"],
    [["plan", "x", "--limt", "3"], "Did you mean --limit?"],
    [["plan", "x", "--json"], "Did you mean --format json?"],
    [["plan", "x", "--limit", "0"], "whole number"],
    [["plan", "x", "--format", "yaml"], "text, markdown, json"],
    [["related"], "PATH or SYMBOL"],
    [["clean", "--all", "--repo", "."], "either"],
  ])("%j gets one line and exit 2", (args, message) => {
    expect(refusal(cwd, args)).toContain(message);
  });

  it("cannot drive the terminal through the message", () => {
    expect(refusal(cwd, ["files", "\x1b[2Ja\nb"])).toContain("\\u001b[2Ja\\nb");
  });
});
