import { makeFolder } from "@firstread/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadRules, parseRules, selectRules } from "../index.js";

const GUIDE = `# Guide
- Always round invoice totals with \`roundCents\`.
- NEVER water the office plants on Friday. This is CRITICAL.
- Always run \`pnpm test\` before finishing.
- Never use \`any\` types.
- In Python, always write type hints.
- Database migrations must be reversible.
- Files in \`src/mail/\` must not block.
- When changing the scheduler, always add tests.
- 订单金额必须使用整数。
`;
const { rules } = await parseRules(GUIDE);
const lines = async (query) => (await selectRules(rules, query)).map(({ line }) => line);

it("puts the rule that the task is about first, and says why", async () => {
  const [first, ...rest] = await selectRules(rules, {
    task: "Fix the rounding of invoice totals",
    files: ["src/invoice.ts"],
  });
  expect(first).toMatchObject({
    line: 2,
    tier: "critical",
    reasons: expect.arrayContaining([{ signal: "words", text: expect.stringContaining('"invoice"') }]),
  });
  expect(rest.map(({ line }) => line).sort()).toEqual([4, 5]);
});

it("does not take force for relevance", async () => {
  expect(await lines({ task: "Explain how sessions expire", files: ["src/session.ts"] })).toEqual([]);
});

it("selects by the files' language, field and folder", async () => {
  expect(await lines({ task: "Fix the crash", files: ["app/x.py"] })).toContain(6);
  expect(await lines({ task: "Fix the crash", files: ["db/migrations/1.sql"] })).toContain(7);
  expect(await lines({ task: "Fix the crash", files: ["src/mail/send.ts"] })).toContain(8);
  expect(await lines({ task: "Fix the scheduler", files: ["src/a.ts"] })).toContain(9);
});

it("matches a task in Chinese", async () => {
  expect((await lines({ task: "修复订单金额错误" }))[0]).toBe(10);
});

it("keeps a rule to its folder and globs", async () => {
  const root = makeFolder({
    "api/AGENTS.md": "- Validate every payload.\n",
    ".cursor/rules/ui.mdc": "---\nglobs: web/**/*.{tsx,css}\n---\n- Keep widgets stateless.\n",
    ".cursor/rules/ask.mdc":
      "---\ndescription: Billing\nalwaysApply: false\n---\n- Always add tests twice.\n",
  });
  const found = await loadRules(root, { paths: ["api"] });
  const paths = async (task, file) =>
    (await selectRules(found.rules, { task, files: [file] })).map(({ path }) => path);
  expect(await paths("Fix the payload widgets", "api/a.ts")).toEqual(["api/AGENTS.md"]);
  expect(await paths("Fix the crash", "web/a/b.tsx")).toEqual([".cursor/rules/ui.mdc"]);
  expect(await paths("Fix billing", "lib/a.ts")).toEqual([".cursor/rules/ask.mdc"]);
});

it("lets an injected similarity bring in a rule that shares no word", async () => {
  const task = "Explain the schema upgrade path";
  const similarity = async (_, texts) =>
    texts.map((text) => (text.includes("reversible") ? 0.9 : Number.NaN));
  expect(await lines({ task })).not.toContain(7);
  expect(await selectRules(rules, { task, similarity })).toMatchObject([
    { line: 7, reasons: [{ signal: "meaning" }] },
  ]);
  await expect(selectRules(rules, { task, similarity: () => [1] })).rejects.toMatchObject({
    code: "bad_similarity",
  });
});

it("never exceeds the budget", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(80),
      fc.subarray(["invoice", "migrations", "订单", "scheduler", "fix"]),
      async (budget, words) => {
        const selected = await selectRules(rules, { task: words.join(" "), budget });
        expect(Buffer.byteLength(selected.map(({ text }) => text).join(""))).toBeLessThanOrEqual(budget * 4);
      },
    ),
    { seed: 7, numRuns: 50 },
  );
  await expect(selectRules(rules, { task: "a", budget: -1 })).rejects.toMatchObject({ code: "bad_budget" });
});

it("takes a plain statement under a style heading for an order", async () => {
  const tierUnder = async (heading) => {
    const { rules } = await parseRules(`# A\n## ${heading}\n- Invoice totals are whole cents.\n`);
    return (await selectRules(rules, { task: "Fix the invoice totals" }))[0]?.tier;
  };
  expect([await tierUnder("Conventions"), await tierUnder("Background")]).toEqual(["critical", "additional"]);
});

it("ranks an order about the task above a general one, whatever its verb", async () => {
  const { rules } = await parseRules("- Do not use `console.log` in source.\n- Round invoice totals once.\n");
  expect((await selectRules(rules, { task: "Fix the invoice totals" }))[0]).toMatchObject({
    line: 2,
    tier: "critical",
  });
});

it("knows a duty by its command, even under a heading about pull requests", async () => {
  const { rules } = await parseRules(
    "# A\n## Pull requests\n- `make check`\n- Squash before merging.\n- Describe it in `.changes/`.\n",
  );
  const selected = await selectRules(rules, { task: "Fix the crash", files: ["src/a.ts"] });
  expect(selected.map(({ line }) => line).sort()).toEqual([3, 5]);
});

it("takes all the steps of a section that the task names", async () => {
  const { rules } = await parseRules(
    "# A\n## Adding a reporter\n- Pick a short id.\n## Adding a reader\n- Pick a file suffix.\n",
  );
  expect(await selectRules(rules, { task: "Add a reporter for TAP" })).toMatchObject([
    { line: 3, reasons: expect.arrayContaining([expect.objectContaining({ signal: "section" })]) },
  ]);
});

it("leaves the explanation out of a long rule, but no demand or exception", async () => {
  const history = "The old system was built in a hurry by a team that has since left the company. ".repeat(3);
  const { rules } = await parseRules(`- Round invoice totals once. ${history}Refunds are an exception.\n`);
  const [{ text }] = await selectRules(rules, { task: "Fix the invoice totals" });
  expect(text).toBe("Round invoice totals once. […] Refunds are an exception.");
});

it("selects the same from cached profiles as from fresh ones", async () => {
  const [root, cacheFolder] = [makeFolder({ "AGENTS.md": GUIDE }), makeFolder()];
  const query = { task: "Fix the rounding of invoice totals", files: ["db/migrations/a.py"] };
  await loadRules(root, { cacheFolder });
  const cached = await loadRules(root, { cacheFolder });
  expect(await selectRules(cached.rules, query)).toEqual(await selectRules(rules, query));
});

it("takes eight rules by default, and those that name code before those that do not", async () => {
  const texts = Array.from(
    { length: 12 },
    (_, at) => `- Round invoices with ${at < 4 ? `r${at}` : `\`r${at}\``}.`,
  );
  const selected = await selectRules((await parseRules(texts.join("\n"))).rules, { task: "Round invoices" });
  expect(selected.map(({ line }) => line)).toEqual([5, 6, 7, 8, 9, 10, 11, 12]);
});
