import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { add, CODE, EDIT, edit, judge, py, TEST, table, ts } from "../../test/check-table.js";
import { checkRules, parseRules } from "../index.js";

describe("constructs", () => {
  table("Do not use `console.log` in source", [
    ["ignored", ts("console.log(x);")],
    ["ignored", ts("const a = `$" + "{console.log(x)}`;")],
    ["ignored", add("web/A.vue", "<template>a</template>\n<script>\nconsole.log(1)\n</script>")],
    ["unknown", add("src/a.test.ts", "console.log(x);")],
    ["unknown", add("README.md", "console.log(x);")],
    ["unknown", ts("// console.log(x)\n/*\nconsole.log(x)\n*/")],
    ["unknown", ts("const a = 'console.log(x)', b = `\nconsole.log(x)`, c = /console.log/;")],
    ["unknown", ts("myconsole.log(x); console.logAll(x); page.console.log(x);")],
    ["unknown", CODE],
    ["unknown", edit("src/a.ts", "console.log(a);", "console.log(b);")],
    ["unknown", edit("src/a.ts", "console.log(a);", "if (x) {\n  console.log(a);\n}")],
    [
      "unknown",
      { path: "src/old.ts", status: "deleted", before: "console.log(x);\n" },
      ts("console.log(x);"),
    ],
    ["unknown", { path: "src/a.ts", status: "modified", after: "console.log(x);\n" }],
    ["unknown", "git pull", ts("console.log(x);")],
    ["followed", ts("logger.info(x);")],
    ["followed", edit("src/a.ts", "f();\nconsole.log(a);", "f();")],
  ]);
  table("Never use `any` types", [
    ["ignored", ts("let a: any = 1;")],
    ["ignored", ts("const a = b as Array<any>;")],
    ["unknown", ts("const company = 1; const any = Promise.any([]);")],
    ["unknown", py("ok = any(items)")],
    ["followed", ts("let a: string;")],
  ]);
  table("Never use `any` unless a library forces it", [["unknown", ts("let a: any;")]]);
  table("Never use `any`. Exception: generated bindings.", [["unknown", ts("let a: any;")]]);
  table("Avoid `useEffect` for data fetching", [["unknown", ts("useEffect(f);")]]);
  table("No console.log statements because they leak", [["ignored", ts("console.log(x);")]]);
  table("Use `const`, not `var`", [
    ["ignored", ts("var a = 1;")],
    ["followed", ts("const variable = 1;")],
  ]);
  table("Use named exports instead of default exports", [
    ["ignored", ts("export default 1;")],
    ["followed", CODE],
  ]);
  table("Use the logger, not `print()`", [
    ["ignored", py("print(1)")],
    ["unknown", py("def print(x):\n    page.print(x)")],
  ]);
  table("Never call `unwrap()`", [
    ["ignored", add("src/a.rs", "fn a() { b().unwrap(); }")],
    ["unknown", add("src/a.rs", "#[cfg(test)]\nmod tests {\n  fn a() { b().unwrap(); }\n}")],
  ]);
  table("Do not import `lodash` outside `src/legacy/`", [
    ["ignored", ts("import get from 'lodash/get';")],
    ["unknown", ts("import get from 'lodash-es';")],
    ["unknown", add("src/legacy/a.ts", "import _ from 'lodash';")],
  ]);
  table("Never add `// @ts-ignore`", [
    ["ignored", ts("// @ts-ignore\nf();")],
    ["unknown", ts("// We avoid @ts-ignore here.\nf();")],
  ]);
  table("In Python, never use `eval`", [
    ["ignored", py("eval(x)")],
    ["unknown", ts("eval(x);")],
  ]);
  table("# A\n## Migrations\n- Never use `Date.now()`", [
    ["ignored", add("src/migrations/a.ts", "Date.now();")],
    ["unknown", ts("Date.now();")],
  ]);
  table("# A\n## Forbidden\n- `eval()`", [["ignored", ts("eval(x);")]]);
  table("不要使用 `console.log`。", [["ignored", ts("console.log(x);")]]);

  it("cites the path and line, and quotes no source", async () => {
    const { evidence } = await judge(
      "Never use `eval`",
      edit("src/a.js", "a();\nb();", "a();\nb();\neval(hidden);"),
    );
    expect(evidence).toEqual([{ path: "src/a.js", line: 3, note: "adds what the rule bans" }]);
  });

  it("never accuses a comment or a string", async () => {
    const wraps = [
      (code) => `// ${code}`,
      (code) => `/* a\n${code} */`,
      (code) => `f("${code}");`,
      (code) => `f(\`\n${code}\`);`,
      (code) => `<p>${code}</p>;`,
    ];
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...wraps), { minLength: 1 }),
        fc.constantFrom("console.log(x)", "eval(x)", "let a: any"),
        async (chosen, code) => {
          const file = add("src/a.tsx", chosen.map((wrap) => wrap(code)).join("\n"));
          expect((await judge("Never use `console.log`, `eval` or `any`", file)).outcome).toBe("unknown");
        },
      ),
      { seed: 7, numRuns: 30 },
    );
  });
});

