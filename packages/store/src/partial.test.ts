import { makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  ask,
  codesOf,
  describeIndex,
  fresh,
  importsOf,
  modules,
  open,
  storedFiles,
} from "../test/support.js";
import { cacheLayout } from "./cache/layout.js";
import { CacheWriter } from "./cache/writer.js";

function holdLock(root, cache) {
  const writer = CacheWriter.acquire(cacheLayout(root, cache));
  onTestFinished(() => writer.release());
  return writer;
}

const filesWith = (index, word) => index.text.postings(word).passages.length;

describe("a call that cannot wait", () => {
  it("gets the complete index when that comes in time", async () => {
    const root = makeRepo(modules(3));
    expect(await open(root).use(describeIndex, { maxWaitMs: 100_000 })).toEqual(await fresh(root));
  });

  it("searches every file's words while another holds the lock, stores none of that, and then completes", async () => {
    const [root, cache] = [makeRepo({ ...modules(5), ".env": "INVOICE=1\n" }), makeFolder()];
    const writer = holdLock(root, cache);
    const store = open(root, cache);
    await store.use(
      (index) => {
        expect(codesOf(index)).toEqual(["partial_index"]);
        expect(index.diagnostics[0].message).toContain(
          "of 5 files, 0 are parsed, 5 are searched as plain text",
        );
        expect(filesWith(index, "total")).toBe(5);
      },
      { maxWaitMs: 4000 },
    );
    expect(storedFiles(root, cache)).toEqual([expect.stringMatching(/lock$/)]);

    writeFiles(root, { "firstread.json": '{"exclude": ["src/step0.py"]}' });
    const later = await store.use((index) => index.files.map(({ path }) => path), { maxWaitMs: 0 });
    expect(later).toEqual(["firstread.json", "src/step1.py", "src/step2.py", "src/step3.py", "src/step4.py"]);
    writer.release();
    expect(await store.use(describeIndex)).toEqual(await fresh(root));
  });

  it("uses what is stored, and never an edited file's old content", async () => {
    const [root, cache] = [makeRepo(modules(5)), makeFolder()];
    await ask(root, cache);
    holdLock(root, cache);
    writeFiles(root, { "src/step4.py": "refund = 1\n" });
    await open(root, cache).use(
      (index) => {
        expect(index.diagnostics[0].message).toContain("4 are parsed, 1 are searched as plain text");
        expect([filesWith(index, "total"), filesWith(index, "refund")]).toEqual([4, 1]);
        expect(importsOf(index, "src/step0.py")).toEqual(["src/step1.py"]);
      },
      { maxWaitMs: 4000 },
    );
  });

  it("leaves indexing running, and the result is the same as if it had waited", async () => {
    const root = makeRepo(modules(60));
    const store = open(root, makeFolder(), { inProcess: false });
    expect(await store.use(codesOf, { maxWaitMs: 0 })).toEqual(["partial_index"]);
    await expect
      .poll(async () => (await store.inspect()).state, { timeout: 100_000, interval: 300 })
      .toBe("current");
    expect(await store.use(describeIndex)).toEqual(await fresh(root));
  });

  it("is late rather than empty: with no time at all it has every source file's words", async () => {
    const store = open(makeRepo(modules(60)), makeFolder(), { inProcess: false });
    await store.use(
      (index) => {
        expect(codesOf(index)).toEqual(["partial_index"]);
        expect(filesWith(index, "total")).toBe(60);
      },
      { maxWaitMs: 0 },
    );
  });

  it("can be cancelled", async () => {
    const [root, cache] = [makeRepo(modules(2)), makeFolder()];
    holdLock(root, cache);
    const call = open(root, cache).use(codesOf, { maxWaitMs: 100_000, signal: AbortSignal.timeout(20) });
    await expect(call).rejects.toMatchObject({ name: "TimeoutError" });
  });
});
