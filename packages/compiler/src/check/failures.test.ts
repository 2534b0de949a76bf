import { checkChange } from "@firstread/check";
import { loadChecks } from "@firstread/rules";
import { makeRepo } from "@firstread/testing";
import { expect, it, onTestFinished } from "vitest";
import { openRepo } from "../index.js";

const TAX = "export function addTax(net) {\n  return net;\n}\n";
const BANNED = {
  id: "a",
  rule: { file: "AGENTS.md", quote: "Keep it calm" },
  examples: { breach: ["panic()"], fine: ["a()"] },
};
const FILES = {
  "AGENTS.md": "- Keep it calm.\n- Never use `eval`.\n",
  "firstread.checks.yml": JSON.stringify({ version: 1, checks: [{ ...BANNED, forbid: { text: "panic(" } }] }),
  "src/tax.js": TAX,
  "src/cart.js": 'import { addTax } from "./tax.js";\nexport const total = addTax(1);\n',
};
const changes = [{ path: "src/tax.js", status: "modified", before: TAX, after: "panic();\neval(1);\n" }];
const thrower = { get: () => JSON.parse("broken") };

async function outcome(harm) {
  const repo = openRepo(makeRepo(FILES));
  onTestFinished(() => repo.close());
  const { findings, diagnostics } = await repo.withSnapshot(async (index) =>
    checkChange(...(await harm(index))),
  );
  return {
    found: findings
      .map(({ kind, rule, subject }) => (rule ? `rule ${rule.line}` : `${kind} ${subject}`))
      .sort(),
    warned: [...new Set(diagnostics.map(({ code }) => code))],
  };
}

it("runs the other finders and the rules when a finder throws", async () => {
  // The search for its lock file reads the skipped files.
  const manifest = {
    path: "package.json",
    status: "modified",
    before: "{}",
    after: '{"dependencies":{"a":"1"}}',
  };
  const harm = (index) => [Object.create(index, { skipped: thrower }), { changes: [...changes, manifest] }];
  expect(await outcome(harm)).toEqual({
    found: ["reference addTax", "rule 1", "rule 2"],
    warned: ["check_failed"],
  });
});

it("runs the other rules and the finders when a rule's check throws", async () => {
  const harm = async (index) => {
    const checks = await loadChecks(index.root);
    checks.checks[0].entry = Object.create(checks.checks[0].entry, { forbid: thrower });
    return [index, { changes }, { checks }];
  };
  expect(await outcome(harm)).toEqual({ found: ["reference addTax", "rule 2"], warned: ["check_failed"] });
});
