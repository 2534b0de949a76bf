import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { linesIn } from "../../test/suggest.js";

const UNITTEST =
  "import unittest\nclass Mixin:\n  def test_shared(self): pass\nclass CartTest(Mixin, unittest.TestCase):\n  def test_adds(self): pass\n";
const JUNIT =
  "package shop;\nclass CartTest { @Test void adds() {} @Nested class Empty { @Test void sums() {} } }";
const JUNIT_PATH = "core/src/test/java/shop/CartTest.java";
const GO_TEST =
  'package cart\nfunc TestAdd(t *testing.T) { t.Run("two (new) items", func(t *testing.T) {}) }\n';
const RUST_TEST = "#[cfg(test)]\nmod tests {\n#[test]\nfn adds() {}\n}\n";
const CRATE = '[package]\nname = "shop"\n';
const CTEST = "ctest --test-dir build --output-on-failure --no-tests=error";

/** Each row: the project's other files, the test's path, text and closest cases, and the commands. */
it.each([
  [
    "pytest with uv",
    { "uv.lock": "a", "api/pyproject.toml": "[tool.pytest.ini_options]\n[tool.ruff]\n" },
    "api/tests/test_a b.py",
    UNITTEST,
    ["test_adds"],
    [
      "api$ uv run pytest 'tests/test_a b.py::CartTest::test_adds'",
      "api$ uv run pytest 'tests/test_a b.py'",
      "api$ uv run ruff check --no-fix 'tests/test_a b.py'",
    ],
  ],
  [
    "pytest with Poetry",
    { "pyproject.toml": "[tool.poetry]\n" },
    "-a_test.py",
    "def test_a(): pass\n",
    [],
    ["poetry run pytest ./-a_test.py"],
  ],
  [
    "unittest, where a mixin's case cannot be named",
    {},
    "tests/test_a.py",
    UNITTEST,
    ["test_shared"],
    ["python -m unittest tests.test_a"],
  ],
  [
    "manage.py",
    { "site/manage.py": "import django" },
    "site/cart/tests.py",
    UNITTEST,
    ["test_adds"],
    ["site$ python manage.py test cart.tests.CartTest.test_adds", "site$ python manage.py test cart.tests"],
  ],
  [
    "runtests.py",
    { "tests/runtests.py": "from django.test.utils import get_runner" },
    "tests/cart/tests.py",
    UNITTEST,
    [],
    ["python tests/runtests.py cart.tests"],
  ],
  [
    "Go, with a build tag and a subtest",
    { "api/go.mod": "module a" },
    "api/cart/a_test.go",
    `//go:build slow && !windows\n\n${GO_TEST}`,
    ["two (new) items"],
    [
      "api$ go test -tags slow ./cart -run '^TestAdd$/^two_\\(new\\)_items$'",
      "api$ go test -tags slow ./cart",
    ],
  ],
  [
    "a testify suite",
    { "go.mod": "module a" },
    "a_test.go",
    "package a\nfunc (s *CartSuite) TestAdd() {}\nfunc TestCart(t *testing.T) {}\n",
    ["TestAdd"],
    ["go test . -run '^TestCart$/^TestAdd$'", "go test ."],
  ],
  [
    "a workspace member's library",
    {
      "Cargo.toml": '[workspace]\nmembers = [\n  "crates/*",\n]\n',
      "crates/a/Cargo.toml": CRATE,
      "crates/a/src/lib.rs": "mod cart;",
    },
    "crates/a/src/cart/mod.rs",
    RUST_TEST,
    ["adds"],
    ["cargo test -p shop --lib -- --exact cart::tests::adds", "cargo test -p shop --lib -- cart::"],
  ],
  [
    "a gated Cargo test",
    { "Cargo.toml": `${CRATE}[features]\nfull = []\n` },
    "tests/cart.rs",
    `#![cfg(all(feature = "tax", not(feature = "wasm")))]\n${RUST_TEST}`,
    [],
    ["cargo test --test cart --features full,tax"],
  ],
  [
    "a module of a declared Cargo test",
    {
      "Cargo.toml": `${CRATE}autotests = false\n[[test]]\nname = "all"\npath = "tests/main.rs"\n`,
      "tests/main.rs": "mod cart;",
    },
    "tests/cart.rs",
    RUST_TEST,
    [],
    ["cargo test --test all -- cart::"],
  ],
  [
    "a Maven module",
    { mvnw: "#!/bin/sh", "pom.xml": "<module>core</module>", "core/pom.xml": "<project/>" },
    JUNIT_PATH,
    JUNIT,
    ["adds", "sums"],
    [
      "./mvnw -pl core -am test -Dtest='shop.CartTest#adds,shop.CartTest$Empty#sums' -Dsurefire.failIfNoSpecifiedTests=false",
      "./mvnw -pl core -am test -Dtest=shop.CartTest -Dsurefire.failIfNoSpecifiedTests=false",
    ],
  ],
  [
    "a Gradle module",
    { gradlew: "#!/bin/sh", "settings.gradle": "include ':core'" },
    JUNIT_PATH,
    JUNIT,
    ["adds"],
    ["./gradlew :core:test --tests shop.CartTest.adds", "./gradlew :core:test --tests shop.CartTest"],
  ],
  [
    "a renamed Gradle module",
    { "settings.gradle": "include 'shop-core'", "core/build.gradle": "" },
    JUNIT_PATH,
    JUNIT,
    [],
    ["gradle -p core test --tests shop.CartTest"],
  ],
  [
    "RSpec",
    { Gemfile: "" },
    "spec/cart_spec.rb",
    "RSpec.describe Cart do\n  it 'adds' do\n  end\nend\n",
    ["adds"],
    ["bundle exec rspec spec/cart_spec.rb:2", "bundle exec rspec spec/cart_spec.rb"],
  ],
  [
    "Minitest",
    {},
    "test/cart_test.rb",
    "class CartTest < Minitest::Test\n  def test_adds\n  end\nend\n",
    ["test_adds"],
    ["ruby -Ilib -Itest test/cart_test.rb -n '/^test_adds$/'", "ruby -Ilib -Itest test/cart_test.rb"],
  ],
  [
    "Rails",
    { Gemfile: "", "bin/rails": "" },
    "test/cart_test.rb",
    "",
    [],
    ["bin/rails test test/cart_test.rb"],
  ],
  [
    "PHPUnit",
    { "composer.json": "{}" },
    "tests/CartTest.php",
    "<?php class CartTest extends TestCase { public function testAdds() {} }",
    ["testAdds"],
    [
      "vendor/bin/phpunit --filter '/::testAdds\\b/' tests/CartTest.php",
      "vendor/bin/phpunit tests/CartTest.php",
    ],
  ],
  [
    "dotnet",
    { "tests/Shop.Tests.csproj": "<Project/>" },
    "tests/Unit/CartTests.cs",
    "namespace Shop;\nclass CartTests { [Fact] public void Adds() {} }",
    ["Adds"],
    [
      "tests$ dotnet test Shop.Tests.csproj --filter 'FullyQualifiedName~Shop.CartTests.Adds'",
      "tests$ dotnet test Shop.Tests.csproj --filter 'FullyQualifiedName~Shop.CartTests'",
    ],
  ],
  [
    "CTest",
    {
      "CMakeLists.txt": "enable_testing()",
      "test/CMakeLists.txt":
        "add_executable(cart_test cart_test.c)\nadd_test(NAME cart_test COMMAND cart_test)",
    },
    "test/cart_test.c",
    "",
    [],
    [`cmake -B build && cmake --build build --target cart_test && ${CTEST} -R '^cart_test$'`],
  ],
  [
    "a Makefile's rule for the file",
    { "tests/Makefile": "test:\ntest-cart: cart\n" },
    "tests/cart.c",
    "",
    [],
    ["tests$ make test-cart"],
  ],
  ...["cartTests", "carttest", "cart_tests", "test_cart"].map((name) => [
    `a Makefile's rule for ${name}`,
    { Makefile: `test:\ntest-cart: ${name}\n` },
    `tests/${name}.c`,
    "",
    [],
    ["make test-cart"],
  ]),
  [
    "a Makefile's general rule",
    { Makefile: "test := 1\ncheck: all\n" },
    "tests/cart.tcl",
    "",
    [],
    ["make check"],
  ],
])("suggests for %s", async (_, files, path, text, cases, expected) => {
  expect(await linesIn(makeFolder({ ...files, [path]: text }), { tests: { [path]: cases } })).toEqual(
    expected,
  );
});

it.each([
  [{ "pytest.ini": "", "tests/test_a.py": "" }, "a.py", "python -m pytest"],
  [{ "tests/test_a.py": UNITTEST }, "a.py", "python -m unittest discover -s tests"],
  [{ "go.mod": "module a", "cart/b_test.go": GO_TEST }, "cart/a.go", "go test ./cart"],
  [{ "Cargo.toml": CRATE }, "src/lib.rs", "cargo test"],
  [{ "pom.xml": "<project/>" }, "src/main/java/A.java", "mvn test"],
  [{ "build.gradle.kts": "" }, "src/main/kotlin/A.kt", "gradle test"],
  [{ ".rspec": "" }, "lib/a.rb", "rspec"],
  [{ "composer.json": "{}", "phpunit.xml": "" }, "src/A.php", "vendor/bin/phpunit"],
  [{ "Shop.sln": "" }, "src/A.cs", "dotnet test Shop.sln"],
])("falls back to the package's tests in %j", async (files, target, expected) => {
  expect(await linesIn(makeFolder({ ...files, [target]: "" }), { targets: [target] })).toEqual([expected]);
});
