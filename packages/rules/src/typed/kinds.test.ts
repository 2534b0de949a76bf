import { describe, expect, it } from "vitest";
import { judgeIn, project } from "../../test/check-file.js";
import { add, edit, py, ts } from "../../test/check-table.js";

function table(name, check, rows, files) {
  it.each(rows.map(([outcome, ...steps]) => [outcome, JSON.stringify(steps).slice(0, 140), steps]))(
    `${name} is %s for %s`,
    async (outcome, _, steps) => {
      expect(await judgeIn(project([check], files), ...steps)).toMatchObject({ outcome, diagnostics: [] });
    },
  );
}

const ruby = (text) => add("app/a.rb", text);

table(
  "a forbidden structure",
  {
    files: ["app/**/*.rb"],
    except: "app/legacy/",
    forbid: { language: "ruby", pattern: "Time.now" },
    examples: { breach: ["due = Time.now + 1.day"], fine: ["due = Time.current", "# Time.now is banned"] },
  },
  [
    ["ignored", ruby("é = '€😀'\nx = Time.now")],
    ["followed", ruby("x = 'Time.now' # Time.now")],
    ["unknown", add("lib/a.rb", "x = Time.now")],
    ["unknown", add("app/legacy/a.rb", "x = Time.now")],
    ["unknown", edit("app/a.rb", "x = Time.now", "y = Time.now")],
    ["followed", edit("app/a.rb", "x = Time.now", "x = Time.now\ny = 1")],
    ["ignored", edit("app/a.rb", "x = Time.now", "x = Time.now\ny = 1\nx = Time.now")],
    ["ignored", edit("app/a.rb", "x = Time.now\na\nb", "a\nb\ny = Time.now")],
    ["unknown", edit("app/a.rb", "a\nx = Time.now", "a"), add("app/b.rb", "b\nx = Time.now")],
  ],
);

table(
  "a forbidden kind of node",
  {
    forbid: { language: "typescript", kind: "class_declaration" },
    examples: { breach: ["class A {}"], fine: ["const a = 'class A {}';"] },
  },
  [
    ["ignored", add("web/A.tsx", "class A { b = <i />; }")],
    ["ignored", add("web/A.vue", '<template>a</template>\n<script lang="ts">\nclass A {}\n</script>')],
    ["unknown", edit("src/a.ts", "class A {\n}", "class A {\n  b = 1;\n}")],
    ["unknown", py("class A: pass")],
  ],
);

it.each([
  ["python", "a.py", "print($$$A)", "print(1, 2)"],
  ["javascript", "a.ts", "$A == $B", "if (a == b) c();"],
  [
    "go",
    "a.go",
    { context: "func f() { fmt.Println($$$) }", selector: "call_expression" },
    'func g() { fmt.Println("a") }',
  ],
  ["rust", "a.rs", "$A.unwrap()", "fn f() { a().unwrap(); }"],
  ["php", "a.php", "dd($$$A)", "dd($user);"],
  ["java", "A.java", "System.exit($A)", "class A { void f() { System.exit(1); } }"],
  ["kotlin", "A.kt", "println($A)", "fun f() { println(1) }"],
  ["elixir", "a.ex", "IO.inspect($A)", "IO.inspect(x)"],
  ["csharp", "A.cs", "Console.WriteLine($A)", "class A { void F() { Console.WriteLine(1); } }"],
  ["swift", "a.swift", "print($A)", "func f() { print(1) }"],
  [
    "dart",
    "a.dart",
    { context: "void f() { print($A); }", selector: "expression_statement" },
    "void g() { print(1); }",
  ],
  ["scala", "a.scala", "println($A)", "def f() = println(1)"],
  ["lua", "a.lua", "print($A)", "print(1)"],
  ["shell", "a.sh", "eval $A", "eval x"],
  ["hcl", "a.tf", "acl = $A", 'resource "a" "b" { acl = "public" }'],
])("matches a pattern with variables in %s", async (language, name, pattern, code) => {
  const root = project([{ forbid: { language, pattern }, examples: { breach: [code], fine: ["a"] } }]);
  const judged = await judgeIn(root, add(`src/${name}`, `${language === "php" ? "<?php" : ""}\n${code}`));
  expect(judged).toMatchObject({ outcome: "ignored", evidence: [{ line: 2 }], diagnostics: [] });
});

