import * as fs from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { rescanFiles, type ScanResult, scanFiles } from "../index.js";
import { rescanKnown } from "./scan-files.js";

async function rescanKept(root, kept) {
  const scanned = await rescanKnown(root, kept);
  return scanned && { inventory: scanned.inventory, state: scanned.encodeState() };
}

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, readdirSync: vi.fn(real.readdirSync), openSync: vi.fn(real.openSync) };
});

afterEach(() => vi.restoreAllMocks());

const probe = join(makeFolder(), "probe");

/** Waits for the file system's clock to tick, then makes every file look old, so that stamps are trusted. */
function settle() {
  const tick = () => {
    fs.writeFileSync(probe, "x");
    return fs.statSync(probe).ctimeMs;
  };
  for (const start = tick(); tick() === start; );
  vi.spyOn(Date, "now").mockReturnValue(tick() + 60_000);
}

async function firstScan(root: string) {
  return (await rescanFiles(root, undefined)) as ScanResult;
}

/** Rescans, and reports which folders were listed and which C files were opened. */
async function observe(root: string, state: Uint8Array) {
  const spies = [vi.mocked(fs.readdirSync), vi.mocked(fs.openSync)];
  for (const spy of spies) spy.mockClear();
  const result = await rescanFiles(root, state);
  const [listed, opened] = spies.map((spy) =>
    spy.mock.calls.map(([path]) => String(path).slice(root.length)),
  );
  return { result, listed, read: opened?.filter((path) => path.endsWith(".c")) };
}

test("only what changed is read or listed", async () => {
  const root = makeRepo({ ".gitignore": "*.log", "a/x.c": "1", "b/y.c": "1" });
  settle();
  const { state } = await firstScan(root);
  expect(await observe(root, state)).toEqual({ result: undefined, listed: [], read: [] });

  writeFiles(root, { "a/x.c": "2" });
  settle();
  const edited = await observe(root, state);
  expect(edited).toMatchObject({ listed: [], read: ["/a/x.c"] });

  writeFiles(root, { "b/z.c": "" });
  git(root, "add", "b/z.c");
  expect(await observe(root, edited.result?.state as Uint8Array)).toMatchObject({
    listed: ["/b/"],
    read: ["/b/z.c"],
  });
});

test("edits to a known inventory need no walk, and leave a state that later scans can use", async () => {
  const root = makeRepo({ ".gitignore": "*.log", "a/x.c": "1", "a/y.c": "1", "z.c": "1" });
  settle();
  const first = await firstScan(root);
  writeFiles(root, { "a/x.c": "2", draft: "3" });
  fs.renameSync(join(root, "draft"), join(root, "z.c"));
  settle();
  const edited = (await rescanKept(root, first)) as ScanResult;
  expect(edited.inventory).toEqual(await scanFiles(root));
  expect(edited.inventory.files.filter((file) => !first.inventory.files.includes(file))).toHaveLength(2);
  expect(await observe(root, edited.state)).toEqual({ result: undefined, listed: [], read: [] });

  writeFiles(root, { "a/new.c": "" });
  const added = await observe(root, edited.state);
  expect(added.read).toEqual(["/a/new.c"]);
  expect(added.result?.inventory).toEqual(await scanFiles(root));
});

test("a file saved just now is read again until it is safely old", async () => {
  const root = makeFolder({ "a.c": "1" });
  vi.spyOn(Date, "now").mockReturnValue(fs.statSync(join(root, "a.c")).ctimeMs);
  const { state, inventory } = await firstScan(root);
  expect(await observe(root, state)).toMatchObject({ result: undefined, read: ["/a.c"] });
  settle();
  const { result } = await observe(root, state);
  expect(result?.inventory).toEqual(inventory);
  expect(await observe(root, result?.state as Uint8Array)).toMatchObject({ result: undefined, read: [] });
});

test("an edit that keeps the size and modification time is noticed", async () => {
  const root = makeFolder({ "a.c": "1" });
  fs.utimesSync(join(root, "a.c"), 1000, 1000);
  settle();
  const { state } = await firstScan(root);
  writeFiles(root, { "a.c": "2" });
  fs.utimesSync(join(root, "a.c"), 1000, 1000);
  expect((await rescanFiles(root, state))?.inventory).toEqual(await scanFiles(root));
});

