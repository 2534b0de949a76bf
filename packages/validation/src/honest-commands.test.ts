// A suggested command either runs the tests that it names, or says what it lacks.
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { linesIn, suggestionsIn } from "../test/suggest.js";
import { commandsForTests } from "./index.js";

const json = JSON.stringify;
const SECRET = "s3cr3tvalue9";
const TEST = 'test("adds", () => {});';
const NODE_TEST = 'const { test } = require("node:test");\nconst assert = require("node:assert");\n';
const scripted = (scripts, files = {}) =>
  makeFolder({ "package.json": json({ scripts }), "src/cart.test.js": TEST, ...files });
const CART = { tests: { "src/cart.test.js": [] } };

function run(root, command) {
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd: root, env, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

describe.skipIf(process.platform === "win32")("run for real", () => {
  it("runs a case whose name holds a secret with its whole file", async () => {
    const root = scripted(
      { test: "node --test" },
      {
        "src/cart.test.js": `${NODE_TEST}test("reads postgres://app:devpass1@db/shop", () => assert.fail());`,
      },
    );
    const lines = await linesIn(root, {
      tests: { "src/cart.test.js": ["reads postgres://app:[REDACTED]@db/shop"] },
    });
    expect(lines).toEqual(["node --test src/cart.test.js"]);
    expect(run(root, lines[0]).status).toBe(1);
  });

  it.each([
    [`JWT_SECRET=${SECRET}`, `process.env.JWT_SECRET.length, ${SECRET.length}`],
    [
      "DATABASE_URL=postgres://postgres:hunter2x@localhost/test",
      "new URL(process.env.DATABASE_URL).password.length, 8",
    ],
    ["env -u HOME MODE=test", 'process.env.MODE + process.env.HOME, "testundefined"'],
    ["NODE_PATH=$PWD/src", 'process.env.NODE_PATH, process.cwd() + "/src"'],
  ])("gives a test the real value of %s", async (assignment, pair) => {
    const root = scripted(
      { test: `${assignment} node --test` },
      {
        "src/cart.test.js": `${NODE_TEST}test("adds", () => assert.equal(${pair}));`,
        "src/other.test.js": `${NODE_TEST}test("adds", () => assert.fail());`,
      },
    );
    const lines = await linesIn(root, { tests: { "src/cart.test.js": ["adds"] } });
    expect(lines).toEqual([
      "npm test -- --test-name-pattern '^adds$' src/cart.test.js",
      "npm test -- src/cart.test.js",
    ]);
    expect(run(root, lines[0])).toMatchObject({ status: 0, output: expect.stringMatching(/pass 1\b/) });
  });

  it("keeps every project that Jest is to select", async () => {
    const projects = ["unit", "wire"].map((name) => ({
      displayName: name,
      testMatch: [`**/${name}/*.test.js`],
    }));
    const root = makeFolder({
      "package.json": json({ scripts: { test: "jest --selectProjects unit wire -i" }, jest: { projects } }),
      "wire/cart.test.js": TEST,
    });
    symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(root, "node_modules"));
    const [line] = await linesIn(root, { tests: { "wire/cart.test.js": [] } });
    expect(line).toBe("npx jest --selectProjects unit wire -i --runTestsByPath wire/cart.test.js");
    expect(run(root, line)).toMatchObject({ status: 0, output: expect.stringContaining("1 passed") });
  });
});

