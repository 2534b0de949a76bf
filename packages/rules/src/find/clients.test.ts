import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { loadRules } from "../index.js";

const RULE = "- Never use `console.log`.\n";
const load = (files, home = {}) =>
  loadRules(makeFolder(files), { paths: ["src/a.ts"], env: { HOME: makeFolder(home) } });
const pathsRead = async (...call) => (await load(...call)).files.map(({ path }) => path);

it.each([
  ".windsurf/rules/a.md",
  ".devin/rules/a.md",
  ".windsurfrules",
  ".clinerules",
  ".clinerules/a.md",
  ".clinerules/a.txt",
  ".cline/rules/a.md",
  ".kiro/steering/a.md",
  ".rules",
  "AGENT.md",
])("holds everyone to a rule in %s", async (path) => {
  const { rules, diagnostics } = await load({ [path]: RULE });
  expect(rules).toMatchObject([{ path, scopes: [{ folder: "." }] }]);
  expect([rules[0].onRequest, diagnostics]).toEqual([undefined, []]);
});

it("takes no workflow or page for a rule file, and reads the user's steering", async () => {
  const files = { ".clinerules/workflows/a.md": RULE, "src/agent.md": RULE };
  expect(await pathsRead(files, { ".kiro/steering/a.md": RULE })).toEqual(["~/.kiro/steering/a.md"]);
});

it.each([
  ["trigger: always_on\nglobs: *.py", undefined, undefined],
  ["trigger: glob\nglobs: *.py", ["*.py"], undefined],
  ["trigger: model_decision\nglobs: *.py", undefined, true],
  ["inclusion: always", undefined, undefined],
  ['inclusion: fileMatch\nfileMatchPattern: ["*.py", "*.pyi"]', ["*.py", "*.pyi"], undefined],
  ["inclusion: manual", undefined, true],
  ["inclusion: auto", undefined, true],
])("loads a file with %j as its client does", async (keys, globs, onRequest) => {
  const [rule] = (await load({ ".kiro/steering/a.md": `---\n${keys}\n---\n${RULE}` })).rules;
  expect([rule.scopes[0].globs, rule.onRequest]).toEqual([globs, onRequest]);
});

it("reads the files that Gemini's settings name, the project's before the user's", async () => {
  const files = { "TEAM.md": RULE, "src/TEAM.md": RULE, "MINE.md": RULE };
  const home = { ".gemini/settings.json": '{"context": {"fileName": "MINE.md"}}' };
  expect(await pathsRead(files, home)).toEqual(["MINE.md"]);
  const own = '\uFEFF// Ours\r\n{"context": {"fileName": ["TEAM.md", "../x.md"]}}';
  expect(await pathsRead({ ...files, ".gemini/settings.json": own }, home)).toEqual([
    "TEAM.md",
    "src/TEAM.md",
  ]);
});

it("reads Codex's first fallback only where there is no AGENTS file", async () => {
  const files = { "AGENTS.md": RULE, "A.md": RULE, "src/A.md": RULE, "src/B.md": RULE };
  const home = { ".codex/config.toml": 'project_doc_fallback_filenames = ["A.md", "B.md"]' };
  expect(await pathsRead(files, home)).toEqual(["AGENTS.md", "src/A.md"]);
});

it("leaves out what any of Claude Code's settings exclude, and no other client's file", async () => {
  const files = {
    ...Object.fromEntries(
      ["CLAUDE.md", "src/CLAUDE.md", "src/AGENTS.md", ".claude/rules/old.md"].map((path) => [path, RULE]),
    ),
    ".claude/settings.local.json": '{"claudeMdExcludes": ["**/src/*.md", "CLAUDE.md"]}',
  };
  const home = { ".claude/settings.json": '{"claudeMdExcludes": ["**/.claude/rules/{old,older}.md"]}' };
  expect(await pathsRead(files, home)).toEqual(["CLAUDE.md", "src/AGENTS.md"]);
});
