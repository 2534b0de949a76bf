import { chmodSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { BINARY, firstread, json, refusal } from "./support.js";

const FILES = {
  "AGENTS.md": "- Never use `eval`.\n- Take the time from the clock.\n",
  "src/tax.py": "def add_tax(net):\n    return net\n",
  "src/my cart.py": "from tax import add_tax\n\nadd_tax(1)\n",
};
const CHECKS = `version: 1
checks:
  - id: clock
    rule: { file: AGENTS.md, quote: Take the time from the clock }
    forbid: { language: python, pattern: time.time() }
    message: Use clock.now().
    examples: { breach: ["a = time.time()"], fine: ["a = clock.now()"] }
`;

it("exits 1 for a certain finding, and for a likely one only with --strict", () => {
  const repo = makeRepo(FILES);
  expect(firstread(repo, ["check"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Nothing has changed"),
  });
  writeFiles(repo, { "src/tax.py": `${FILES["src/tax.py"]}\ndef drop_tax(net):\n    return net\n` });
  expect(json(repo, ["check"]).findings).toMatchObject([{ kind: "unused", certainty: "likely", line: 4 }]);
  expect(firstread(repo, ["check", "--strict"]).status).toBe(1);

  writeFiles(repo, { "src/tax.py": "" });
  const { status, stdout } = firstread(repo, ["check", "--format", "sarif"]);
  expect(status).toBe(1);
  const place = { artifactLocation: { uri: "src/my%20cart.py" }, region: { startLine: 3 } };
  expect(JSON.parse(stdout)).toMatchObject({
    version: "2.1.0",
    runs: [{ results: [{ ruleId: "reference", level: "error", locations: [{ physicalLocation: place }] }] }],
  });
});

it("tells of two bans that one line breaks, of a repeated ban once, and that nothing is staged", () => {
  const rules = "- Never use `eval`.\n- Never use `exec`.\n";
  const repo = makeRepo({ ...FILES, "AGENTS.md": rules, "CLAUDE.md": "- Do not call `eval()`.\n" });
  writeFiles(repo, { "src/my cart.py": `${FILES["src/my cart.py"]}eval("1"), exec("2")\n` });
  const { findings } = JSON.parse(firstread(repo, ["check", "--format", "json"]).stdout);
  expect(findings.map(({ message }) => /`(\w+)/.exec(message)[1]).sort()).toEqual(["eval", "exec"]);
  expect(firstread(repo, ["check", "--staged"]).stdout).toMatch(/^Nothing is staged[^\n]*\n$/);
});

it("refuses a base that is not there, and a folder without git", () => {
  expect(refusal(makeRepo(FILES), ["check", "--base", "nope"])).toContain("nope");
  expect(refusal(makeFolder(FILES), ["check"])).toContain("git init");
});

it("runs a check file in `check` and `rules --check`, and verifies it", () => {
  const repo = makeRepo({ ...FILES, "firstread.checks.yml": CHECKS });
  writeFiles(repo, { "src/now.py": "import time\nprint(time.time())\n" });
  expect(firstread(repo, ["check"]).stdout).toMatch(/src\/now.py:2[\s\S]*Use\s+clock.now\(\)/);
  expect(firstread(repo, ["rules", "--check"]).status).toBe(1);
  expect(json(repo, ["checks", "verify"]).checks).toMatchObject([{ state: "ok", hits: { total: 1 } }]);

  const grown = CHECKS + firstread(repo, ["checks", "draft"]).stdout;
  writeFiles(repo, { "firstread.checks.yml": grown.replace("a = time.time()", "a = 1") });
  expect(json(repo, ["checks", "list"]).checks).toMatchObject([
    { state: "failed" },
    { id: "no-eval", state: "ok" },
  ]);
  expect(firstread(repo, ["checks", "verify"]).status).toBe(1);
});

it("stops a commit from a pre-commit hook, also one made with -a", () => {
  const repo = makeRepo(FILES);
  writeFiles(repo, {
    ".git/hooks/pre-commit": `#!/bin/sh\nexec "${process.execPath}" "${BINARY}" check --staged\n`,
  });
  chmodSync(join(repo, ".git/hooks/pre-commit"), 0o755);
  writeFiles(repo, { "src/tax.py": "def add_tax(net):\n    return eval(net)\n", "notes.txt": "a\n" });
  expect(() => git(repo, "commit", "-a", "-m", "Evaluate")).toThrow(/Never use `eval`/);
  git(repo, "add", "notes.txt");
  expect(git(repo, "commit", "-m", "Note")).toContain("1 file changed");
});