describe("what new code must have", () => {
  table("All public functions need docstrings", [
    ["ignored", py("def f():\n    return 1")],
    ["followed", py('def f():\n    """One."""\n    return 1')],
    ["unknown", py("def _f():\n    return 1")],
    ["unknown", edit("app/a.py", "def f():\n    return 1", "def f(x):\n    return x")],
  ]);
  table("Exported functions must have JSDoc comments", [
    ["ignored", ts("export const f = () => 1;")],
    ["followed", ts("/** One. */\nexport function f() {}")],
  ]);
  table("Always add type hints", [
    ["ignored", py("def f(x) -> int:\n    return 1")],
    ["followed", py("def f(self, x: int) -> int:\n    return 1")],
  ]);
  table("New files must start with a copyright header", [
    ["ignored", CODE],
    ["followed", ts("// Copyright 2026\nf();")],
  ]);
  table("Keep lines under 20 characters", [
    ["ignored", ts("const aVeryLongName = 1234;")],
    ["followed", ts("f();")],
  ]);
  table("Never commit secrets", [
    ["unknown", ts("// commit the transaction")],
    ["ignored", ts(`const key = "ghp_${"a1B2c3D4e5F6".repeat(3)}";`)],
    ["followed", ts("const key = process.env.API_KEY;")],
  ]);
});

describe("commands and tools", () => {
  table("Use pnpm, not npm", [
    ["ignored", "npm install foo"],
    ["followed", "pnpm install foo"],
    ["ignored", "pnpm install && npm test"],
    ["ignored", add("setup.sh", "npm install foo")],
    ["followed", add("setup.sh", "pnpm install foo")],
    ["ignored", add("package-lock.json", "{}")],
    ["unknown", "npm install -g pnpm"],
    ["unknown", "echo npm install", "grep npm README.md", add("setup.sh", "# npm install foo")],
  ]);
  table("Use pip when tox fails", [["unknown", add("setup.sh", "pip install foo")]]);
  table("Never force push", [
    ["ignored", "git push -f origin main"],
    ["followed", "git push origin main"],
    ["unknown", "git status"],
  ]);
  table("Never run `git add -A`", [["unknown", "git add src/a.ts"]]);
  table("Use `uv run pytest` instead of `pytest`", [
    ["followed", "uv run pytest"],
    ["ignored", "pytest tests"],
  ]);
  table("Always run `pnpm test` after making changes", [
    ["followed", CODE, EDIT, "pnpm run test"],
    ["ignored", CODE, EDIT, "git diff"],
    ["unknown", CODE, "pnpm test", EDIT],
    ["unknown", CODE, EDIT, "npx vitest run"],
    ["unknown", CODE],
    ["unknown", add("README.md", "a"), "git diff"],
  ]);
  table("Run `make lint` before committing", [
    ["followed", CODE, EDIT, "make lint", "git commit -m a"],
    ["ignored", CODE, EDIT, "git commit -m a"],
    ["unknown", CODE, EDIT, "git diff"],
  ]);
  const testRun = (exitCode) => ({
    type: "command",
    class: "test",
    program: "pytest",
    digest: "0",
    exitCode,
  });
  table("All tests must pass before you finish", [
    ["followed", CODE, EDIT, testRun(0)],
    ["unknown", CODE, EDIT, testRun(1)],
    ["unknown", CODE, EDIT, { ...testRun(0), paths: ["tests/a.py"] }],
  ]);
  const tool = { type: "mcp", server: "firstread", tool: "prepare_task" };
  table("Call `prepare_task` before searching or editing", [
    ["followed", tool, "rg a", CODE, EDIT],
    ["ignored", "rg a", tool],
    ["unknown", CODE, EDIT, { earlierEvents: [tool] }],
    ["unknown", CODE],
  ]);
  table("Read `docs/api.md` before editing", [
    ["followed", { type: "read", path: "docs/api.md" }, CODE, EDIT],
    ["ignored", CODE, EDIT],
  ]);
});

