import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commit, git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import {
  ask,
  askInProcess,
  codesOf,
  describeIndex,
  fresh,
  modules,
  open,
  storedFiles,
} from "../test/support.js";
import { cleanCache } from "./index.js";

const isPosix = process.platform !== "win32";
const withoutNotices = (answer) => ({ ...answer, diagnostics: [] });

describe("a damaged cache", () => {
  it("is reported by inspect, and repaired by the next query", async () => {
    const [root, cache] = [makeRepo(modules(2)), makeFolder()];
    await ask(root, cache);
    writeFileSync(
      storedFiles(root, cache).find((file) => file.endsWith(".segment")),
      "",
    );
    const store = open(root, cache);
    expect((await store.inspect()).state).toBe("damaged");
    await store.use(describeIndex);
    expect((await store.inspect()).state).toBe("current");
  });

  it("may be deleted under a running store", async () => {
    const [root, cacheFolder] = [makeRepo(modules(3)), makeFolder()];
    const store = open(root, cacheFolder);
    const before = await store.use(async (index) => {
      cleanCache({ cacheFolder });
      return describeIndex(index);
    });
    expect(await store.use(describeIndex)).toEqual(before);
  });
});

it("reads the history again at the next edit, after git has failed once", async () => {
  const [root, cache] = [makeRepo(modules(2)), makeFolder()];
  const tree = git(root, "rev-parse", "HEAD^{tree}");
  const object = join(root, ".git/objects", tree.slice(0, 2), tree.slice(2));
  renameSync(object, `${object}.away`);
  expect(codesOf((await ask(root, cache)).answer)).toEqual(["git_unreadable"]);
  renameSync(`${object}.away`, object);
  writeFiles(root, { "src/step0.py": "refund = 1\n" });
  expect((await ask(root, cache)).answer).toEqual(await fresh(root));
});

describe("a killed process", () => {
  it.each(["cold", "warm"])(
    "leaves a usable cache, at whichever write to a %s one it dies",
    async (state) => {
      const [root, warm] = [makeRepo(modules(3)), makeFolder()];
      if (state === "warm") await ask(root, warm);
      // This refresh writes every kind of file: a segment, a merged one, the commit log and the view.
      commit(root, "Add refunds", { "notes.md": "refunds\n" });
      const expected = await fresh(root);
      let killAt = 1;
      for (; ; killAt++) {
        const cache = makeFolder();
        cpSync(warm, cache, { recursive: true });
        if ((await askInProcess(root, cache, { killAt })).status === 0) break;
        expect((await ask(root, cache)).answer, `killed at write ${killAt}`).toEqual(expected);
      }
      expect(killAt).toBeGreaterThan(6);
    },
  );
});

describe("a cache that cannot be written", () => {
  it.runIf(isPosix).each([0, 2])("still answers when files may have only %i blocks", async (blocks) => {
    const [root, cache] = [makeRepo(modules(8)), makeFolder()];
    const { answer } = await askInProcess(root, cache, { shell: `ulimit -f ${blocks}` });
    expect(codesOf(answer)).toEqual(["cache_unwritable"]);
    expect(withoutNotices(answer)).toEqual(await fresh(root));
    expect(storedFiles(root, cache).filter((file) => /(lock|\.\d+)$/.test(file))).toEqual([]);
    expect((await ask(root, cache)).answer).toEqual(withoutNotices(answer));
  });

  it.runIf(isPosix)("stays current when it is read-only, also if it is damaged", async () => {
    const [root, cache] = [makeRepo(modules(3)), makeFolder()];
    await ask(root, cache);
    const segment = storedFiles(root, cache).find((file) => file.endsWith(".segment"));
    const bytes = readFileSync(segment);
    writeFiles(root, { "notes.md": "refunds\n" });
    for (const stored of [bytes, Buffer.from(bytes).fill(0, bytes.length - 200)]) {
      writeFileSync(segment, stored);
      const { answer } = await askInProcess(root, cache, { readOnly: true });
      expect(codesOf(answer)).toEqual(["cache_unwritable"]);
      expect(withoutNotices(answer)).toEqual(await fresh(root));
    }
  });

  it("stores what it held in memory once it can", async () => {
    const [root, parent] = [makeRepo(modules(3)), makeFolder({ blocked: "" })];
    const cache = join(parent, "blocked", "cache");
    const store = open(root, cache);
    expect(await store.use(codesOf)).toEqual(["cache_unwritable"]);
    writeFiles(parent, { blocked: null });
    writeFiles(root, { "src/step0.py": null });
    expect(await store.use(codesOf)).toEqual([]);
    expect(await ask(root, cache)).toEqual({ answer: await fresh(root), parsed: 0 });
  });
});
