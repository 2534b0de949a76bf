import { describe, expect, it } from "vitest";
import { COMMANDS } from "./command-table.js";
import { readRequest } from "./read-request.js";

const helpFor = (topic, commands = COMMANDS) => readRequest(["help", ...topic.split(" ")], commands).text;

function run(args, commands = COMMANDS) {
  const { command, call } = readRequest(args, commands);
  return { name: command.name, operands: call.operands, call };
}

describe("finding the command", () => {
  it.each([
    [["plan", "Fix it"], ["Fix it"]],
    [
      ["prepare-task", "fix", "it"],
      ["fix", "it"],
    ],
    [["fix the login"], ["fix the login"]],
    [["URLField"], ["URLField"]],
    [["修复订单错误"], ["修复订单错误"]],
    [["-"], ["-"]],
    [["memory list"], ["memory list"]],
    [["--repo", "plan", "--path=--x", "plan", "x"], ["x"]],
    [["--repo", "files", "plan", "search"], ["search"]],
    [["--limit", "3", "--diff", "plan the release"], ["plan the release"]],
    [["plan", "--force is ignored"], ["--force is ignored"]],
    [["- help is wrong\n- so is -h"], ["- help is wrong\n- so is -h"]],
    [["plan", "--", "--help"], ["--help"]],
  ])("reads %j as a plan", (args, operands) => {
    expect(run(args)).toMatchObject({ name: "plan", operands });
  });

  it.each([["pln"], ["Plan"], ["fix"]])("never takes the word %s for a task", (word) => {
    expect(() => run([word, "the login"])).toThrow(`There is no command "${word}"`);
  });
});

describe("options", () => {
  it("keeps every value, in either spelling", () => {
    const { call } = run(["plan", "x", "--path", "a b", "--path=c d", "--path", "-e f", "--mode", "Bug-Fix"]);
    expect(call.values("path")).toEqual(["a b", "c d", "-e f"]);
    expect(call.value("mode")).toBe("bug_fix");
    expect(call.has("diff")).toBe(false);
  });

  it.each([
    [["plan", "x", "--limit"], "argument missing"],
    [["plan", "x", "--repo", "--diff"], "--repo needs a value"],
    [["plan", "x", "--repo", ""], "--repo needs a value"],
    [["plan", "x", "--diff=yes"], "Unknown option '--diff=yes'"],
    [["plan", "x", "--constructor"], "Unknown option '--constructor'"],
    [["files", "--diff"], "Unknown option '--diff'"],
    [["--typo", "plan", "x"], "Unknown option '--typo'"],
    [["memory", "--typo", "list"], "Unknown option '--typo'"],
    [["files", "src"], "takes no argument"],
  ])("refuses %j", (args, message) => {
    expect(() => run(args)).toThrow(message);
  });

  it.each(["-1", "1.5", "1e3", "ten"])("refuses the count %s", (count) => {
    expect(() => run(["plan", "x", "--limit", count]).call.count("limit")).toThrow("whole number");
  });
});

describe("subcommands", () => {
  const note = { summary: "Keep a note", options: {} };
  const commands = [
    ...COMMANDS,
    { ...note, name: "note add", operands: "TEXT" },
    { ...note, name: "note list" },
  ];

  it("takes two words for the name", () => {
    expect(run(["note", "--repo", "a", "add", "list"], commands)).toMatchObject({
      name: "note add",
      operands: ["list"],
    });
  });

  it("lists the group for its first word alone", () => {
    expect(readRequest(["note"], commands)).toEqual({ text: helpFor("note", commands) });
    expect(helpFor("note", commands)).toContain("note add TEXT");
    expect(helpFor("note", commands)).not.toContain("doctor");
  });

  it("refuses an unknown second word", () => {
    expect(() => run(["note", "ad"], commands)).toThrow('There is no command "note ad"');
  });
});

describe.each(COMMANDS)("the definition of $name", ({ name, options, examples = [] }) => {
  it("gives help that names each option and fits 100 columns", () => {
    const help = helpFor(name);
    for (const option of Object.keys(options)) expect(help).toContain(`--${option}`);
    expect(help.split("\n").filter((line) => line.length > 100)).toEqual([]);
  });

  it.each(examples)("has a valid example in %s", (example) => {
    const args = example.replace(/ [<>].*/, "").match(/"[^"]*"|\S+/g);
    expect(run(args).name).toBe(name);
  });
});