describe("text", () => {
  table(
    "text in code",
    {
      forbid: { regex: "text-\\[\\d+px\\]" },
      examples: { breach: ["'text-[4px]'"], fine: ["// text-[4px]"] },
    },
    [
      ["ignored", add("app/a.html.erb", '<p class="text-[9px]">')],
      ["followed", add("app/a.html.erb", "<%# text-[9px] %>")],
      ["unknown", add("README.md", "text-[9px]")],
    ],
  );
  table(
    "text in comments",
    { forbid: { text: "TODO", in: "comments" }, examples: { breach: ["// TODO"], fine: ["f('TODO')"] } },
    [
      ["ignored", py("a = 1  # TODO")],
      ["followed", py("a = '# TODO'")],
    ],
  );
});

table(
  "something required in each structure",
  {
    files: "*_test.go",
    when: { language: "go", kind: "function_declaration", regex: "^func Test" },
    require: { text: "t.Parallel()" },
    examples: { breach: ["func TestA(t *T) {}"], fine: ["func TestA(t *T) { t.Parallel() }"] },
  },
  [
    ["ignored", add("a_test.go", "func TestA(t *T) {\n\tt.Parallel()\n}\nfunc TestB(t *T) {\n}")],
    ["followed", add("a_test.go", "func TestA(t *T) {\n\tt.Parallel()\n}")],
    ["unknown", edit("a_test.go", "func TestA(t *T) {\n}", "func TestA(t *T) {\n\tf()\n}")],
  ],
);

table(
  "something required in each file",
  { files: "*.py", require: { text: "SPDX", in: "comments" }, examples: { breach: ["a"], fine: ["# SPDX"] } },
  [
    ["ignored", py("a = 1")],
    ["ignored", edit("app/a.py", "# SPDX\na", "a")],
    ["unknown", edit("app/a.py", "a", "b")],
  ],
);

table(
  "a limit on imports",
  {
    except: "src/db/",
    forbidImport: ["pg", "src/db/pool"],
    examples: { breach: ["import pg from 'pg';"], fine: ["import a from 'pg-format';"] },
  },
  [
    ["ignored", add("src/api/a.ts", "import { pool } from '../db/pool.js';")],
    ["ignored", add("src/api/a.ts", "export * from '@/db/pool';")],
    ["ignored", add("src/api/a.py", "from src.db.pool import a")],
    ["ignored", add("lib/a.dart", "import 'package:pg/pg.dart';")],
    ["followed", add("src/api/a.ts", "import { a } from '../db/pools';")],
    ["unknown", add("src/db/a.ts", "import pg from 'pg';")],
  ],
);

table(
  "protected paths",
  {
    protect: { paths: "db/migrate/", allow: ["add"] },
    examples: { breach: ["db/migrate/1.rb"], fine: [{ path: "db/migrate/2.rb", status: "added" }] },
  },
  [
    ["ignored", edit("db/migrate/1.rb", "a", "b")],
    ["followed", add("db/migrate/2.rb", "a")],
    ["unknown", ts("a")],
  ],
);

table(
  "names",
  {
    files: "db/",
    name: { regex: "^\\d{4}_\\w+\\.sql$" },
    examples: { breach: ["db/a.sql"], fine: ["db/0001_a.sql"] },
  },
  [
    ["ignored", add("db/1_a.sql", "a")],
    ["followed", add("db/0002_b.sql", "a")],
    ["unknown", edit("db/old.sql", "a", "b")],
  ],
);

table(
  "a companion",
  {
    files: "api/*.proto",
    alsoChange: "docs/api.md",
    examples: { breach: ["api/a.proto"], fine: ["api/a.proto docs/api.md"] },
  },
  [
    ["ignored", edit("api/a.proto", "a", "b")],
    ["followed", edit("api/a.proto", "a", "b"), edit("docs/api.md", "a", "b")],
    ["unknown", edit("docs/api.md", "a", "b")],
  ],
);

table(
  "a command to run",
  { files: "*.ts", run: "make lint", examples: { breach: ["make test"], fine: ["make lint"] } },
  [
    ["ignored", ts("a"), "git status"],
    ["followed", ts("a"), "make lint"],
    ["unknown", ts("a")],
    ["unknown", py("a"), "git status"],
  ],
);

table(
  "a banned command",
  { neverRun: "git push --force", examples: { breach: ["git push -f"], fine: ["git push"] } },
  [
    ["ignored", "git status && git push --force origin a"],
    ["followed", "git push origin a"],
    ["unknown", ts("a")],
  ],
);

