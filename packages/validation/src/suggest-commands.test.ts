import { execFileSync } from "node:child_process";
import { splitCommands } from "@firstread/agents";
import { makeFolder } from "@firstread/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { linesIn } from "../test/suggest.js";
import { commandLine } from "./shell.js";

const TEST = `test("adds", () => {});`;
const json = JSON.stringify;
const suggest = (files, input) => linesIn(makeFolder(files), input);

describe("the list", () => {
  const files = {
    "package.json": json({ scripts: { test: "jest", typecheck: "tsc", lint: "eslint ." } }),
    ...Object.fromEntries(["a", "b", "c", "d"].map((name) => [`test/${name}.test.js`, TEST])),
    "test/helper.js": "export const one = 1;",
    "src/a.js": "",
    "README.md": "Hello",
  };

  it("goes from the closest case to the best files to the checks, and leaves helpers out", async () => {
    const tests = {
      "test/helper.js": [],
      "test/a.test.js": ["adds"],
      "test/b.test.js": ["adds"],
      "test/c.test.js": [],
      "test/d.test.js": [],
    };
    expect(await suggest(files, { targets: ["src/a.js"], tests })).toEqual([
      "npx jest --runTestsByPath test/a.test.js -t '^adds$'",
      "npx jest --runTestsByPath test/a.test.js test/b.test.js test/c.test.js",
      "npm run typecheck",
      "npm run lint",
    ]);
  });

  it("falls back to the package's tests, but not for a doc or for nothing", async () => {
    expect((await suggest(files, { targets: ["src/a.js"] }))[0]).toBe("npm test");
    expect(await suggest(files, { targets: ["README.md"] })).toEqual([]);
    expect(await suggest(files, {})).toEqual([]);
  });

  it("puts declared commands first, where their paths match", async () => {
    const commands = [
      { command: "./check {tests}", cwd: "test/" },
      { command: "make docs", paths: ["docs/"] },
      { command: "make style", paths: ["*.js"] },
    ];
    const odd = { ...files, "test/$& b.test.js": TEST };
    const lines = await suggest(odd, {
      targets: ["src/a.js"],
      tests: { "test/$& b.test.js": [] },
      settings: { commands },
    });
    expect(lines.slice(0, 2)).toEqual(["test$ ./check '$& b.test.js'", "make style"]);
    expect((await suggest(files, { targets: ["src/a.js"], settings: { commands } }))[0]).toBe("make style");
  });
});

describe("JavaScript projects", () => {
  it.each([
    [{ "pnpm-lock.yaml": "a: 1" }, "pnpm exec jest"],
    [{ "yarn.lock": "a" }, "yarn jest"],
    [{ "bun.lockb": new Uint8Array([0, 1]) }, "bunx jest"],
    [{ "package.json": json({ packageManager: "pnpm@9.0.0" }), "yarn.lock": "a" }, "pnpm exec jest"],
    [{ "package.json": json({ devDependencies: { jest: "1" } }), ".yarnrc.yml": "a: 1" }, "yarn run -T jest"],
    [{ "package.json": "{ broken" }, "npx jest"],
  ])("takes the package manager from %j", async (root, program) => {
    const files = {
      "package.json": "{}",
      ...root,
      "web/package.json": json({ scripts: { test: "jest" } }),
      "web/a.test.js": TEST,
    };
    expect(await suggest(files, { tests: { "web/a.test.js": [] } })).toEqual([
      `web$ ${program} --runTestsByPath a.test.js`,
    ]);
  });

  it("picks the script that is meant for the test", async () => {
    const scripts = {
      test: "vitest",
      "test:slow": "vitest -c slow.config.js",
      "test:browser": "karma start",
    };
    const files = {
      "package.json": json({ scripts }),
      "slow.config.js": `export default { test: { include: ["./system/**"] } };`,
      "lib/package.json": "{}",
      "lib/a.test.js": TEST,
      "system/b.test.js": TEST,
      "browser/c.test.js": TEST,
    };
    expect(
      await suggest(files, {
        tests: { "lib/a.test.js": [], "system/b.test.js": [], "browser/c.test.js": [] },
      }),
    ).toEqual([
      "npx vitest run lib/a.test.js",
      "npx vitest run -c slow.config.js system/b.test.js",
      "npm run test:browser",
    ]);
  });

  it("offers no script that is a placeholder or rewrites files", async () => {
    const scripts = { test: 'echo "Error: no test specified" && exit 1', lint: "eslint --fix" };
    expect(await suggest({ "package.json": json({ scripts }), "a.js": "" }, { targets: ["a.js"] })).toEqual(
      [],
    );
  });

  it("doesn't filter by a computed title", async () => {
    const files = {
      "package.json": json({ scripts: { test: "mocha" } }),
      "a.test.js": "it(add.name, () => {});",
    };
    expect(await suggest(files, { tests: { "a.test.js": ["add.name"] } })).toEqual(["npx mocha a.test.js"]);
  });
});

it.skipIf(process.platform === "win32")("quotes any word so that a real shell passes it on unchanged", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a-='\"$`\\ \n*?~#;&|<>(){}[]!é订") });
  const words = fc.sample(word, { seed: 2, numRuns: 500 });
  const printed = execFileSync("sh", ["-c", commandLine("printf", "%s\\0", words)], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
  expect(splitCommands(commandLine(words))).toEqual([words]);
});

it("selects a Minitest case by its title, however the framework spells that", async () => {
  const files = { "test/cart_test.rb": 'describe Cart do\n  it "adds  two items (net)" do\n  end\nend\n' };
  const [line] = await suggest(files, { tests: { "test/cart_test.rb": ["adds  two items (net)"] } });
  const pattern = new RegExp(line.match(/-n '\/(.*)\/'$/)[1]);
  for (const name of ["test_0001_adds  two items (net)", "test_adds_two_items_(net)"])
    expect(name).toMatch(pattern);
  expect("test_adds_two_items_(net)_twice").not.toMatch(pattern);
});
