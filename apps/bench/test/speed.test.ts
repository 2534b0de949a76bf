import { chmodSync, readdirSync, renameSync } from "node:fs";
import { delimiter, join } from "node:path";
import { git, makeFolder, makeRepo } from "@firstread/testing";
import { expect, it, vi } from "vitest";
import { bench, json, makeShop, PLACE } from "./support.js";

const CALL = ["speed", "suite.jsonl", "--subject", "acme/shop", "--runs", "1", "--slow-runs", "1", ...PLACE];

/** Puts a stand-in for ripgrep first on PATH, since the tests may not need the real one. */
function stubRipgrep(script = "exit 1") {
  const folder = makeFolder({ rg: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, "rg"), 0o755);
  vi.stubEnv("PATH", folder + delimiter + process.env.PATH);
}

it("times each case between scans, soaks a server and scores cold answers", () => {
  stubRipgrep();
  const { folder, repo } = makeShop();
  const timed = [
    "server",
    "server-edit",
    "prompt-resident",
    "prompt-edit",
    "tool",
    "worktree",
    "switch",
    "first",
  ];
  const more = ["--case", `${timed},soak,hits`, "--queries", "12", "--sample", "2"];
  const { cases, subject, sizes, soak, coldHits } = json(folder, ...CALL, ...more);

  expect(cases.map(({ name }) => name)).toEqual(timed);
  expect(cases[0].ratio).toBe(cases[0].times[0] / cases[0].scans[0]);
  expect(cases.map(({ scans }) => scans.length)).toEqual([1, 1, 1, 1, 1, 3, 3, 3]);
  const blobSizes = git(repo, "ls-tree", "-r", "--long", subject.commit).match(/\d+(?=\t)/g) ?? [];
  expect(sizes).toMatchObject({
    files: 4,
    textBytes: blobSizes.reduce((sum, size) => sum + Number(size), 0),
  });
  expect(soak).toMatchObject({ queries: 12, edits: 2 });
  expect(Object.fromEntries(coldHits.map(({ id, complete }) => [id, complete]))).toEqual({
    stock: false,
    tax: true,
  });
  expect(readdirSync(join(folder, "work")).sort()).toEqual(["scratch", "snapshots"]);
  expect(git(repo, "worktree", "list").split("\n")).toHaveLength(1);
});

it("enlarges the tree with other repositories' files, each content once", () => {
  stubRipgrep();
  const { folder, rows, writeSuite } = makeShop();
  const other = makeRepo({ "a.py": "a = 1\n", "b.py": "a = 1\n", "c.py": "c = 1\n" });
  renameSync(other, join(folder, "repos", "acme__other"));
  writeSuite("suite.jsonl", [...rows, { ...rows[0], id: "other", repo: "acme/other" }]);
  const { stdout } = bench(folder, ...CALL, "--case", "plan", "--scale", "2");
  expect(stdout).toContain("Indexed: 6 files");
  expect(stdout).toMatch(/\| plan, with no resident +\| +1 \|/);
});

it("fails when a program does, and refuses what it cannot measure", () => {
  stubRipgrep("echo broken >&2; exit 2");
  const { folder } = makeShop();
  const outcome = (...args) => {
    const { status, stderr } = bench(folder, ...CALL, ...args);
    return `${status} ${stderr.trim().split("\n").at(-1)}`;
  };
  expect(outcome("--case", "plan")).toMatch(/^1 .*rg -c -i failed: broken/);
  expect(outcome("--subject", "acme/none")).toMatch(/^2 .*No task is from "acme\/none"/);
  expect(outcome("--commit", "nowhere")).toMatch(/^2 .*has no commit nowhere/);
  expect(outcome("--repoctx", "./absent")).toMatch(/^2 .*There is no \.\/absent/);
});