it.each([
  ["git add -A", undefined, "git add --all", "git add src/a.ts"],
  ["git add .", undefined, "cd web && git add .", "git add ./a.ts"],
  ["surreal import", undefined, "surreal import --ns a b.surql", "surreal start"],
  ["rm -rf", undefined, "rm -fr build", "rm -r build"],
  ["git --no-verify", undefined, "git commit -nm x", "git commit -m x"],
  ["git push origin main", undefined, "git push -u origin main", "git push origin topic"],
  ["sudo", undefined, "sudo -u ann make", "make"],
  ["pytest", "uv run pytest", "python -m pytest", "uv run pytest -k a"],
  ["git commit", "git commit --signoff", "git commit -m x", "git commit -sm x"],
  ["npm test", "CI=1 npm test", "npm run test", "env CI=true npm run test"],
  ["go test", "go test -race", "go test ./...", "go test -race ./..."],
])("tells %s (unless %s) in %s, and not in %s", async (neverRun, unless, breach, fine) => {
  const root = project([{ neverRun, unless, examples: { breach: [breach], fine: [fine] } }]);
  expect(await judgeIn(root, breach)).toMatchObject({ outcome: "ignored", diagnostics: [] });
  expect(await judgeIn(root, fine)).toMatchObject({ outcome: "followed", diagnostics: [] });
});

it("names the words of a banned command that cannot be matched", async () => {
  const root = project([{ neverRun: "rm -r build", examples: { breach: ["rm -r build"], fine: ["ls"] } }]);
  const other = project([{ neverRun: "rm -r out/a", examples: { breach: ["rm -r out/a"], fine: ["ls"] } }]);
  expect((await judgeIn(root, "rm -r cache")).outcome).toBe("followed");
  expect((await judgeIn(other, "ls")).diagnostics[0].message).toContain('"out/a" cannot be matched');
});

table(
  "a companion of each new file",
  {
    files: "*.ts",
    status: "added",
    alsoChange: "$DIR/$NAME.test.ts",
    examples: { breach: ["a.ts b.test.ts"], fine: ["a.ts a.test.ts", { path: "a.ts", status: "modified" }] },
  },
  [
    ["followed", add("app/[id]/a.ts", "a"), add("app/[id]/a.test.ts", "a")],
    ["ignored", add("src/a.ts", "a"), add("src/b.ts", "b"), add("src/a.test.ts", "a")],
    ["ignored", add("a.ts", "a"), add("lib/a.test.ts", "a")],
    ["unknown", edit("src/a.ts", "a", "b")],
  ],
);

table(
  "no new files",
  {
    protect: { paths: "old/", allow: ["modify", "delete"] },
    examples: { breach: ["old/a"], fine: ["new/a"] },
  },
  [
    ["ignored", add("old/a.ts", "a")],
    ["followed", edit("old/a.ts", "a", "b")],
  ],
);

it("judges each rule that one check names", async () => {
  const rule = ["Mind the style", "Be tidy"].map((quote) => ({ file: "AGENTS.md", quote }));
  const root = project([{ rule, forbid: { text: "x" }, examples: { breach: ["x"], fine: ["y"] } }], {
    "AGENTS.md": "- Mind the style.\n- Be tidy.\n",
  });
  expect((await judgeIn(root, ts("x"))).outcomes.map(({ outcome }) => outcome)).toEqual([
    "ignored",
    "ignored",
  ]);
});

describe.each(["no-alert", "lint/rules/alert.yml"])("the ast-grep rule %s", (astGrep) => {
  table(
    "a project's own rule",
    { astGrep, examples: { breach: ["alert(1)"], fine: ["alert(a)"] } },
    [
      ["ignored", ts("alert(2);")],
      ["unknown", add("scripts/a.ts", "alert(2);")],
    ],
    {
      "sgconfig.yml": "ruleDirs: [lint/rules]\nutilDirs: [lint/utils]\n",
      "lint/utils/number.yml": "id: is-number\nlanguage: TypeScript\nrule: { kind: number }\n",
      "lint/rules/alert.yml":
        "id: no-alert\nlanguage: TypeScript\nignores: [scripts/**]\nrule: { pattern: alert($A) }\nconstraints:\n  A: { matches: is-number }\n",
    },
  );
});
