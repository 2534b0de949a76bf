import { existsSync, mkdirSync, renameSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { createMemoryIndex } from "@firstread/retrieval";
import { commit, git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ask, describeIndex, fresh, modules, open } from "../test/support.js";

const PATHS = ["a.py", "b.py", "pkg/a.py", "pkg/__init__.py", "tests/test_a.py", "notes.md", "pkg/a.txt"];
const TEXTS = [
  "",
  "import b\n\ndef alpha():\n    return b.beta()\n",
  "from pkg import a\n\nclass Beta:\n    def run(self):\n        return a.alpha()\n",
  "from .a import alpha\n",
  "from pkg import alpha\n\ndef test_alpha():\n    assert alpha()\n",
  "def broken(:\r\n  größe 订单\r\n",
  "\0binary",
];
const path = fc.constantFrom(...PATHS);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("write"), path, fc.constantFrom(...TEXTS)) },
  fc.tuple(fc.constant("write"), path, fc.constant(null)),
  { weight: 2, arbitrary: fc.tuple(fc.constant("rename"), path, path) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("commit")) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("checkout"), fc.nat(5)) },
  fc.tuple(fc.constant("write"), fc.constant(".gitignore"), fc.constantFrom(null, "pkg/\n", "*.md\n")),
  fc.tuple(
    fc.constant("write"),
    fc.constant("firstread.json"),
    fc.constantFrom(
      null,
      '{"exclude": ["b.py"]}',
      '{"roles": {"a.py": "test"}}',
      '{"limits": {"historyCommits": 1}}',
    ),
  ),
);

function apply(root, commits, [kind, first, second]) {
  if (kind === "write") writeFiles(root, { [first]: second });
  if (kind === "commit") commits.push(commit(root, `Change number ${commits.length}`));
  if (kind === "checkout") git(root, "checkout", "--quiet", "--force", commits[first % commits.length]);
  if (kind === "rename" && existsSync(join(root, first))) {
    mkdirSync(dirname(join(root, second)), { recursive: true });
    renameSync(join(root, first), join(root, second));
  }
}

describe("an incremental index", () => {
  it("equals a fresh one after any edits, renames, deletes and checkouts", async () => {
    const batches = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 8 });
    const property = fc.asyncProperty(batches, async (steps) => {
      const root = makeRepo(Object.fromEntries(PATHS.slice(0, 5).map((each, at) => [each, TEXTS[at]])));
      const [cache, commits] = [makeFolder(), [git(root, "rev-parse", "HEAD")]];
      const server = open(root, cache);
      await server.use(describeIndex);
      for (const [at, batch] of steps.entries()) {
        for (const each of batch) apply(root, commits, each);
        // A long-lived store and short-lived ones take turns to do the refresh.
        const answer = at % 3 === 2 ? (await ask(root, cache)).answer : await server.use(describeIndex);
        expect(answer).toEqual(await fresh(root));
      }
    });
    await fc.assert(property, { ...seeded(6), endOnFailure: true });
  });

  it("parses only what changed, even when an edit keeps the size and the time", async () => {
    const [root, cache] = [makeRepo({ ...modules(4), "a.py": "old = 1\n" }), makeFolder()];
    expect((await ask(root, cache)).parsed).toBe(5);
    expect((await ask(root, cache)).parsed).toBe(0);
    const { atime, mtime } = statSync(join(root, "a.py"));
    writeFiles(root, { "a.py": "new = 1\n" });
    utimesSync(join(root, "a.py"), atime, mtime);
    renameSync(join(root, "src/step0.py"), join(root, "src/first.py"));
    expect(await ask(root, cache)).toEqual({ answer: await fresh(root), parsed: 1 });
  });

  it.each(["x", "_1", "taxRate", "größe", "a".repeat(200)])(
    "relinks the users of a moved name %#",
    async (name) => {
      const definition = `def ${name}(): pass\n`;
      const files = {
        "use.py": `from api import ${name}\n`,
        "api.py": "from core import *\n",
        "core.py": "",
      };
      const [root, cache] = [makeRepo(files), makeFolder()];
      await ask(root, cache);
      for (const text of [definition, ""]) {
        writeFiles(root, { "core.py": text });
        expect((await ask(root, cache)).answer).toEqual(await fresh(root));
      }
    },
  );

  it("shares documents between worktrees, but never answers", async () => {
    const [root, other, cache] = [makeRepo(modules(4)), join(makeFolder(), "other"), makeFolder()];
    git(root, "worktree", "add", "--quiet", "-b", "other", other);
    commit(other, "Add refunds", { "src/step1.py": "refund = 1\n" });
    await ask(root, cache);
    expect(await ask(other, cache)).toEqual({ answer: await fresh(other), parsed: 1 });
    expect(await ask(root, cache)).toEqual({ answer: await fresh(root), parsed: 0 });
  });

  it("has the postings of the in-memory index, also after merging segments", async () => {
    const word = fc.oneof(
      fc.constantFrom("parseURL", "tax_rate", "größe", "订单", "total"),
      fc.stringMatching(/^[a-z]{2,6}$/),
    );
    const body = fc.array(word, { maxLength: 300, size: "max" }).map((words) => words.join(" "));
    const text = fc.tuple(body, body).map(([top, inner]) => `# ${top}\ndef run():\n    """${inner}"""\n`);
    const property = fc.asyncProperty(fc.array(text, { minLength: 2, maxLength: 8 }), async (texts) => {
      const root = makeFolder({ "copy.py": texts[0], "many.py": `# ${"total ".repeat(300)}\n` });
      const store = open(root);
      for (const [at, each] of texts.entries()) {
        writeFiles(root, { [`m${at % 5}.py`]: each });
        await store.use(() => {});
      }
      await store.use(async (index) => {
        const documents = index.files.map((_, file) => ({
          text: index.readText(file),
          facts: index.facts(file),
        }));
        const text = await createMemoryIndex(documents);
        const others = ["total total", "tax rate", "absent"];
        const wordsOf = (each) => ({
          ...each,
          wordsWithPrefix: () => [...each.wordsWithPrefix(""), ...others],
        });
        const { passages, postings } = describeIndex({ ...index, text: wordsOf(index.text) });
        expect({ passages, postings }).toEqual({
          passages: [[...text.passageOffsets], [...text.passageLengths]],
          postings: describeIndex({ ...index, text: wordsOf(text) }).postings,
        });
      });
    });
    await fc.assert(property, { seed: 10, numRuns: 6, endOnFailure: true });
  });
});
