import { makeRepo } from "@firstread/testing";
import { expect, it, onTestFinished } from "vitest";
import { openRepo } from "../open-repo.js";

const SHOP = {
  "package.json": JSON.stringify({ scripts: { test: "jest", lint: "eslint ." } }),
  "CHANGELOG.md": "# Changes\n",
  "README.md": "# Shop\n\nA coupon lowers the total, and expires after a week.\n",
  "src/coupon.js": "export function redeemCoupon(total) {}\n",
  "src/coupon.test.js":
    'import { redeemCoupon } from "./coupon.js";\ntest("a coupon expires", redeemCoupon);\n',
};

async function plan(task, files = {}, options = {}) {
  const repo = openRepo(makeRepo({ ...SHOP, ...files }));
  onTestFinished(() => repo.close());
  const result = await repo.plan(task, options);
  return { ...result, commands: result.commands.map(({ command }) => command) };
}

it("gives a change to the docs only the commands that the project declares for them", async () => {
  const task = "Fix the typo about coupons in README.md";
  const { targetFiles, commands } = await plan(task);
  expect(targetFiles[0].path).toBe("README.md");
  expect(commands).toEqual([]);
  const declared = JSON.stringify({ commands: [{ command: "make spelling", paths: ["*.md"] }] });
  expect((await plan(task, { "firstread.json": declared })).commands).toEqual(["make spelling"]);
  expect((await plan(task, {}, { paths: ["src/coupon.js"] })).commands.join()).toContain("coupon.test.js");
});

it("does not run another language's test because it shares words with the task", async () => {
  const { targetFiles, commands } = await plan("plot_usage.py crashes when a chart is empty", {
    "scripts/plot_usage.py": "def draw_chart(rows):\n    return rows[0]\n",
    "src/cart.test.js": 'test("crashes when a chart is empty", () => {});\n',
  });
  expect(targetFiles[0].path).toBe("scripts/plot_usage.py");
  expect(commands.join()).not.toContain("cart.test.js");
});

it("suggests nothing to change or run when nothing matches", async () => {
  expect(await plan("xylophone")).toMatchObject({ targetFiles: [], companions: [], commands: [] });
});
