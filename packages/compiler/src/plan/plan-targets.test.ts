import { planSchema } from "@firstread/contracts/schemas";
import { commit, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { openRepo } from "../open-repo.js";

const SHOP = {
  "package.json": '{"name":"shop","scripts":{"test":"vitest run"},"devDependencies":{"vitest":"1"}}',
  "README.md": "# Shop\n\n## Installation\n\nInstall the shop with npm, then start it.\n",
  "docs/coupons.md": "# Coupons\n\nAn expired coupon is refused at checkout.\n",
  ".github/workflows/ci.yml":
    "jobs:\n  test:\n    steps:\n      - uses: actions/setup-node\n        with:\n          node-version: 20\n",
  "src/coupon.ts":
    'export function redeemCoupon(code: string, until: number) {\n  if (until < Date.now()) throw new Error("voucher " + code + " is no longer valid for this basket");\n}\n',
  "src/checkout.ts":
    'import { redeemCoupon } from "./coupon.js";\nexport function checkout(code: string) {\n  redeemCoupon(code, 0);\n}\n',
  "src/shipping.ts":
    "export function estimateDelivery(days: number) {\n  return days + 1;\n}\n\nexport function authenticationHeader() {\n  return '';\n}\n",
  "src/server.ts": 'export function mount(app) {\n  app.get("/api/wishlist/items/:id", () => 1);\n}\n',
  "src/订单.ts": "export const value = 1;\n",
  "test/coupon.test.ts":
    'import { redeemCoupon } from "../src/coupon.js";\nit("refuses an expired coupon", () => redeemCoupon("a", 0));\nit("accepts lower case", () => 1);\n',
};

async function plan(root, task, options = {}) {
  const repo = openRepo(root);
  try {
    return planSchema.parse(await repo.plan(task, options));
  } finally {
    await repo.close();
  }
}

const pathsOf = (list) => list.map(({ path }) => path);
const codesOf = (list) => list.map(({ code }) => code);
const shop = makeRepo(SHOP);

describe("the first target", () => {
  it.each([
    ["an identifier", "redeemCoupon is wrong", "src/coupon.ts"],
    ["words of a name", "delivery estimate is a day late", "src/shipping.ts"],
    [
      "a message with its placeholder filled",
      'I get "voucher X1 is no longer valid for this basket"',
      "src/coupon.ts",
    ],
    [
      "a stack frame of the built file",
      "Crash\n\nTypeError: x\n    at f (C:\\app\\dist\\shipping.js:2:3)",
      "src/shipping.ts",
    ],
    ["a route", "GET /api/wishlist/items/7 gives 500", "src/server.ts"],
    ["a clipped word", "authen is missing", "src/shipping.ts"],
    ["unspaced Chinese", "修复订单错误", "src/订单.ts"],
    ["a task about a test", "fix the flaky coupon test", "test/coupon.test.ts"],
    ["a task about a doc", "update the installation section of the README", "README.md"],
    ["a task about config", "bump the Node version in CI", ".github/workflows/ci.yml"],
  ])("is found from %s", async (_, task, expected) => {
    const [first] = (await plan(shop, task)).targetFiles;
    expect(first?.path).toBe(expected);
    expect(first?.reasons.length).toBeGreaterThan(0);
  });

  it("is found from the messages of earlier commits", async () => {
    const root = makeRepo({ "a.py": "def alpha(): return 1\n", "b.py": "def beta(): return 1\n" });
    commit(root, "Fix the leap second crash", { "b.py": "def beta(): return 2\n" });
    commit(root, "Tidy", { "a.py": "def alpha(): return 2\n" });
    const [first] = (await plan(root, "leap second crash again")).targetFiles;
    expect(first?.path).toBe("b.py");
    expect(first?.reasons.map(({ signal }) => signal)).toContain("history");
  });

  it("comes with its function, test case, doc and command", async () => {
    const result = await plan(shop, "redeemCoupon accepts an expired coupon");
    expect(result.targetFiles[0]?.symbols[0]).toMatchObject({
      name: "redeemCoupon",
      startLine: 1,
      endLine: 3,
    });
    expect(result.relatedTests[0]?.cases[0]).toEqual({ name: "refuses an expired coupon", startLine: 2 });
    expect(pathsOf(result.docs)).toEqual(["docs/coupons.md"]);
    expect(result.commands[0]?.command).toContain("test/coupon.test.ts");
  });
});

describe("files that the user insists on", () => {
  it("puts a passed file first and keeps a named one beyond the limit", async () => {
    const result = await plan(shop, "redeemCoupon is wrong, see src/server.ts", {
      paths: ["src\\shipping.ts"],
      limit: 1,
    });
    expect(pathsOf(result.targetFiles)).toEqual(["src/shipping.ts", "src/server.ts"]);
  });

  it("takes the best files of a passed folder", async () => {
    expect((await plan(shop, "redeemCoupon", { paths: ["docs"] })).targetFiles[0]?.path).toBe(
      "docs/coupons.md",
    );
  });

  it("reports a passed path that is not indexed, and refuses one outside the root", async () => {
    expect(codesOf((await plan(shop, "coupon", { paths: ["src/new.ts"] })).diagnostics)).toEqual([
      "path_not_indexed",
    ]);
    await expect(plan(shop, "coupon", { paths: ["../x.ts"] })).rejects.toMatchObject({
      code: "path_outside_root",
    });
  });

  it("has only the changed files for a review that names nothing else, and says when there are none", async () => {
    const root = makeRepo({ ...SHOP, "src/review.ts": "export function reviewChanges() {}\n" });
    expect(codesOf((await plan(root, "Review my changes.")).diagnostics)).toEqual(["nothing_to_review"]);
    writeFiles(root, { "src/server.ts": "export const changed = true;\n" });
    const bare = await plan(root, "Review my changes.");
    expect([pathsOf(bare.targetFiles), bare.diagnostics]).toEqual([["src/server.ts"], []]);
    expect(pathsOf((await plan(root, "Review my coupon changes")).targetFiles)).toContain("src/coupon.ts");
  });

  it("adds the current diff when asked, and for a review", async () => {
    const root = makeRepo(SHOP);
    writeFiles(root, { "src/server.ts": "export const changed = true;\n" });
    expect(pathsOf((await plan(root, "redeemCoupon")).targetFiles)).not.toContain("src/server.ts");
    for (const options of [{ includeCurrentDiff: true }, { mode: "review" }]) {
      const result = await plan(root, "redeemCoupon", options);
      expect(result.targetFiles[0]?.path).toBe("src/server.ts");
      expect(codesOf(result.risks)).toContain("dirty_target");
    }
  });
});

describe("the list is not filled", () => {
  it("is empty, and says what would help, when nothing matches", async () => {
    const result = await plan(shop, "zyzzyva quokka");
    expect(result).toMatchObject({
      confidence: 0,
      targetFiles: [],
      relatedTests: [],
      companions: [],
      commands: [],
    });
    expect(codesOf(result.risks)).toEqual(["no_match"]);
  });

  it("is short for an exact identifier", async () => {
    expect(pathsOf((await plan(shop, "estimateDelivery")).targetFiles)).toEqual(["src/shipping.ts"]);
  });
});

describe("risks and companions", () => {
  it("names wide fan-in, a public name and a missing test", async () => {
    const users = Array.from({ length: 16 }, (_, n) => [
      `src/user${n}.ts`,
      `import { emit } from "./log.js";\nexport const v${n} = emit();\n`,
    ]);
    const root = makeFolder({
      ...Object.fromEntries(users),
      "src/log.ts": "export function emit() {\n  return 'timestamp';\n}\n",
      "src/index.ts": 'export { emit } from "./log.js";\n',
    });
    expect(codesOf((await plan(root, "`emit` has a wrong timestamp")).risks)).toEqual([
      "wide_fan_in",
      "public_api",
      "no_test_found",
    ]);
  });

  it("names a migration", async () => {
    const root = makeFolder({ "app/migrations/0002_invoice.py": "def add_invoice_column(): pass\n" });
    expect(codesOf((await plan(root, "add_invoice_column fails")).risks)).toContain("schema_or_migration");
  });

  it("calls a task ambiguous when many files fit equally", async () => {
    const files = Array.from({ length: 12 }, (_, n) => [
      `src/m${n}.py`,
      `def f${n}():\n    return "timeout"\n`,
    ]);
    expect(codesOf((await plan(makeFolder(Object.fromEntries(files)), "timeout")).risks)).toContain(
      "ambiguous_task",
    );
  });

  it("offers what has changed along with the target", async () => {
    const root = makeRepo(SHOP);
    for (const n of [1, 2, 3]) {
      commit(root, `Change ${n}`, {
        "src/shipping.ts": `export function estimateDelivery() {\n  return ${n};\n}\n`,
        "CHANGELOG.md": `- ${n}\n`,
      });
    }
    expect(pathsOf((await plan(root, "estimateDelivery is wrong")).companions)).toEqual(["CHANGELOG.md"]);
  });
});

it("gives the same plan for a task saved with a byte-order mark and CRLF", async () => {
  const task = "Coupon bug\n\n```\nredeemCoupon('a')\n```\n";
  expect(await plan(shop, `\ufeff${task.replaceAll("\n", "\r\n")}`)).toEqual(await plan(shop, task));
});
