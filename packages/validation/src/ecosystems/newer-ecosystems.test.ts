import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { linesIn } from "../../test/suggest.js";

const DART = "void main() { group('cart', () { test('adds (two)', () {}); }); }";
const XCTEST = "class CartTests: XCTestCase { func testAdds() {} }";

/** Each row: the project's other files, the test's path, text and closest case, and the commands. */
it.each([
  [
    "Flutter, beside Rust",
    { "Cargo.toml": "[workspace]", "app/pubspec.yaml": "dependencies:\n  flutter:\n    sdk: flutter" },
    "app/test/cart_test.dart",
    DART,
    "adds (two)",
    [
      "app$ flutter test test/cart_test.dart --name 'cart adds \\(two\\)$'",
      "app$ flutter test test/cart_test.dart",
      "app$ flutter analyze",
    ],
  ],
  [
    "Mix",
    { "mix.exs": "" },
    "test/cart_test.exs",
    'defmodule CartTest do\n  test "adds" do\n  end\nend',
    "adds",
    ["mix test test/cart_test.exs:2", "mix test test/cart_test.exs"],
  ],
  [
    "a Swift package",
    { "Package.swift": "" },
    "Tests/ShopTests/CartTests.swift",
    XCTEST,
    "testAdds",
    ["swift test --filter '\\.CartTests/testAdds\\b'", "swift test --filter '\\.CartTests\\b'"],
  ],
  [
    "Xcode",
    { "Shop.xcodeproj/project.pbxproj": "x" },
    "ShopTests/CartTests.swift",
    XCTEST,
    "testAdds",
    [
      "xcodebuild test -scheme Shop -only-testing:ShopTests/CartTests/testAdds",
      "xcodebuild test -scheme Shop -only-testing:ShopTests/CartTests",
    ],
  ],
  [
    "sbt",
    { "build.sbt": "" },
    "src/test/scala/CartSuite.scala",
    'package shop\nclass CartSuite { test("adds") {} }',
    "adds",
    ["sbt 'testOnly shop.CartSuite'"],
  ],
  [
    "busted",
    {},
    "spec/cart_spec.lua",
    'it("adds one-off", function() end)',
    "adds one-off",
    ["busted spec/cart_spec.lua --filter='adds one%-off$'", "busted spec/cart_spec.lua"],
  ],
  [
    "Zig",
    {},
    "cart.zig",
    'test "adds" {}',
    "adds",
    ["zig test cart.zig --test-filter adds", "zig test cart.zig"],
  ],
  [
    "Zig's build",
    { "build.zig": "" },
    "cart.zig",
    'const t = @import("tax");\ntest "adds" {}',
    "adds",
    ["zig build test"],
  ],
  [
    "Bats",
    {},
    "test/cart.bats",
    '@test "adds" {\n  true\n}',
    "adds",
    ["bats --filter '^adds$' test/cart.bats", "bats test/cart.bats"],
  ],
  [
    "Terraform",
    {},
    "net/tests/vpc.tftest.hcl",
    'run "plans" {}',
    "plans",
    ["net$ terraform test -filter=tests/vpc.tftest.hcl"],
  ],
  [
    "Cypress, beside Jest",
    { "package.json": '{"scripts": {"test": "jest"}}', "cypress.config.ts": "" },
    "cypress/e2e/cart.cy.ts",
    'it("adds", () => {});',
    "adds",
    ["npx cypress run --spec cypress/e2e/cart.cy.ts"],
  ],
])("runs a test with %s", async (_, files, path, text, name, commands) => {
  expect(await linesIn(makeFolder({ ...files, [path]: text }), { tests: { [path]: [name] } })).toEqual(
    commands,
  );
});