describe("a value that cannot be copied", () => {
  it.each([
    [
      { test: 'NODE_OPTIONS="$NODE_OPTIONS --experimental-vm-modules" jest' },
      "npm test -- --runTestsByPath src/cart.test.js",
    ],
    [{ test: "jest --config $CONFIG" }, "npm test -- --runTestsByPath src/cart.test.js"],
    [{ test: "HERE=`pwd` vitest" }, "npm test -- --run src/cart.test.js"],
    [{ test: "HERE=$PWD jest src" }, "npm test"],
    [{ test: "HERE=$PWD jest && echo done" }, "npm test"],
    [{ test: "HERE=$PWD npm run unit", unit: "jest" }, "npm test"],
    [{ test: "dotenv -e .env.test -- jest" }, "npm test -- --runTestsByPath src/cart.test.js"],
    [{ test: ". ./env.sh && jest" }, "npm test -- --runTestsByPath src/cart.test.js"],
    [
      { test: "node --env-file=.env node_modules/.bin/jest" },
      "npm test -- --runTestsByPath src/cart.test.js",
    ],
    [{ test: "npm run jest -- --config jest.unit.js", jest: "dotenv -- jest" }, "npm test"],
    [{ test: "npm run jest -- --config $CONFIG", jest: "jest" }, "npm test"],
    [{ test: "npm run with -- jest", with: "dotenv --" }, "npm test"],
    [
      { "test:watch": "npm run unit -- --watch", unit: "dotenv -- jest" },
      "npm run unit -- --runTestsByPath src/cart.test.js",
    ],
    [{ test: "env-cmd npm run unit", unit: "jest" }, "npm test"],
    [{ test: "aws-vault exec dev -- jest" }, "npm test -- --runTestsByPath src/cart.test.js"],
    [{ test: "nyc --require ts-node/register mocha" }, "npm test -- src/cart.test.js"],
    [{ test: "xvfb-run -a jest" }, "npm test -- --runTestsByPath src/cart.test.js"],
    [{ test: "export $(cat .env) && jest" }, "npm test -- --runTestsByPath src/cart.test.js"],
    [{ test: "cd src && TZ=UTC jest" }, "npm test"],
    [{ test: "pnpm --filter shop exec jest" }, "npm test"],
    [{ test: "npm run lint && npm run unit", unit: "node bin/prepare.js jest" }, "npm run unit"],
    [{ test: "docker compose run --rm app npx jest" }, "npm test"],
    [{ test: "./scripts/with-db.sh jest" }, "npm test"],
    [{ test: "firebase emulators:exec 'jest'" }, "npm test"],
    [{ test: "firebase emulators:exec 'jest --ci'" }, "npm test"],
    [{ test: "dotenv -- firebase emulators:exec jest" }, "npm test"],
    [{ test: "cross-env-shell HERE=$PWD jest" }, "npm test"],
    [{ test: "start-server-and-test dev 3000 unit", unit: "jest" }, "npm test"],
  ])("sends %j through the script", async (scripts, command) => {
    expect(await suggestionsIn(scripted(scripts), CART)).toMatchObject({
      commands: [{ command }],
      diagnostics: [],
    });
  });

  it("names a wrapper when the script would not do", async () => {
    const { commands } = await suggestionsIn(scripted({ test: "./with-db.sh jest --watch" }), CART);
    expect(commands[0].reason).toContain("lacks ./with-db.sh");
  });

  it("is named when the script would not do", async () => {
    const { commands, diagnostics } = await suggestionsIn(
      scripted({ test: `JWT_SECRET=${SECRET} A=1 jest --watch` }),
      CART,
    );
    expect(commands[0].command).toBe("A=1 npx jest --runTestsByPath src/cart.test.js");
    expect(commands[0].reason).toContain("lacks JWT_SECRET");
    expect(diagnostics).toMatchObject([
      { code: "command_incomplete", message: expect.stringContaining("JWT_SECRET") },
    ]);
  });

  it.each([
    ["TOKEN=§ CI=1 just test", "CI=1 just test"],
    ["cd src && A=$(pwd) TOKEN='§' just test", "cd src && A=$(pwd) just test"],
    ["export TOKEN=§ && just test", "just test"],
    ["export A=1 TOKEN=§; just test", "export A=1 ; just test"],
    ["TOKEN=§; just test", "just test"],
    ["just a | env -u CI TOKEN=§ just b 'c; D=1'", "just a | env -u CI just b 'c; D=1'"],
    ["just test || export TOKEN=§", "just test || true "],
  ])("is left out of the declared command %s, and named", async (line, command) => {
    const settings = { commands: [{ command: line.replace("§", `ghp_${"a1B2c3".repeat(6)}`) }] };
    const result = await suggestionsIn(makeFolder({ "a.txt": "a" }), { targets: ["a.txt"], settings });
    expect(result).toMatchObject({
      commands: [{ command, reason: expect.stringMatching(/lacks TOKEN$/) }],
      diagnostics: [{ code: "command_incomplete" }],
    });
    expect(json(result)).not.toContain("ghp_");
  });

  it.each([
    ["export DB_PASSWORD=§&&just test", "just test"],
    ["DB_PASSWORD=§;just test", "just test"],
    ["DB_PASSWORD=§;make", "make"],
    ["cd src&&export DB_PASSWORD=§&&CI=1 ./test.sh|cat", "cd src&&CI=1 ./test.sh|cat"],
    ["DB_PASSWORD='§;§' just test", "just test"],
  ])("takes no program with it from %s", async (line, command) => {
    const settings = { commands: [{ command: line.replaceAll("§", SECRET) }] };
    expect(await suggestionsIn(makeFolder({ "a.txt": "a" }), { targets: ["a.txt"], settings })).toMatchObject(
      {
        commands: [{ command, reason: expect.stringMatching(/lacks DB_PASSWORD$/) }],
        diagnostics: [{ code: "command_incomplete" }],
      },
    );
  });
});

