import { expect, it } from "vitest";
import { add, edit, judge, ts } from "../test/check-table.js";
import { checkRules, parseRules, selectRules } from "./index.js";

it.each(["__proto__", "constructor", "toString", "hasOwnProperty"])(
  "checks a ban on `%s`, which every object has",
  async (name) => {
    expect(await judge(`Never use \`${name}\``, ts("f();"))).toMatchObject({
      outcome: "unknown",
      checker: "construct",
    });
  },
);

it("does not take a new file for a blank one that moved", async () => {
  const blank = { path: "docs/.keep", status: "deleted", before: "\n" };
  expect((await judge("Do not create Markdown files", blank, add("a.md", "Notes"))).outcome).toBe("ignored");
});

// A pattern that backtracks would take minutes or years over each of these.
const LONG = 300_000;
const example = (code: string): string => `- Write it so:\n\`\`\`js\n${code}\n\`\`\``;

it.each([
  ["names without spaces", `${Array.from({ length: 60 }, (_, at) => `@user${at}`)} must review`],
  ["escapes after a lone quote", example(`const pattern = /'${"\\d".repeat(60)}/;`)],
  ["a long word after a condition", `- Look for ${"a".repeat(2000)}, then stop`],
  ["a long word in code", example("a".repeat(LONG))],
  ["a run of spaces in code", example(`a${" ".repeat(LONG)}b`)],
  ["a run of dots", `- a${".".repeat(LONG)}b`],
])("parses, selects and checks a rule with %s", async (_, text) => {
  const { rules } = await parseRules(`${text}\n\n- Always add tests for invoices`);
  expect(rules).toHaveLength(2);
  expect((await selectRules(rules, { task: "Fix invoices" }))[0]?.text).toContain("invoices");
  const outcomes = await checkRules(rules, { changes: [] });
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(["unmeasurable", "unknown"]);
});

it("checks a change with a long run of digits", async () => {
  const change = edit("src/pi.ts", "f();", `f("${"3".repeat(LONG)}");`);
  expect((await judge("Always add tests", change)).outcome).toBe("ignored");
});

it("cites a few of 200,000 breaching lines", async () => {
  const lines = Array.from(
    { length: 200_000 },
    (_, at) => `total = a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + ${at}`,
  );
  const { outcome, evidence } = await judge(
    "Keep lines under 60 characters",
    add("sums.py", lines.join("\n")),
  );
  expect([outcome, evidence.length]).toEqual(["ignored", 5]);
});
