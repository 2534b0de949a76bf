import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { makeFolder, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  readRecord,
  removeDrafts,
  stateFolders,
  tryLock,
  waitForLock,
  writeRecord,
  writeWhole,
} from "./index.js";

const isPosix = process.platform !== "win32";
const modeOf = (path) => statSync(path).mode & 0o777;

describe("stateFolders", () => {
  const home = resolve("/home/me");
  it.each([
    ["linux", ".cache/firstread", ".local/share/firstread"],
    ["darwin", "Library/Caches/firstread", "Library/Application Support/firstread"],
    ["win32", "AppData/Local/firstread/cache", "AppData/Local/firstread/data"],
  ])("follows the environment that it is given on %s", (platform, cache, data) => {
    const real = process.platform;
    onTestFinished(() => Object.defineProperty(process, "platform", { value: real }));
    Object.defineProperty(process, "platform", { value: platform });
    const env = { HOME: home, USERPROFILE: home, XDG_CACHE_HOME: "relative" };
    expect(stateFolders(env)).toEqual({ cache: join(home, cache), data: join(home, data) });
    env.XDG_DATA_HOME = resolve("/xdg");
    expect(stateFolders(env)).toEqual({ cache: join(home, cache), data: resolve("/xdg/firstread") });
    env.FIRSTREAD_HOME = resolve("/own");
    expect(stateFolders(env)).toEqual({ cache: resolve("/own/cache"), data: resolve("/own/data") });
  });
});

describe("writeWhole", () => {
  it.runIf(isPosix)("is private, unless the file is shared", () => {
    const folder = makeFolder({ theirs: "old" });
    chmodSync(join(folder, "theirs"), 0o664);
    writeWhole(join(folder, "a/ours"), Uint8Array.of(104, 105));
    writeWhole(join(folder, "theirs"), "new", { shared: true, durable: true });
    expect(["a", "a/ours", "theirs"].map((name) => modeOf(join(folder, name)))).toEqual([
      0o700, 0o600, 0o664,
    ]);
    expect(["a/ours", "theirs"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
      "hi",
      "new",
    ]);
  });

  it.runIf(isPosix)("keeps the old file when only a part of the new one fits", () => {
    const folder = makeFolder({ "a.json": "old" });
    const script = `import { writeWhole } from "${new URL("../dist/index.js", import.meta.url)}";
      try { writeWhole("a.json", "x".repeat(1e5)); } catch (error) { console.log(error.code); }`;
    const args = [
      "-c",
      'ulimit -f 2; exec "$@"',
      "sh",
      process.execPath,
      "--input-type=module",
      "-e",
      script,
    ];
    expect(spawnSync("sh", args, { cwd: folder, encoding: "utf8" }).stdout).toBe("EFBIG\n");
    expect(readdirSync(folder)).toEqual(["a.json"]);
    expect(readFileSync(join(folder, "a.json"), "utf8")).toBe("old");
  });

  it("has the drafts of dead writers removed, and nothing else", () => {
    const old = ["a.json.4021", "b.draft", "commits.9", "a.json"];
    const folder = makeFolder(Object.fromEntries([...old, "live.json.77"].map((name) => [name, ""])));
    for (const name of old) utimesSync(join(folder, name), 0, 0);
    removeDrafts(folder);
    expect(readdirSync(folder).sort()).toEqual(["a.json", "live.json.77"]);
  });
});

describe("records", () => {
  const format = { field: "v", version: 2 };
  it.each([
    ['\uFEFF{"v":2}\r\n', "current"],
    ['{"v":3}', "newer"],
    ...['{"v":"2"}', "null", "[]", "{", ""].map((text) => [text, "damaged"]),
    [null, "missing"],
  ])("finds %j %s", (text, status) => {
    expect(readRecord(join(makeFolder({ a: text }), "a"), format).status).toBe(status);
  });

  it("carries unknown fields along, and never replaces a newer format", () => {
    const file = join(makeFolder({ a: '{"v":2,"later":1,"n":1}' }), "a");
    writeRecord(file, format, { n: 2 });
    expect(() => writeRecord(file, { field: "v", version: 1 }, { n: 3 })).toThrow(/has format 2/);
    expect(readRecord(file, format).fields).toEqual({ v: 2, later: 1, n: 2 });
  });
});

describe("a lock", () => {
  const deadOwner = () => `${hostname()}\n${spawnSync(process.execPath, ["-v"]).pid}`;

  it("is taken over from a dead holder by one process at a time", () => {
    const folder = makeFolder({ lock: deadOwner(), "lock.removal": `${hostname()}\n${process.pid}` });
    expect(tryLock(join(folder, "lock"))).toBeUndefined();
    writeFiles(folder, { "lock.removal": deadOwner() });
    tryLock(join(folder, "lock"))();
    expect(readdirSync(folder)).toEqual([]);
  });

  it("passes on after a long silence, and its old owner then leaves it alone", () => {
    const lock = join(makeFolder(), "lock");
    const unlockFirst = tryLock(lock);
    expect(tryLock(lock)).toBeUndefined();
    utimesSync(lock, 0, 0);
    const unlockSecond = tryLock(lock);
    unlockFirst();
    expect(existsSync(lock)).toBe(true);
    unlockSecond();
    expect(existsSync(lock)).toBe(false);
  });

  it("lets waiters in one by one", async () => {
    const lock = join(makeFolder(), "new/lock");
    const steps = [];
    const visit = async () => {
      const unlock = await waitForLock(lock);
      steps.push("in");
      await new Promise((resolve) => setTimeout(resolve, 15));
      steps.push("out");
      unlock();
    };
    await Promise.all([visit(), visit(), visit()]);
    expect(steps.join(" ")).toBe("in out in out in out");
  });
});