it.each([
  { test: "npm run jest -- --config a.js" },
  { test: "npm run -s jest -i -- --config a.js --coverage" },
  { test: "yarn jest --config a.js" },
  { test: "pnpm run unit --config a.js", unit: "tsc && npm run jest --" },
  { test: 'run-s lint "jest -- --config a.js"' },
  { test: "npm run jest -- --config b.js lib && npm run jest -- --config a.js" },
  { test: "npm run jest -- --config b.js", "test:cart": "npm run jest -- --config a.js" },
  { test: "npm run ring -- a && npm run jest -- --config a.js", ring: "yarn round b", round: "yarn ring" },
])("passes on the words after a script's name in %j", async (scripts) => {
  expect(await linesIn(scripted({ ...scripts, jest: "jest" }), CART)).toEqual([
    "npx jest --config a.js --runTestsByPath src/cart.test.js",
  ]);
});

it.each([
  ["nyc --reporter text cross-env TZ=UTC jest", "TZ=UTC "],
  ["c8 --all env TZ=UTC jest", "TZ=UTC "],
  ["yarn cross-env TZ=UTC jest", "TZ=UTC "],
  ["pnpm exec cross-env TZ=UTC npm run unit", "TZ=UTC "],
  ["cross-env-shell TZ=UTC jest", "TZ=UTC "],
  ['cross-env-shell TZ=UTC "jest --ci"', "TZ=UTC "],
  ["set TZ=UTC&& jest", "TZ=UTC "],
  ["TZ=UTC concurrently npm:unit", "TZ=UTC "],
  ["(cd lib && make) && TZ=UTC jest", "TZ=UTC "],
  ["cd lib && make && cd .. && TZ=UTC jest", "TZ=UTC "],
  ["node --no-warnings --conditions=dev node_modules/.bin/jest", "NODE_OPTIONS=--conditions=dev "],
  ["rimraf .cache/jest && npx -y jest", ""],
  ["cd lib && TZ=UTC jest", ""],
])("calls the runner of %s directly", async (test, variables) => {
  expect(await suggestionsIn(scripted({ test, unit: "jest" }), CART)).toMatchObject({
    commands: [{ command: `${variables}npx jest --runTestsByPath src/cart.test.js` }],
    diagnostics: [],
  });
});