test("other settings, another root or a damaged state mean a fresh scan", async () => {
  const root = makeFolder({ "a.c": "1", "b.c": "1" });
  settle();
  const { state, inventory } = await firstScan(root);
  expect((await rescanFiles(root, state, { settings: { exclude: ["a.c"] } }))?.inventory.files).toHaveLength(
    1,
  );
  expect((await rescanFiles(makeFolder(), state))?.inventory.files).toEqual([]);
  for (const bad of [new Uint8Array(), state.subarray(0, -1), Uint8Array.of(99, ...state.subarray(1))]) {
    expect((await rescanFiles(root, bad))?.inventory).toEqual(inventory);
  }

  writeFiles(root, { "a.c": "2" });
  const fresh = await scanFiles(root);
  for (let at = 0; at < state.length; at += 7) {
    const flipped = Uint8Array.from(state, (byte, index) => (index === at ? byte ^ 1 : byte));
    expect((await rescanFiles(root, flipped))?.inventory).toEqual(fresh);
  }
});

const folder = fc.constantFrom("", "", "a/", "a/", "a/b/", "c/", "a/node_modules/");
const within = (...names: string[]) =>
  fc.tuple(folder, fc.constantFrom(...names)).map((parts) => parts.join(""));
const path = within("x.c", "y.c", "b", "a", "package.json", "CACHEDIR.TAG", ".gitignore");
const rules = fc.constantFrom("", "*.c", "!x.c", "b/", "a/", "/x.c", "*\n!*/\n!y.c");
const step = (action: string, target: fc.Arbitrary<string>, text: fc.Arbitrary<string> = fc.constant("")) =>
  fc.tuple(fc.constant(action), target, text);
const edit = fc.oneof(
  { weight: 3, arbitrary: step("write", path, fc.constantFrom("1", "2", "// @generated", "\0\x01\0")) },
  { weight: 3, arbitrary: step("write", within(".gitignore", ".gitignore", ".cursorignore"), rules) },
  step("write", fc.constantFrom(".git/info/exclude", ".git/global"), rules),
  step(
    "write",
    within(".gitattributes"),
    fc.constantFrom("", "x.c linguist-generated", "x.c -linguist-generated"),
  ),
  step(
    "write",
    within("firstread.json"),
    fc.constantFrom(
      "{}",
      '{"include":["b","node_modules"]}',
      '{"exclude":["b"]}',
      '{"limits":{"maxFiles":3}}',
    ),
  ),
  { weight: 2, arbitrary: step("remove", fc.oneof(path, within(".git", ".cursorignore"))) },
  step("move", within("x.c", "b", "a"), within("y.c", "b", "c")),
  step("link", path),
  step(
    "git",
    fc.constantFrom("add -f .", "add -f a/b", "rm -rqf --cached a", "config core.excludesFile .git/global"),
  ),
  step("git", fc.constantFrom("init -q", "init -q a/b", "init -q c")),
);

function apply(root: string, [action, target, text]: [string, string, string]) {
  try {
    if (action === "write") writeFiles(root, { [target]: text });
    else if (action === "remove") writeFiles(root, { [target]: null });
    else if (action === "move") fs.renameSync(join(root, target), join(root, text));
    else if (action === "link") fs.symlinkSync("x.c", join(root, target));
    else git(root, ...(target.startsWith("init") ? [] : ["--git-dir=.git"]), ...target.split(" "));
  } catch {
    // A step that makes no sense in this tree changes nothing.
  }
}

test.each([
  ["settled", 30],
  ["fresh", 6],
])("after any edits, a rescan of %s files equals a full scan", async (age, runs) => {
  const start = makeRepo({ "x.c": "1", "a/x.c": "1", "a/b/y.c": "1" });
  await fc.assert(
    fc.asyncProperty(
      fc.array(edit, { minLength: 12, maxLength: 20 }),
      fc.constantFrom("", "", "a"),
      async (edits, below) => {
        const top = makeFolder();
        fs.cpSync(start, top, { recursive: true });
        const root = join(top, below);
        let last = await firstScan(root);
        let known = last;
        for (const each of edits) {
          apply(top, each);
          if (!fs.lstatSync(root, { throwIfNoEntry: false })?.isDirectory()) return;
          if (age === "settled") settle();
          last = (await rescanFiles(root, last.state)) ?? last;
          known = (await rescanKept(root, known)) ?? known;
          expect(last.inventory).toEqual(await scanFiles(root));
          expect(known.inventory).toEqual(last.inventory);
        }
      },
    ),
    { seed: 2, numRuns: runs },
  );
});