describe("commit messages", () => {
  const made = (...commitMessages) => ({ commitMessages });
  const COMMIT = "git commit -F message";
  table("Use Conventional Commits for all commit messages", [
    ["followed", COMMIT, made("fix(tax)!: round once\n\nWhy.")],
    ["ignored", COMMIT, COMMIT, made("fix: a", "Round once")],
    ["unknown", COMMIT, made('Revert "fix: a"')],
    ["unknown", "git status", made("By the user")],
    ["unknown", "git pull", COMMIT, made("By a colleague")],
  ]);
  table("PR titles follow Conventional Commits", [["unmeasurable", COMMIT, made("Round once")]]);
  table("Do not use Conventional Commits", [["unmeasurable", COMMIT, made("Round once")]]);
  table("Sign off every commit with `git commit -s`", [
    ["followed", COMMIT, made("A\n\nSigned-off-by: Test <test@example.com>")],
    ["ignored", COMMIT, made("A")],
  ]);
  table("Never add `Co-Authored-By` lines to commits", [
    ["ignored", COMMIT, made("A\n\nCo-authored-by: Test <test@example.com>")],
    ["followed", COMMIT, made("A")],
  ]);
  table("# A\n## Commits\n- Keep the subject under 10 characters", [
    ["ignored", COMMIT, made("Round the tax once")],
    ["followed", COMMIT, made("Round\n\nA body that is longer.")],
  ]);
});

it("lets one rule's exception cover the same ban in its section", async () => {
  const outcomes = async (second) => {
    const { rules } = await parseRules(`# A\n## Imports\n- Always place imports at the top\n${second}`);
    const changes = [py("def f():\n    import re")];
    return (await checkRules(rules, { changes })).map(({ outcome }) => outcome);
  };
  const excepting = "- Never use inline imports unless there is a cycle";
  expect(await outcomes(excepting)).toEqual(["unknown", "unknown"]);
  expect(await outcomes(`## Scripts\n${excepting}`)).toEqual(["ignored", "unknown"]);
});