it.each([
  ["a.test.js", 'test.skip("test_off", () => {});\ntest("test_on", () => {});'],
  ["a.test.js", 'it.todo("test_off");\nit("test_on", () => {\n  test.skip(isSlow);\n});'],
  ["a.test.js", 'xit("test_off", () => {});\nit.skipIf(isSlow)("test_on", () => {});'],
  ["a.test.js", 'test("test_off", { skip: true }, () => {});\ntest("test_on", { skip: no }, () => {});'],
  ["a.test.js", 'describe.skip("a", () => {\n\n  it("test_off", () => {});\n});\nit("test_on", () => {});'],
  ["test_a.py", "@pytest.mark.skip\ndef test_off(): pass\n@pytest.mark.skipif(a)\ndef test_on(): pass"],
  ["test_a.py", '@unittest.skip("a")\nclass TestA:\n  def test_off(self): pass\ndef test_on(): pass'],
  [
    "a.test.js",
    'it("test_off", function () {\n  this.skip();\n});\nit("test_on", function () {\n  if (a) this.skip();\n});',
  ],
  [
    "test_a.py",
    'def test_off():\n  """Why."""\n  pytest.skip(WHY)\ndef test_on():\n  if a:\n    pytest.skip("a")',
  ],
  [
    "test_a.py",
    'class TestA(TestCase):\n  def test_off(self):\n    self.skipTest("a")\n  def test_on(self): pass',
  ],
  [
    "ATests.cs",
    'class ATests {\n  [Fact(Skip = "a")]\n  public void test_off() {}\n  [Fact]\n  public void test_on() {}\n}',
  ],
  [
    "ATests.cs",
    'class ATests {\n  [Test]\n  [Ignore("a")]\n  public void test_off() {}\n  [Test]\n  public void test_on() {}\n}',
  ],
  [
    "test/a_test.rb",
    'class ATest < Minitest::Test\n  def test_off\n    skip "a"\n  end\n  def test_on\n  end\nend',
  ],
  [
    "tests/ATest.php",
    "<?php\nclass ATest extends TestCase {\n  public function test_off()\n  {\n    $this->markTestSkipped();\n  }\n  public function test_on() {}\n}",
  ],
  ["tests/a.rs", "#[test]\n#[ignore]\nfn test_off() {}\n#[test]\nfn test_on() {}"],
  ["a_test.go", 'package a\nfunc Test_off(t *testing.T) {\n\tt.Skip("a")\n}\nfunc Test_on(t *testing.T) {}'],
  [
    "src/test/java/ATest.java",
    "class ATest {\n  @Disabled\n  @Test void test_off() {}\n  @Test void test_on() {}\n}",
  ],
])("filters on no skipped case of %s: %j", async (path, text) => {
  const manifests = {
    "Cargo.toml": '[package]\nname = "a"',
    "go.mod": "module a",
    "pom.xml": "<project/>",
    "A.csproj": "<Project/>",
  };
  const root = scripted({ test: "jest" }, { ...manifests, [path]: text });
  const [off, on] = text.match(/test_o\w+/gi);
  const [narrowest, file] = await linesIn(root, { tests: { [path]: [off, on] } });
  expect([narrowest.includes(off), narrowest.includes(on)]).toEqual([false, true]);
  expect(await linesIn(root, { tests: { [path]: [off] } })).toEqual([file]);
});

it.each([
  ["spec/a_spec.rb", 'describe "a" do\n  § do\n  end\nend', 'it "adds"', 'xit "adds"'],
  ["spec/a_spec.rb", 'describe "a" do\n  it "adds"§ do\n  end\nend', "", ", :skip"],
  ["test/a_test.exs", 'defmodule ATest do\n  §\n  test "adds" do\n  end\nend', "@tag :slow", "@tag :skip"],
  ["test/a_test.exs", 'defmodule ATest do\n  @moduletag §\n\n  test "adds" do\n  end\nend', ":slow", ":skip"],
  ["test_a.py", "pytestmark = pytest.mark.§\n\ndef test_adds(): pass", "skipif(a)", "skip"],
  [
    "test_a.py",
    "pytestmark = [\n  slow,\n  pytest.mark.§,\n]\ndef test_adds(): pass",
    "skipif(a)",
    'skip("a")',
  ],
])("drops the filter on %s, %j, when %j becomes %j", async (path, text, on, off) => {
  const tests = { [path]: [text.includes("test_adds") ? "test_adds" : "adds"] };
  const linesWith = (mark) =>
    linesIn(makeFolder({ "mix.exs": "", [path]: text.replace("§", mark) }), { tests });
  const lines = await linesWith(on);
  expect(lines).toHaveLength(2);
  expect(await linesWith(off)).toEqual([lines[1]]);
});

describe("Jest's roots", () => {
  const ROOTED = { "jest.config.js": 'module.exports = { roots: ["<rootDir>/lib"] };' };
  const commandsIn = async (root) => (await linesIn(root, CART))[0];

  it("keeps them all", async () => {
    expect(await commandsIn(scripted({ test: "jest --roots lib src" }))).toBe(
      "npx jest --roots lib src --runTestsByPath src/cart.test.js",
    );
  });

  it("takes another config for a test outside them", async () => {
    const other = { "jest.src.config.js": "module.exports = { roots: ['src'] };" };
    expect(await commandsIn(scripted({ test: "jest" }, { ...ROOTED, ...other }))).toBe(
      "npx jest --config jest.src.config.js --runTestsByPath src/cart.test.js",
    );
  });

  it("names no test that they leave out", async () => {
    const { commands, diagnostics } = await commandsForTests(scripted({ test: "jest" }, ROOTED), [
      "src/cart.test.js",
    ]);
    expect(json(commands)).not.toContain("cart.test.js");
    expect(diagnostics).toMatchObject([{ code: "no_test_command", paths: ["src/cart.test.js"] }]);
  });

  it("trusts roots that a program works out", async () => {
    const computed = { "jest.config.js": 'module.exports = { roots: ["lib", ...more] };' };
    expect(await commandsIn(scripted({ test: "jest" }, computed))).toContain("cart.test.js");
  });
});

