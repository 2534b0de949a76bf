import { describe, expect, it } from "vitest";
import { renderPlan } from "./render-plan.js";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const reasons = times(4, (at) => ({ signal: "words", text: `shares several telling words, number ${at}` }));
const candidates = (folder, count) => times(count, (at) => ({ path: `${folder}/file_${at}.py`, reasons }));

const plan = {
  schemaVersion: 1,
  taskId: "a",
  taskType: "bug_fix",
  confidence: 0.8,
  targetFiles: candidates("src", 10).map((file) => ({
    ...file,
    role: "source",
    confidence: 0.25,
    symbols: times(5, (at) => ({
      name: `Field.clean_${at}`,
      kind: "method",
      startLine: 1,
      endLine: 9,
      score: 1,
    })),
  })),
  relatedTests: candidates("tests", 8).map((file) => ({
    ...file,
    confidence: 0.5,
    cases: [{ name: "test_clean", startLine: 4 }],
  })),
  docs: candidates("docs", 5),
  neighbors: candidates("lib", 8),
  companions: candidates("notes", 6),
  commands: [{ command: "pytest a.py", cwd: "it's here", reason: "the closest test" }],
  risks: times(3, (at) => ({ code: "wide_fan_in", message: `Risk ${at}.` })),
  rules: [],
  memory: [],
  diagnostics: [],
  packOptions: [],
};

it("fits a full plan on one screen, with every target and risk, and counts the rest", () => {
  const text = renderPlan(plan);
  const lines = text.trimEnd().split("\n");
  expect(lines.length).toBeLessThanOrEqual(40);
  expect(lines.filter((line) => line.length > 100)).toEqual([]);
  for (const { path } of plan.targetFiles) expect(text).toContain(path);
  for (const { message } of plan.risks) expect(text).toContain(message);
  expect(text).toMatch(/Related tests \(\d of 8\)/);
  expect(text).toContain("[ ] notes/file_0.py");
});

it("leaves nothing out of Markdown", () => {
  const text = renderPlan(plan, { format: "markdown" });
  const listed = [plan.targetFiles, plan.relatedTests, plan.docs, plan.neighbors, plan.companions].flat();
  for (const { path } of listed) expect(text).toContain(`\`${path}\``);
  expect(text).toContain("- [ ] `notes/file_5.py`");
  expect(text).not.toContain("…");
});

it("keeps a long command whole, and makes room for the rows that it folds over", () => {
  const command = `vitest run a.ts -t '${"a case|".repeat(50)}'`;
  const text = renderPlan({ ...plan, commands: [{ command, cwd: ".", reason: "" }] });
  expect(text).toContain(command);
  expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(37);
});

it("quotes a command's folder for the shell", () => {
  expect(renderPlan(plan)).toContain("cd 'it'\\''s here' && pytest a.py");
});

describe("the text of a plan", () => {
  const because = (signal, text) => [{ signal, text }];
  const target = (path, confidence, more = {}) => ({
    path,
    role: "source",
    confidence,
    reasons: [],
    symbols: [],
    ...more,
  });
  const bare = {
    ...plan,
    relatedTests: [],
    docs: [],
    neighbors: [],
    companions: [],
    commands: [],
    risks: [],
  };

  it("counts long shots in place of listing them, unless they were asked for", () => {
    const targetFiles = [
      target("likely.py", 0.9),
      target("named.py", 0.001, { reasons: because("named", "named in the task") }),
      target("remote.py", 0.004),
    ];
    const neighbors = [{ path: "beside.py", reasons: because("import", "imports remote.py") }];
    const withLongShot = { ...bare, targetFiles, neighbors };
    expect(renderPlan(withLongShot)).toMatch(/Read first \(2 of 3\).*likely\.py.*named\.py/s);
    expect(renderPlan(withLongShot)).not.toMatch(/remote|beside/);
    const scored = {
      ...withLongShot,
      targetFiles: targetFiles.map((file) => ({ ...file, scores: { text: 1 } })),
    };
    for (const text of [renderPlan(withLongShot, { allTargets: true }), renderPlan(scored)])
      expect(text).toMatch(/3\. remote\.py.*beside\.py/s);
  });

  it("gives no chance for a file that the caller put there", () => {
    const targetFiles = [
      target("a.py", 0.002, { reasons: because("current_diff", "has uncommitted changes") }),
    ];
    expect(renderPlan({ ...bare, confidence: 0.002, targetFiles })).not.toContain("%");
  });

  it("moves a definition to the next line rather than cut its line range", () => {
    const symbols = [{ name: "QueryParser.parsePseudoSelector", startLine: 198, endLine: 266 }];
    for (let length = 20; length < 95; length++) {
      const text = renderPlan({ ...bare, targetFiles: [target("p".repeat(length), 0.5, { symbols })] });
      expect(text).toContain("QueryParser.parsePseudoSelector:198-266");
    }
  });

  it("cites a target by as much of its path as tells it from the others", () => {
    const targetFiles = ["src/a/mod.rs", "src/b/mod.rs", "src/b/csv.rs"].map((path) => target(path, 0.3));
    const neighbors = targetFiles.map(({ path }, at) => ({
      path: `n${at}.rs`,
      reasons: because("import", `imports ${path}`),
    }));
    expect(renderPlan({ ...bare, targetFiles, neighbors }).match(/imports .*/g)).toEqual([
      "imports a/mod.rs",
      "imports b/mod.rs",
      "imports csv.rs",
    ]);
  });

  it("lists a doc once, and gives a question no checklist", () => {
    const docs = [{ path: "README.md", reasons: [] }];
    const twice = { ...bare, docs, companions: docs };
    expect(renderPlan(twice).match(/.*README\.md/g)).toEqual(["  [ ] README.md"]);
    expect(renderPlan({ ...twice, taskType: "explain" }).match(/.*README\.md/g)).toEqual(["  README.md"]);
  });
});
