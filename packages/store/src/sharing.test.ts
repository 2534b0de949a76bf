import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, renameSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { ask, askInProcess, fresh, modules, open, storedFiles } from "../test/support.js";
import { cacheLayout } from "./cache/layout.js";

const below = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const deadOwner = () => `${hostname()}\n${spawnSync(process.execPath, ["-v"]).pid}`;

function age(days, ...paths) {
  const then = new Date(Date.now() - days * 86_400_000);
  for (const path of paths) utimesSync(path, then, then);
}

describe("the lock", () => {
  it("makes eight processes share one cold build, also when they find it abandoned", async () => {
    const [root, cache] = [makeRepo(modules(30)), makeFolder()];
    writeFiles(cacheLayout(root, cache).folder, { lock: deadOwner() });
    const runs = await Promise.all(Array.from({ length: 8 }, () => askInProcess(root, cache)));
    const expected = await fresh(root);
    for (const { answer } of runs) expect(answer).toEqual(expected);
    expect(runs.map(({ parsed }) => parsed).sort()).toEqual([0, 0, 0, 0, 0, 0, 0, 30]);
  });

  it("lets processes index several repositories into one cache at once, and loses none", async () => {
    const [roots, cache] = [[2, 3, 4].map((count) => makeRepo(modules(count))), makeFolder()];
    await Promise.all(roots.map((root) => askInProcess(root, cache)));
    for (const root of roots)
      expect(await ask(root, cache)).toEqual({ answer: await fresh(root), parsed: 0 });
  });

  it("passes from a live writer that has been silent for seconds, as a suspended one is", async () => {
    const [root, cache] = [makeRepo(modules(3)), makeFolder()];
    const { folder } = cacheLayout(root, cache);
    writeFiles(folder, { lock: `${hostname()}\n${process.pid}` });
    // Held at this age, the lock would never be old enough for a minute's patience.
    const timer = setInterval(
      () => existsSync(join(folder, "lock")) && age(6 / 86_400, join(folder, "lock")),
      50,
    );
    onTestFinished(() => clearInterval(timer));
    expect(await ask(root, cache)).toEqual({ answer: await fresh(root), parsed: 3 });
    expect((await ask(root, cache)).parsed).toBe(0);
  });

  it("passes to those that wait when its writer is killed", async () => {
    const [root, cache] = [makeRepo(modules(3)), makeFolder()];
    const writer = askInProcess(root, cache, { stallMs: 1500 });
    await expect
      .poll(() => existsSync(join(cacheLayout(root, cache).folder, "lock")), { timeout: 60_000 })
      .toBe(true);
    const others = await Promise.all([1, 2, 3].map(() => ask(root, cache)));
    expect((await writer).signal).toBe("SIGKILL");
    const expected = await fresh(root);
    for (const { answer } of others) expect(answer).toEqual(expected);
    expect(others.map(({ parsed }) => parsed).sort()).toEqual([0, 0, 3]);
  });
});

describe("the cache folder", () => {
  it.runIf(process.platform !== "win32")("is its owner's alone, and holds no secret", async () => {
    const [root, state] = [makeRepo({ "db.py": 'password = "zebraquartz77"\n' }), makeFolder()];
    const store = open(root, join(state, "cache"));
    await store.saveSnapshot(join(state, "snapshot"));
    expect(below(state).filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    expect(
      await store.use(({ text }) => ["passw", "zebra"].map((start) => text.wordsWithPrefix(start).length)),
    ).toEqual([1, 0]);
  });

  it.each([
    ["git", makeRepo],
    ["a plain folder", makeFolder],
  ])("may lie inside the tree, in %s", async (_, make) => {
    const root = make(modules(3));
    const expected = await fresh(root);
    const cache = join(root, "state", "cache");
    expect((await ask(root, cache)).answer).toEqual(expected);
    expect(await ask(root, cache)).toEqual({ answer: expected, parsed: 0 });
    if (make === makeRepo) expect(git(root, "status", "--porcelain")).toBe("");
  });

  it("does not read another version's index, and collects what has long been unused", async () => {
    const cache = makeFolder({ "index/mine/notes.txt": "" });
    const [old, read, current] = [1, 2, 3].map((count) => makeFolder(modules(count)));
    for (const root of [old, read, current]) await ask(root, cache);
    age(31, ...below(cache));
    // A read of files this new may publish the index again, which must not be what sweeps.
    age(0, join(cache, "index", "swept"));
    await ask(read, cache);

    const { folder, repositoryFolder } = cacheLayout(current, cache);
    renameSync(folder, join(repositoryFolder, "v0.1"));
    writeFiles(repositoryFolder, { "v999.1/in-use": "" });
    age(4, join(repositoryFolder, "v0.1"));
    age(2, join(cache, "index", "swept"));
    expect((await ask(current, cache)).parsed).toBe(3);

    const places = [old, read].map((root) => cacheLayout(root, cache).repositoryFolder);
    const others = [
      join(repositoryFolder, "v0.1"),
      join(repositoryFolder, "v999.1"),
      join(dirname(repositoryFolder), "mine"),
    ];
    expect([...places, ...others].map(existsSync)).toEqual([false, true, false, true, true]);
  });

  it("drops a removed worktree's view", async () => {
    const [root, other, cache] = [makeRepo(modules(2)), join(makeFolder(), "other"), makeFolder()];
    git(root, "worktree", "add", "--quiet", "--detach", other);
    await ask(other, cache);
    git(root, "worktree", "remove", other);
    await ask(root, cache);
    expect(storedFiles(root, cache).filter((file) => file.endsWith(".view"))).toHaveLength(1);
  });

  it.runIf(existsSync("/proc/self/fd"))("keeps files and handles few over many edits", async () => {
    const [root, cache] = [makeFolder(modules(50)), makeFolder()];
    const handles = () => readdirSync("/proc/self/fd").length;
    const store = open(root, cache);
    await store.use(() => {});
    const before = handles();
    for (let edit = 0; edit < 40; edit++) {
      writeFiles(root, { [`src/step${edit}.py`]: `edit = ${edit}\n` });
      const failing = store.use(() => Promise.reject(new Error("Expected")));
      await Promise.allSettled([store.use(() => {}, { maxWaitMs: 0 }), failing]);
    }
    await expect.poll(handles).toBeLessThanOrEqual(before + 2);
    expect(storedFiles(root, cache).length).toBeLessThan(5);
  });
});
