import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { commit, git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { currentWork, takeBaseline, workSince } from "../tasks.js";

const listed = ({ changes }) => changes.map(({ path, status }) => `${status} ${path}`);

async function startTask(root) {
  const options = { folder: makeFolder(), cacheFolder: makeFolder() };
  await takeBaseline(root, options);
  return { options, work: () => workSince(root, options) };
}

describe("the work since a baseline", () => {
  it("takes in staged, unstaged, untracked and committed changes, and no earlier dirt", async () => {
    const root = makeRepo({
      "a.ts": "a\n",
      "b.ts": "b\n",
      "c.ts": "c\n",
      "dirty.ts": "d\n",
      "both.ts": "1\n",
      "gone.ts": "g\n",
    });
    writeFiles(root, { "dirty.ts": "dirt\n", "old.ts": "old\n", "both.ts": "1\ndirt\n" });
    const { work } = await startTask(root);
    commit(root, "All of it", { "a.ts": "a2\n" });
    writeFiles(root, { "b.ts": "b2\n" });
    git(root, "add", "b.ts");
    writeFiles(root, { "c.ts": "c2\n", "new.ts": "n\n", "both.ts": "1\ndirt\nnew\n", "gone.ts": null });

    const done = await work();
    expect(listed(done)).toEqual([
      "modified a.ts",
      "modified b.ts",
      "modified both.ts",
      "modified c.ts",
      "deleted gone.ts",
      "added new.ts",
    ]);
    expect(done.changes[0]).toMatchObject({ before: "a\n", after: "a2\n" });
    expect(done.changes[2].before).toBe("1\ndirt\n");
    expect(done.earlierPaths).toEqual(["both.ts", "dirty.ts", "old.ts"]);
    expect(done.commitMessages).toEqual(["All of it"]);
  });

  it("sees files that the index leaves out, without the text of a sensitive one", async () => {
    const root = makeRepo({ "vendor/a.go": "a\n", "vendor/b.go": "b\n", ".env": "A=1\n", "main.go": "m\n" });
    const { work } = await startTask(root);
    writeFiles(root, { "vendor/a.go": "aa\n", ".env": "A=22\n", "main.go": "m\r\n" });
    utimesSync(join(root, "vendor/b.go"), 1, 1);
    expect((await work()).changes).toEqual([
      { path: ".env", status: "modified" },
      { path: "vendor/a.go", status: "modified", before: "a\n", after: "aa\n" },
    ]);
  });

  it("sees one change among very many left-out files", async () => {
    const root = makeRepo(
      Object.fromEntries(Array.from({ length: 310 }, (_, at) => [`api/${at}.pb.go`, "a\n"])),
    );
    const { work } = await startTask(root);
    writeFiles(root, { "api/7.pb.go": "b\n" });
    expect(listed(await work())).toEqual(["modified api/7.pb.go"]);
  });

  it("works without git, and saves no secret", async () => {
    const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const root = makeFolder({ "a.ts": `const key = "${token}";\n` });
    const { work, options } = await startTask(root);
    writeFiles(root, { "a.ts": "b\n" });
    expect((await work()).changes).toMatchObject([{ before: 'const key = "[REDACTED]";\n', after: "b\n" }]);
    for (const name of readdirSync(options.folder))
      expect(readFileSync(join(options.folder, name), "latin1")).not.toContain(token);
  });

  it("gives nothing for a baseline that is missing or older than the prompt", async () => {
    const root = makeRepo({ "a.ts": "a\n" });
    const { options } = await startTask(root);
    expect(await workSince(root, { ...options, notBefore: Date.now() + 1 })).toBeUndefined();
    expect(await workSince(root, { folder: makeFolder() })).toBeUndefined();
  });
});

describe("the current diff", () => {
  it("is against HEAD, or against where HEAD left a base", async () => {
    const root = makeRepo({ "a.ts": "a\n", "vendor/v.go": "v\n", "vendor/w.go": "w\n" });
    git(root, "branch", "feature");
    commit(root, "Theirs", { "theirs.ts": "t\n" });
    git(root, "checkout", "--quiet", "feature");
    commit(root, "Ours", { "a.ts": "a2\n" });
    writeFiles(root, { "new.ts": "n\n", "vendor/v.go": "v2\n", "vendor/w.go": "w\r\n" });
    expect(listed(await currentWork(root))).toEqual(["added new.ts", "modified vendor/v.go"]);
    expect(listed(await currentWork(root, { base: "main" }))).toEqual([
      "modified a.ts",
      "added new.ts",
      "modified vendor/v.go",
    ]);
  });

  it.each([
    ["main", "cherry-pick", "theirs"],
    ["theirs", "rebase", "--merge", "main"],
    ["theirs", "rebase", "--apply", "main"],
    ["main", "revert", "main~"],
  ])("on %s, leaves out what a stopped %s %s brings in", async (branch, ...command) => {
    const brought = { "a.ts": "theirs\n", "other.ts": "theirs\n" };
    const root = makeRepo(command[0] === "revert" ? brought : { "a.ts": "a\n" });
    git(root, "checkout", "--quiet", "-b", "theirs");
    commit(root, "Theirs", { ...brought, ...(command[0] === "revert" && { "b.ts": "b\n" }) });
    git(root, "checkout", "--quiet", "main");
    commit(root, "First", { "a.ts": "first\n", ...(command[0] === "revert" && { "other.ts": null }) });
    commit(root, "Ours", { "a.ts": "ours\n" });
    git(root, "checkout", "--quiet", branch);
    expect(() => git(root, ...command)).toThrow();
    writeFiles(root, { "a.ts": "ours\ntheirs\nnew\n" });
    expect((await currentWork(root)).changes).toEqual([
      { path: "a.ts", status: "modified", before: "ours\ntheirs\n", after: "ours\ntheirs\nnew\n" },
    ]);
  });

  it("takes no notice of the REBASE_HEAD of a rebase that has ended", async () => {
    const root = makeRepo({ "a.ts": "old\n" });
    git(root, "update-ref", "REBASE_HEAD", "HEAD");
    commit(root, "Later", { "a.ts": "new\n" });
    writeFiles(root, { "a.ts": "old\n" });
    expect(listed(await currentWork(root))).toEqual(["modified a.ts"]);
  });

  it("refuses an unknown base, and a folder without git", async () => {
    await expect(currentWork(makeRepo(), { base: "nope" })).rejects.toMatchObject({ code: "bad_base" });
    await expect(currentWork(makeFolder())).rejects.toMatchObject({ code: "not_a_repository" });
  });
});