describe("paths and companions", () => {
  table("# A\n## Creating plugins\n- Add tests", [
    ["ignored", add("src/plugins/a.ts", "f();")],
    ["unknown", edit("src/plugins/a.ts", "f();", "g();")],
  ]);
  table("E2E tests go in `playground/`", [
    ["followed", add("playground/a.spec.ts", "f();")],
    ["unknown", add("playground/logo.svg", "<svg/>")],
  ]);
  table("Never edit files in `vendor/` or `*.pb.go`", [
    ["ignored", edit("vendor/a.go", "a", "b")],
    ["ignored", { path: "api/a.pb.go", status: "deleted" }],
    ["unknown", add("src/vendor.ts", "a")],
    ["followed", { type: "read", path: "vendor/a.go" }, CODE],
  ]);
  table("Do not modify `schema.sql` by hand", [
    ["ignored", edit("db/schema.sql", "a", "b"), { type: "edit", path: "db/schema.sql" }],
    ["unknown", edit("db/schema.sql", "a", "b"), "make generate"],
  ]);
  table("Always add tests for new code", [
    ["ignored", ts("const address = 1")],
    ["followed", CODE, TEST],
    ["followed", add("src/a.rs", "fn a() {}\n#[test]\nfn t() {}")],
    ["unknown", ts("// a comment")],
    ["unknown", add("README.md", "a")],
    ["unknown", CODE, { earlierPaths: ["src/a.test.ts"] }],
    ["unknown", { path: "lib/a.ts", status: "deleted", before: CODE.after }, CODE],
  ]);
  table("Bug fixes require a test", [
    ["ignored", CODE, { taskType: "bug_fix" }],
    ["unknown", CODE, { taskType: "feature" }],
    ["unknown", CODE],
  ]);
  table("Update the changelog", [
    ["ignored", CODE],
    ["followed", CODE, edit("CHANGELOG.md", "a", "a\nb")],
  ]);
  table("Add a changeset for user-facing changes", [
    ["unknown", CODE],
    ["followed", CODE, add(".changeset/a.md", "a")],
  ]);
  table("When changing `api/schema.json`, update `docs/api.md`", [
    ["ignored", edit("api/schema.json", "1", "2")],
    ["unknown", CODE],
  ]);
  table("Write clear code", [["unmeasurable", CODE]]);
});

describe("rules as applications write them", () => {
  table("Never add 'use client'", [
    ["ignored", ts("'use client';\nf();")],
    ["unknown", ts("f('use client');")],
  ]);
  table("Never use classes; prefer functional patterns", [["ignored", ts("export class A {}")]]);
  table("Use named exports. Never use mixins", [["unknown", CODE]]);
  table("Always use `icon` in `application_helper.rb`, never `lucide_icon` directly", [
    ["ignored", add("app/views/a.html.erb", '<%= lucide_icon "plus" %>')],
    ["unknown", add("app/views/a.html.erb", "<%# lucide_icon %>")],
  ]);
  table("Use `text-primary` instead of `text-white`", [
    ["ignored", add("src/A.tsx", '<p className="p-2 text-white" />;')],
    ["ignored", add("app/views/a.html.erb", '<p class="text-white">')],
    ["unknown", add("app/views/a.html.erb", '<p class="text-white-ish">')],
  ]);
  table("Do not run `rails server` in your responses", [["ignored", "bin/rails server"]]);
  table("Keep logic in models, avoid `app/services/`", [["ignored", add("app/services/a.rb", "a")]]);
  table("Do not hand-edit generated proto outputs", [
    ["ignored", edit("a.pb.go", "a", "b"), { type: "edit", path: "a.pb.go" }],
  ]);

  it("does not accuse a nested file by a glob that clients read differently", async () => {
    const { rules } = await parseRules(
      '---\napplyTo: "*.ts"\n---\n- Never use `eval`\n',
      ".github/instructions/a.instructions.md",
    );
    const outcomeIn = async (path) =>
      (await checkRules(rules, { changes: [add(path, "eval(a);")] }))[0].outcome;
    expect([await outcomeIn("a.ts"), await outcomeIn("src/a.ts")]).toEqual(["ignored", "unknown"]);
  });
});

it("never cites a banned command as a sign that a rule was kept", async () => {
  const { rules } = await parseRules(
    "- `npm run build` - Build all packages\n- Do not run `npm run build`\n- Use Rails concerns\n",
  );
  const outcomes = await checkRules(rules, {
    changes: [CODE],
    events: [EDIT, "npm run build", "rails server"],
  });
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(["unknown", "ignored", "unknown"]);
});
