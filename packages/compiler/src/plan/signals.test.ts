import { openStore } from "@firstread/store";
import { commit, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { compilePlan } from "./plan-task.js";

/** The plan, and a reader of one feature by path or symbol name, whatever its weight. */
async function rank(root, task) {
  const store = openStore(root);
  try {
    return await store.use(async (index) => {
      const { plan, ranking } = await compilePlan(index, task);
      const values = (model, nameOf) => (feature) => {
        const { rows, names, columns } = ranking.tables[model];
        return Object.fromEntries(rows.map((row, at) => [nameOf(row), columns[names.indexOf(feature)][at]]));
      };
      const paths = index.files.map(({ path }) => path);
      const symbols = paths.map((_, file) => index.facts(file)?.symbols);
      return {
        plan,
        ofFiles: values("files", ({ file }) => paths[file]),
        ofSymbols: values("symbols", ({ file, symbol }) => symbols[file]?.[symbol]?.name),
      };
    });
  } finally {
    store.close();
  }
}

describe("telling words", () => {
  const FILES = {
    "src/a.py": "# lexer\n",
    "src/b.py": "# slowdown\n",
    ...Object.fromEntries(["c", "d", "e", "f"].map((name) => [`src/${name}.py`, "x = 0\n"])),
  };

  it.each([
    ["lexer", "slowdown", "src/a.py", "src/b.py"],
    ["slowdown", "lexer", "src/b.py", "src/a.py"],
  ])(
    "prefer %s to %s when only its commits changed files that hold it",
    async (telling, idle, best, other) => {
      const root = makeRepo(FILES);
      for (const [step, name] of ["c", "d", "e", "f"].entries()) {
        commit(root, `Mend the ${idle}`, { [`src/${name}.py`]: "x = 1\n" });
        commit(root, `Mend the ${telling}`, { [best]: `# ${telling}\nx = ${step}\n` });
        commit(root, "Tidy", { [other]: `# ${idle}\nx = ${step}\n` });
      }
      const values = (await rank(root, "lexer slowdown")).ofFiles("telling_words.title");
      expect(values[best]).toBe(1);
      expect(values[other]).toBeLessThan(0.5);
    },
  );

  it("count alike in a folder without history", async () => {
    const root = makeFolder();
    writeFiles(root, FILES);
    const values = (await rank(root, "lexer slowdown")).ofFiles("telling_words.title");
    expect(values).toEqual({ "src/a.py": 1, "src/b.py": 1 });
  });
});

it("lends a young file the past of its folder", async () => {
  const root = makeRepo({ "tax/old.py": "x = 0\n", "mail/old.py": "x = 0\n" });
  commit(root, "Round refunds down", { "tax/old.py": "x = 1\n" });
  commit(root, "More", { "tax/young.py": "# refunds\n", "mail/young.py": "# the refunds\n" });
  const values = (await rank(root, "Refunds round up")).ofFiles("history.folder");
  expect([values["tax/young.py"], values["mail/young.py"]]).toEqual([1, 0]);
});

describe("a title's scope", () => {
  const root = makeRepo({
    "web/gift-cards/total.ts": "export const total = 1;\n",
    "web/gifts/total.ts": "export const total = 2;\n",
    "fix/total.ts": "export const total = 3;\n",
    "examples/total.ts": "export const total = 4;\n",
  });

  it.each(["fix(gift-cards)!: total", "[giftCards] total", "web/gift-cards: total"])(
    "is read in %j",
    async (task) => {
      const { plan, ofFiles } = await rank(root, task);
      expect(Object.entries(ofFiles("scope.whole")).filter(([, value]) => value)).toEqual([
        ["web/gift-cards/total.ts", 1],
      ]);
      expect(plan.targetFiles[0].path).toBe("web/gift-cards/total.ts");
    },
  );

  it("is not a label such as fix", async () => {
    expect((await rank(root, "fix: total")).ofFiles("scope.part")["fix/total.ts"]).toBe(0);
  });

  it.each([
    ["fix(examples): total", 0],
    ["The total is wrong", 1],
  ])("of %j leaves examples aside: %d", async (task, aside) => {
    expect((await rank(root, task)).ofFiles("kind.side_folder")["examples/total.ts"]).toBe(aside);
  });
});

it("tells a file's definitions apart by the words that are rare in that file", async () => {
  const common = ["one", "two", "three", "four"].map((name) => `def ${name}():\n    return invoice\n`);
  const root = makeRepo({
    "billing.py": `${common.join("\n")}\ndef five():\n    return rounding\n`,
    "other.py": "# rounding\n",
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((at) => [`filler${at}.py`, "x = 0\n"])),
  });
  const { ofSymbols } = await rank(root, "invoice rounding");
  expect(ofSymbols("text.title").five).toBeLessThan(ofSymbols("text.title").one);
  for (const view of ["all", "title"]) {
    const { one, five } = ofSymbols(`text.rare_in_file_${view}`);
    expect(five).toBeGreaterThan(one);
  }
});

it("keeps places for the source when a task is about its tests", async () => {
  const tests = Array.from({ length: 12 }, (_, at) => [
    `tests/test_cart_${at}.py`,
    `def test_cart_total(): return ${at}\n`,
  ]);
  const root = makeRepo({ ...Object.fromEntries(tests), "cart.py": "def total(): return 0\n" });
  const { targetFiles } = (await rank(root, "Add tests for the cart total")).plan;
  expect(targetFiles[0].role).toBe("test");
  expect(targetFiles.map(({ path }) => path)).toContain("cart.py");
});
