import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { scanFiles } from "../scan/scan-files.js";
import { listChanges } from "./changes.js";
import { readGitConfig } from "./config.js";
import { locateGit } from "./locate.js";
import { openGit } from "./open.js";

/** Ours first, since git's own answer may refresh the index. */
async function expectChanged(repo, paths) {
  const changes = await listChanges(await openGit(locateGit(repo)), repo, await scanFiles(repo));
  expect(changes.map(({ path }) => path)).toEqual(paths);
  expect(git(repo, "diff", "HEAD", "--name-only")).toBe(paths.join("\n"));
}

it.each(["assume-unchanged", "skip-worktree"])("overlooks a file marked --%s, as git does", async (flag) => {
  const repo = makeRepo({ "edited.py": "a", "gone.py": "b", "other.py": "c", "staged.py": "d" });
  writeFiles(repo, { "staged.py": "staged" });
  git(repo, "add", "staged.py");
  git(repo, "update-index", `--${flag}`, "edited.py", "gone.py", "staged.py");
  const before = await scanFiles(repo);
  writeFiles(repo, { "edited.py": "A", "gone.py": null, "other.py": "C!" });
  await expectChanged(repo, ["other.py", "staged.py"]);
  expect((await scanFiles(repo)).files[0].hash).not.toBe(before.files[0].hash);
  writeFiles(repo, { "edited.py": "longer" });
  git(repo, "update-index", `--no-${flag}`, "edited.py");
  await expectChanged(repo, ["edited.py", "other.py", "staged.py"]);
});

it("compares a file after undoing ident", async () => {
  const repo = makeRepo({ ".gitattributes": "*.c ident eol=crlf\n", "a.c": "/* $Id$ */\r\nint a;\r\n" });
  writeFiles(repo, { "a.c": null });
  git(repo, "checkout", "a.c");
  const text = readFileSync(join(repo, "a.c"), "utf8");
  expect(text).toMatch(/\$Id: \w{40} \$.*\r\n/);
  utimesSync(join(repo, "a.c"), 5, 5);
  await expectChanged(repo, []);
  writeFiles(repo, { "a.c": text.replace("int a", "int b") });
  await expectChanged(repo, ["a.c"]);
});

it("compares a file with its Git LFS pointer, and runs no filter", async () => {
  const oid = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824";
  const repo = makeRepo({
    "a.py": `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 5\n`,
  });
  git(repo, "config", "filter.lfs.clean", "false");
  writeFiles(repo, { "a.py": "hello" });
  expect(await listChanges(await openGit(locateGit(repo)), repo, await scanFiles(repo))).toEqual([]);
});

it.each([
  ["https://example.com/work/**", true],
  ["https://example.com/*/app.git", true],
  ["git@example.com:*/**", true],
  ["https://example.com/*", false],
  ["https://example.com/work/", false],
])("includes a config for the remote %s: %s", (glob, holds) => {
  const repo = makeRepo();
  git(
    repo,
    "config",
    `includeIf.hasconfig:remote.*.url:${glob}.path`,
    join(makeFolder({ c: "[core]\nexcludesFile = x\n" }), "c"),
  );
  git(repo, "remote", "add", "origin", "git@example.com:me/app.git");
  git(repo, "remote", "add", "upstream", "https://example.com/work/app.git");
  expect(git(repo, "config", "--list").includes("core.excludesfile=x")).toBe(holds);
  expect(readGitConfig(locateGit(repo)).has("core.excludesfile")).toBe(holds);
});