describe("Cargo", () => {
  const CRATE = '[package]\nname = "shop"\n';
  const RUST = "#[cfg(test)]\nmod tests {\n#[test]\nfn adds() {}\n}\n";

  it.each([
    [
      { "src/lib.rs": '#[cfg(feature = "net")]\npub mod net;', "src/net.rs": "mod tcp;" },
      "src/net/tcp.rs",
      "--lib --features net -- net::tcp::",
    ],
    [{ "src/lib.rs": '#[path = "unix_impl.rs"] mod sys;' }, "src/unix_impl.rs", "--lib -- sys::"],
    [
      {
        "src/lib.rs":
          '// mod b;\nconst A: &str = "{";\n#[cfg(any(feature = "x", feature = "y"))] mod a { mod b; }',
      },
      "src/a/b.rs",
      "--lib --features x -- a::b::",
    ],
    [
      { "src/lib.rs": '#[cfg(feature = "x")] use a::b;\ncfg_net! { mod net; }' },
      "src/net.rs",
      "--lib -- net::",
    ],
    [{ "src/lib.rs": 'automod::dir!("src");' }, "src/net.rs", "--lib"],
    [
      { "Cargo.toml": `${CRATE}  [[test]]\n  name = "wire"\n  required-features = ["net"]\n` },
      "tests/wire.rs",
      "--test wire --features net",
    ],
  ])("follows %j", async (files, test, words) => {
    const root = makeFolder({ "Cargo.toml": CRATE, ...files, [test]: RUST });
    expect(await linesIn(root, { tests: { [test]: [] } })).toEqual([`cargo test ${words}`]);
  });

  it("enables the feature of a test module inside the file", async () => {
    const root = makeFolder({
      "Cargo.toml": CRATE,
      "src/lib.rs": RUST.replace("cfg(test)", 'cfg(all(test, feature = "net"))'),
    });
    expect((await linesIn(root, { tests: { "src/lib.rs": ["adds"] } }))[0]).toBe(
      "cargo test --lib --features net -- --exact tests::adds",
    );
  });
});

it.each([
  ["package.json", '{"scripts":{"test":"jest",}}', "a.js"],
  ["package.json", '// ours\n{"scripts":{"test":"jest"}}', "a.js"],
  ["Cargo.toml", "[package\n", "src/lib.rs"],
  ["pyproject.toml", "[tool.ruff\n", "a.py"],
  ["composer.json", "{", "a.php"],
])("warns of a %s that does not parse", async (name, text, target) => {
  const { diagnostics } = await suggestionsIn(makeFolder({ [name]: text, [target]: "" }), {
    targets: [target],
  });
  expect(diagnostics).toMatchObject([{ code: "manifest_unreadable", severity: "warning", paths: [name] }]);
});

it("parts a declared command's words at no-break spaces, except in quotes", async () => {
  const settings = { commands: [{ command: "just\u00a0test\u202f'a\u00a0b'" }] };
  expect(await linesIn(makeFolder({ "a.txt": "a" }), { targets: ["a.txt"], settings })).toEqual([
    "just test 'a\u00a0b'",
  ]);
});

it("gives commands for every test of a folder, and refuses a file that is not there", async () => {
  const tests = ["a", "b", "c", "d", "e"].map((name) => `${name}.test.js`);
  const root = scripted({ test: "jest" }, Object.fromEntries(tests.map((path) => [path, TEST])));
  const { commands } = await commandsForTests(root, [join(root, tests[0]), ...tests.slice(1)]);
  expect(commands[0].command).toBe(`npx jest --runTestsByPath ${tests.join(" ")}`);
  await expect(commandsForTests(root, ["f.test.js"])).rejects.toMatchObject({ code: "path_not_found" });
});
