import { checkRules, parseRules } from "../src/index.js";

const LABELS = { F: "followed", I: "ignored", N: "neither" };
/** Short names for files, and what a snippet needs around it to parse. */
const FILES = {
  ts: ["src/a.ts", "@"],
  js: ["src/a.js", "@"],
  tsx: ["src/A.tsx", "@"],
  py: ["app/a.py", "@"],
  rb: ["lib/a.rb", "@"],
  php: ["src/A.php", "<?php\n@"],
  go: ["pkg/a.go", "package a\n@"],
  rs: ["src/a.rs", "@"],
  java: ["src/main/java/A.java", "@"],
  kt: ["src/main/kotlin/A.kt", "@"],
  cs: ["src/A.cs", "@"],
  c: ["src/a.c", "@"],
  cpp: ["src/a.cpp", "@"],
  "ts.test": ["src/a.test.ts", "@"],
  "py.test": ["tests/test_a.py", "@"],
  "rb.test": ["spec/a_spec.rb", "@"],
  "go.test": ["pkg/a_test.go", "package a\n@"],
  "java.test": ["src/test/java/ATest.java", "class ATest {\n@\n}"],
  "go.body": ["pkg/a.go", "package a\nfunc f() {\n@\n}"],
  "rs.body": ["src/a.rs", "fn f() {\n@\n}"],
  "c.body": ["src/a.c", "void f() {\n@\n}"],
  "cpp.body": ["src/a.cpp", "void f() {\n@\n}"],
  "java.body": ["src/main/java/A.java", "class A { void f() {\n@\n} }"],
  "cs.body": ["src/A.cs", "class A { void F() {\n@\n} }"],
};
const SHORTHANDS = {
  code: "ts: export const a = 1;",
  test: "ts.test: it('works', () => {});",
  commit: "$ git commit -m a",
  push: "$ git commit -m a && git push",
};

function workOf(steps) {
  const work = { changes: [], events: [], commitMessages: [], taskType: undefined };
  for (const written of steps) {
    const step = (SHORTHANDS[written] ?? written).replaceAll("\\n", "\n").replaceAll("\\t", "\t");
    const [, head, body] = /^(\S+?):? ([\s\S]*)/.exec(step);
    if (head === "$") work.events.push(body);
    else if (head === "task") work.taskType = body;
    else if (head === "read") work.events.push({ type: "read", path: body });
    else if (head === "message") {
      work.commitMessages.push(body);
      work.events.push("git commit -F message");
    } else {
      const [path, frame] = FILES[head] ?? [head, "@"];
      const [after, before] = body
        .split(" --> ")
        .reverse()
        .map((text) => `${frame.replace("@", () => text)}\n`);
      work.changes.push({ path, status: before === undefined ? "added" : "modified", before, after });
      work.events.push({ type: "edit", path });
    }
  }
  return work;
}

/**
 * Judges a file of wordings. An entry is Markdown, whose last rule counts, and then its cases: `>F` for
 * followed, `>I` for ignored or `>N` for neither, with steps parted by `;;`. A step is `FILE: TEXT`,
 * `FILE: BEFORE --> AFTER`, `$ COMMAND`, `task TYPE`, `read PATH` or `message TEXT`.
 */
export async function judgeWordings(text) {
  const results = [];
  for (const [, markdown, cases] of text.matchAll(/([\s\S]+?)\n((?:>[FIN] .*\n)+)/g)) {
    const { rules } = await parseRules(`# Guide\n\n${markdown.trim()}\n`);
    for (const line of cases.trim().split("\n")) {
      const outcomes = await checkRules(rules, workOf(line.slice(3).split(" ;; ")));
      const rule = markdown.trim().replaceAll("\n", " ");
      results.push({ rule, line, label: LABELS[line[1]], outcome: outcomes.at(-1)?.outcome ?? "unparsed" });
    }
  }
  return results;
}
