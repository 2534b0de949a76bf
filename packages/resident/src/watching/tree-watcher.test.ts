import {
  appendFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openStore } from "@firstread/store";
import { commit, git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { describeIndex } from "../../../store/test/describe-index.mjs";
import { readWatchLimits } from "./system.js";
import { TreeWatcher } from "./tree-watcher.js";

const FILES = {
  "app/tax.py": "def compute_tax(amount):\n    return amount\n",
  "app/cart.py": "from app import compute_tax\n\ndef total():\n    return compute_tax(1)\n",
  "app/__init__.py": "from app.tax import *\n",
  "lib/deep/money.py": "def round_cents(value):\n    return value\n",
  "README.md": "# Shop\n",
};

async function fresh(root) {
  const store = openStore(root, { cacheFolder: makeFolder(), inProcess: true });
  return store.use(describeIndex).finally(() => store.close());
}

/** A store behind a watcher, with every stamp old enough to be trusted. */
async function watched(root, limits = {}) {
  const listener = { treeChanged() {}, markerFolderChanged() {} };
  const watcher = new TreeWatcher(root, listener, { ...readWatchLimits(), ...limits });
  const [markers, cacheFolder] = [makeFolder(), makeFolder()];
  watcher.start(markers);
  const store = openStore(root, { cacheFolder, inProcess: true, watcher });
  const close = () => {
    watcher.stop();
    store.close();
  };
  onTestFinished(close);
  const ask = () => store.use(describeIndex);
  await sleep(60);
  await ask();
  await ask();
  return {
    watcher,
    markers,
    cacheFolder,
    close,
    ask,
    isCurrent: async () => expect(await ask()).toEqual(await fresh(root)),
  };
}

describe.runIf(process.platform === "linux")("behind a watcher", () => {
  it("vouches for folders in which nothing happened, and watches none that is ignored", async () => {
    const root = makeRepo({ ...FILES, ".gitignore": "out/\n", "out/a.js": "" });
    const { watcher } = await watched(root);
    expect(watcher.watchedFolders).toBe(4);
    const folders = ["", "app", "lib", "lib/deep"];
    expect(await watcher.changedAmong(folders)).toEqual([]);
    writeFiles(root, { "lib/deep/money.py": "x = 1\n", "out/a.js": "1" });
    expect(await watcher.changedAmong(folders)).toEqual(["lib/deep"]);
    expect(await watcher.changedAmong(folders)).toEqual([]);
  });

  it("an edit stores nothing", async () => {
    const root = makeRepo(FILES);
    const { cacheFolder, isCurrent } = await watched(root);
    const stored = () => readdirSync(cacheFolder, { recursive: true }).sort();
    const before = stored();
    writeFiles(root, { "app/tax.py": "def compute_vat(amount):\n    return amount\n" });
    await isCurrent();
    expect(stored()).toEqual(before);
    writeFiles(root, { "app/new.py": "from app import compute_vat\n" });
    await isCurrent();
    expect(stored()).not.toEqual(before);
  });

  it("follows a folder that is replaced by another of the same name", async () => {
    const root = makeRepo(FILES);
    const { isCurrent } = await watched(root);
    renameSync(join(root, "lib"), join(makeFolder(), "lib"));
    writeFiles(root, { "lib/deep/money.py": "def second():\n    pass\n" });
    await sleep(60);
    await isCurrent();
    writeFiles(root, { "lib/deep/money.py": "def third():\n    pass\n" });
    await isCurrent();
  });

  it("follows a root that is replaced, or whose parent is", async () => {
    const parent = join(makeFolder(), "parent");
    const root = join(parent, "root");
    writeFiles(root, FILES);
    const { isCurrent } = await watched(root);
    for (const [at, replace] of [
      () => renameSync(parent, `${parent}.old`),
      () => rmSync(root, { recursive: true }),
    ].entries()) {
      replace();
      writeFiles(root, FILES);
      await sleep(60);
      await isCurrent();
      writeFiles(root, { "lib/deep/money.py": `def version${at}():\n    pass\n` });
      await isCurrent();
    }
  });

  it("checks the folders beyond its allowance of watches on every question", async () => {
    const root = makeRepo(FILES);
    const { watcher, isCurrent } = await watched(root, { watches: 2 });
    expect(watcher).toMatchObject({
      watchedFolders: 2,
      sweepReason: expect.stringContaining("more folders"),
    });
    writeFiles(root, { "lib/deep/money.py": "def unwatched():\n    pass\n" });
    await isCurrent();
  });

  it("finds an edit whose event was dropped in a burst", async () => {
    const root = makeRepo({ ...FILES, ".gitignore": "*.log\n" });
    const { isCurrent } = await watched(root);
    // Equal events in a row are merged, so two files take turns. Nothing reads the queue meanwhile.
    for (let at = 0; at < readWatchLimits().events * 4 + 100; at++)
      appendFileSync(join(root, `${at % 2}.log`), "x");
    writeFiles(root, { "lib/deep/money.py": "def after_the_burst():\n    pass\n" });
    // The queue is empty again, so the marker does arrive.
    await sleep(100);
    await isCurrent();
  });

  it("checks every file when its marker cannot be made", async () => {
    const root = makeRepo(FILES);
    const { markers, isCurrent } = await watched(root);
    rmSync(markers, { recursive: true });
    writeFiles(root, { "app/tax.py": "def unmarked():\n    pass\n" });
    await isCurrent();
  });

  it("finds a write that brings no event once it is in doubt", async () => {
    const root = makeRepo(FILES);
    const link = join(makeFolder(), "link.py");
    linkSync(join(root, "app/tax.py"), link);
    const { watcher, isCurrent } = await watched(root);
    writeFileSync(link, "def through_a_link():\n    pass\n");
    watcher.doubt();
    await isCurrent();
  });

  it("is current at each step of a rebase, and with the index locked", async () => {
    const root = makeRepo(FILES);
    git(root, "checkout", "-qb", "side");
    commit(root, "Side", { "app/tax.py": "def side():\n    pass\n", "lib/side/new.py": "x = 1\n" });
    git(root, "checkout", "-q", "main");
    commit(root, "Main", { "app/tax.py": "def main():\n    pass\n" });
    const { isCurrent } = await watched(root);
    git(root, "checkout", "-q", "side");
    await isCurrent();
    expect(() => git(root, "rebase", "main")).toThrow();
    await isCurrent();
    writeFiles(root, { ".git/index.lock": "", "app/tax.py": "def both():\n    pass\n" });
    await isCurrent();
    writeFiles(root, { ".git/index.lock": null });
    git(root, "rebase", "--abort");
    await isCurrent();
  });

  const path = fc.constantFrom(...Object.keys(FILES), "app/new.py", "lib/deep/er/x.py", "app/sub/tax.py");
  const folder = fc.constantFrom("app", "lib", "lib/deep", "app/sub", "moved");
  const text = fc.constantFrom(
    ...Object.values(FILES),
    "def compute_vat():\n    pass\n",
    "from lib.deep.money import round_cents as compute_tax\n",
    "def broken(:\n",
    "# Code generated by a tool. DO NOT EDIT.\n",
    "\0binary",
  );
  const write = fc.tuple(fc.constantFrom("write", "save"), path, text);
  const step = fc.oneof(
    { weight: 8, arbitrary: write },
    fc.tuple(fc.constant("remove"), fc.oneof(path, folder)),
    fc.tuple(fc.constant("move"), folder, folder),
    fc.tuple(fc.constant("link"), path),
    fc.tuple(
      fc.constant("write"),
      fc.constantFrom(".gitignore", "app/.gitignore", ".git/info/exclude"),
      fc.constantFrom("", "deep/\n", "tax.py\n"),
    ),
    fc.tuple(
      fc.constant("write"),
      fc.constant("firstread.json"),
      fc.constantFrom("{}", '{"exclude":["lib"]}'),
    ),
    fc.tuple(fc.constantFrom("commit", "stage", "reset", "wait")),
  );
  const ACTIONS = {
    write: (root, file, content) => writeFiles(root, { [file]: content }),
    save(root, file, content) {
      writeFiles(root, { [`${file}.swp`]: content });
      renameSync(join(root, `${file}.swp`), join(root, file));
    },
    remove: (root, file) => writeFiles(root, { [file]: null }),
    move(root, from, to) {
      mkdirSync(dirname(join(root, to)), { recursive: true });
      renameSync(join(root, from), join(root, to));
    },
    link(root, file) {
      rmSync(join(root, file));
      symlinkSync("elsewhere", join(root, file));
    },
    commit: (root) => commit(root, "Work"),
    stage: (root) => git(root, "add", "--all"),
    reset: (root) => git(root, "reset", "--hard", "-q"),
  };

  it("an edit that finished before a question is always in its answer", async () => {
    const rounds = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 8 });
    const property = fc.asyncProperty(rounds, async (all) => {
      const root = makeRepo(FILES);
      const { ask, close } = await watched(root);
      try {
        for (const steps of all) {
          for (const [action, ...operands] of steps) {
            // A stamp that is younger than this is checked whatever the watcher says.
            if (action === "wait") await sleep(60);
            try {
              ACTIONS[action]?.(root, ...operands);
            } catch {}
          }
          expect(await ask()).toEqual(await fresh(root));
        }
      } finally {
        close();
      }
    });
    await fc.assert(property, {
      seed: 15,
      numRuns: Number(process.env.PROPERTY_RUNS ?? 12),
      endOnFailure: true,
    });
  });
});
