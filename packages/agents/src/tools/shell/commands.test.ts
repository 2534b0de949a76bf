import { describe, expect, it } from "vitest";
import { describeTool } from "../describe-tool.js";
import { summarizeCommands } from "./commands.js";
import { splitCommands } from "./split-line.js";

const bash = (command, exitCode) => describeTool({ name: "Bash", input: { command }, exitCode });

describe("command summaries", () => {
  it.each([
    ["npm install foo", "install npm install"],
    ["pnpm --filter web run test:unit -- a", "test pnpm test:unit"],
    ["yarn workspace web lint", "lint yarn lint"],
    ["CI=1 npx vitest run", "test vitest"],
    ["pnpm tsc --noEmit", "typecheck tsc"],
    ["uv run --with x python3.12 -m pytest -k a", "test pytest"],
    ["python manage.py test app", "test manage.py test"],
    ["python script.py", "run python"],
    ["cargo +nightly clippy", "lint cargo clippy"],
    ["cargo check", "typecheck cargo check"],
    ["./mvnw clean test", "test mvnw test"],
    ["make -C lib", "build make"],
    ["node --test", "test node"],
    ["./scripts/run-tests.sh", "test other"],
    ["git -C a commit -m 'add test'", "vcs git commit"],
    ["rg test", "search rg"],
    ["sed -n 1p a", "read sed"],
    ["sed -i s/a/b/ a", "edit sed"],
  ])("%s is %s", (command, expected) => {
    const [summary, ...more] = summarizeCommands(command);
    expect([summary.class, summary.program, summary.subcommand].join(" ").trim()).toBe(expected);
    expect(more).toEqual([]);
  });

  it("keeps the switches that rules forbid", () => {
    const flags = summarizeCommands("git commit -n --amend -m x && git push -f --quiet").map(
      (summary) => summary.flags,
    );
    expect(flags).toEqual([["--no-verify", "--amend"], ["--force"]]);
  });

  it("holds no word of the user's, wherever it stands", () => {
    const line =
      "zq7; ./zq7.sh; A=zq7 npm run zq7; npm run test:zq7; git zq7 --zq7; git push --force=zq7; npx zq7; python -m zq7; make zq7; echo zq7 > zq7";
    expect(summarizeCommands(line)).toHaveLength(10);
    expect(JSON.stringify(summarizeCommands(line))).not.toContain("zq7");
  });

  it("marks the names of switches and variables, and never a value", () => {
    const marks = (command) => summarizeCommands(command)[0].marks;
    expect(marks("A=one mysql -psecret --user=ann one")).toEqual(marks("A=two mysql -pother --user=bob two"));
    expect(marks("A=one mysql --user=ann")).toHaveLength(2);
    expect(marks("rm -rf a")).toEqual(marks("rm -r -f b"));
  });

  it("tells private names apart by a digest that arguments do not change", () => {
    const digest = (command) => summarizeCommands(command)[0].digest;
    expect(digest("npm run gizmo -- --fast")).toBe(digest("npm run gizmo"));
    expect(digest("npm run gizmo")).not.toBe(digest("npm run widget"));
    // Stored logs hold this value.
    expect(digest("python -m pytest")).toBe("3ce93906");
  });
});

it("splits a script into words, leaving expansions as they are written", () => {
  expect(splitCommands(`A="x y" jest 'a b' "$B" test/*.js > log && (cd web; npm t) # done`)).toEqual([
    ["A=x y", "jest", "a b", "$B", "test/*.js"],
    ["cd", "web"],
    ["npm", "t"],
  ]);
});

describe("exit statuses", () => {
  it.each([
    ["cd web && npm test", 1, [1]],
    ["npm run lint && npm test", 0, [0, 0]],
    ["npm run lint && npm test", 1, [undefined, undefined]],
    ["npm test 2>&1 | tail", 0, [undefined, 0]],
    ["npm test; echo done", 0, [undefined, 0]],
    ["npm test || true", 0, [undefined]],
    ["npm test &", 0, [undefined]],
    ["! npm test", 0, [undefined]],
    ["if npm test; then echo ok; fi", 0, [undefined, undefined]],
  ])("%s ending with %d gives %j", (command, status, codes) => {
    expect(bash(command, status).commands.map(({ exitCode }) => exitCode)).toEqual(codes);
  });
});

describe("edits in shell commands", () => {
  it.each([
    ["cat > a.ts <<'EOF'\nrm b.ts\nEOF", ["write a.ts"]],
    ["echo x >> a.ts 2> /dev/null", ["modify a.ts"]],
    ["cd src && sed -i '' -e 's/a/b/' a.ts", ["modify src/a.ts"]],
    ["mv a.ts b.ts", ["delete a.ts", "write b.ts"]],
    ["apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a.ts\n*** End Patch\nEOF", ["modify a.ts"]],
    ["npm test >/dev/null 2>&1", []],
  ])("%j", (command, edits) => {
    expect(bash(command).edits.map(({ change, path }) => `${change} ${path}`)).toEqual(edits);
  });
});
