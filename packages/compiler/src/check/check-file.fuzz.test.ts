import { readFileSync } from "node:fs";
import { checkChangeRules } from "@firstread/check";
import { loadChecks } from "@firstread/rules";
import { makeRepo, writeFiles } from "@firstread/testing";
import { mutated, seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { expect, it } from "vitest";

const own = (name) => readFileSync(new URL(`../../../../${name}`, import.meta.url), "utf8");
const PIECES = [
  ..."\n\t[]{}()\"'*&!|\\$/",
  "- ",
  ": ",
  "&a ",
  "*a",
  "<<: ",
  "---\n",
  "null",
  "../",
  "__proto__: ",
];
const changes = [
  {
    path: "packages/hooks/src/handlers/a.ts",
    status: "added",
    after: "let a: any = console.log(process.env);\n",
  },
  { path: "api/a.api.md", status: "modified", before: "a\n", after: "b\n" },
];

it("reads and runs any damaged check file, and places each complaint inside it", async () => {
  const root = makeRepo({ "AGENTS.md": own("AGENTS.md") });
  const [head, ...items] = own("firstread.checks.yml").split(/^(?= {2}- id:)/m);
  const texts = mutated(
    items.map((item) => head + item),
    PIECES,
  );
  const property = fc.asyncProperty(texts, async (text) => {
    writeFiles(root, { "firstread.checks.yml": text });
    const checks = await loadChecks(root);
    const { diagnostics } = await checkChangeRules(root, { changes }, { rules: [], checks });
    if (checks.checks.length === 0) expect(diagnostics).not.toEqual([]);
    for (const { code, message } of diagnostics) {
      expect(code, message).not.toBe("check_failed");
      expect(Number(/^firstread.checks.yml:(\d+): /.exec(message)[1])).toBeLessThanOrEqual(
        text.split(/\r\n?|\n/).length,
      );
    }
  });
  await fc.assert(property, seeded(200));
});
