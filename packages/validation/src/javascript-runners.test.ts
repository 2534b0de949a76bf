import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { suggestIn } from "../test/suggest.js";

const installed = fileURLToPath(new URL("../node_modules", import.meta.url));
const ODD_TITLE = "-costs $5 (it's `net`) [a|b]? $(touch escaped)";
const ODD_FILE = "-it's $(touch escaped) [id].test.cjs";

/** A test file whose cases log their own ids when they run. */
function testFile(id, header = "") {
  const mark = (name) => `() => { require("node:fs").appendFileSync(process.env.RAN, "${id}:${name}\\n"); }`;
  return `${header}
describe("cart", () => {
  it("adds", ${mark("adds")});
  it("adds twice", ${mark("twice")});
  it("never adds", ${mark("never")});
  it(${JSON.stringify(ODD_TITLE)}, ${mark("odd")});
  for (const n of [1]) it(\`holds \${n} item\`, ${mark("holds")});
});
`;
}
const everyCase = (id) => ["adds", "holds", "never", "odd", "twice"].map((name) => `${id}:${name}`);
const manifest = (fields) => JSON.stringify({ name: "fixture", ...fields });

function makeProject(files) {
  const root = makeFolder(files);
  symlinkSync(installed, join(root, "node_modules"));
  return root;
}

/** Runs a suggestion in a real shell, and returns the ids of the cases that ran. */
function run(root, { command, cwd }) {
  const log = join(root, "ran.log");
  rmSync(log, { force: true });
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    TMPDIR: process.env.TEST_SCRATCH,
    RAN: log,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  const result = spawnSync("sh", ["-c", command], { cwd: join(root, cwd), env, encoding: "utf8" });
  expect(result.status, `${command}\n${result.stdout}${result.stderr}`).toBe(0);
  expect(existsSync(join(root, cwd, "escaped"))).toBe(false);
  return readFileSync(log, "utf8").trim().split("\n").sort();
}

const GUARD = `if (process.env.SHOP_MODE !== "a b" || !globalThis.prepared) throw new Error("not set up");`;

describe.skipIf(process.platform === "win32").each([
  ["vitest", "vitest --globals --coverage --config unit.config.mjs", ""],
  ["jest", "jest --watch --coverage --setupFiles ./setup.cjs -i test", ""],
  ["mocha", "mocha --reporter dot -r ./setup.cjs 'test/**/*.cjs' --watch", ""],
  [
    "node:test",
    "node --require ./setup.cjs --test --test-reporter dot test/",
    `const { describe, it } = require("node:test");`,
  ],
])("%s", (_, script, header) => {
  const files = {
    "package.json": manifest({ workspaces: ["packages/*"] }),
    "packages/shop/package.json": manifest({
      name: "shop",
      scripts: { test: "SHOP_MODE='a b' npm run unit", unit: script },
    }),
    "packages/shop/setup.cjs": "globalThis.prepared = true;",
    "packages/shop/unit.config.mjs": `export default { test: { setupFiles: ["./setup.cjs"] } };`,
    "packages/shop/test/cart.test.cjs": testFile("cart", header + GUARD),
    "packages/shop/test/old/test/cart.test.cjs": testFile("old", header + GUARD),
    [`packages/shop/${ODD_FILE}`]: testFile("odd", header + GUARD),
  };

  it("runs only the given cases, then only their file, with the script's set-up", async () => {
    const root = makeProject(files);
    const [cases, file] = await suggestIn(root, {
      tests: { "packages/shop/test/cart.test.cjs": ["adds", `holds \${n} item`] },
    });
    expect(cases.cwd).toBe("packages/shop");
    expect(run(root, cases)).toEqual(["cart:adds", "cart:holds"]);
    expect(run(root, file)).toEqual(everyCase("cart"));
  });

  it("keeps odd file and test names as text", async () => {
    const root = makeProject(files);
    const [cases] = await suggestIn(root, { tests: { [`packages/shop/${ODD_FILE}`]: [ODD_TITLE] } });
    expect(run(root, cases)).toEqual(["odd:odd"]);
  });
});

describe.skipIf(process.platform === "win32")("special set-ups", () => {
  it("keeps Mocha's configured spec from adding every other file", async () => {
    const root = makeProject({
      "package.json": manifest({ scripts: { test: "mocha" } }),
      ".mocharc.yml": "spec: test/*.js\n",
      "test/a.js": testFile("a"),
      "test/b.js": testFile("b"),
      "test/c.js": testFile("c"),
    });
    const [files] = await suggestIn(root, { tests: { "test/a.js": [], "test/c.js": [] } });
    expect(run(root, files)).toEqual([...everyCase("a"), ...everyCase("c")]);
  });

  it("gives Jest the Node flag that ES modules need, and selects a table of cases", async () => {
    const root = makeProject({
      "package.json": manifest({
        type: "module",
        scripts: { test: "node --experimental-vm-modules node_modules/jest/bin/jest.js" },
      }),
      "a.test.js": `import { appendFileSync } from "node:fs";
test.each([1, 2])("row %i", (n) => appendFileSync(process.env.RAN, n + "\\n"));
test("not a row 3", () => appendFileSync(process.env.RAN, "other\\n"));`,
    });
    const [cases] = await suggestIn(root, { tests: { "a.test.js": ["row %i"] } });
    expect(run(root, cases)).toEqual(["1", "2"]);
  });

  it("reaches a subtest of node:test through its parent", async () => {
    const root = makeProject({
      "a.test.cjs": `const test = require("node:test");
const mark = (id) => require("node:fs").appendFileSync(process.env.RAN, id + "\\n");
test("parent", async (t) => { await t.test("child", () => mark("child")); });
test("other", () => mark("other"));`,
    });
    const [cases] = await suggestIn(root, { tests: { "a.test.cjs": ["child"] } });
    expect(run(root, cases)).toEqual(["child"]);
  });
});
