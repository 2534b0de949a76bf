import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { judgeWordings } from "../../test/wordings.js";
import { checkRules, parseRules } from "../index.js";

const folder = new URL("../../test/wordings/", import.meta.url);
const isDefinite = ({ outcome }) => outcome === "followed" || outcome === "ignored";

it.each(readdirSync(folder).filter((name) => /^\d+\.txt$/.test(name)))(
  "is never wrong about the wordings of %s, and leaves only the known cases open",
  async (name) => {
    const results = await judgeWordings(readFileSync(new URL(name, folder), "utf8").replaceAll("\r\n", "\n"));
    expect(results.filter((each) => isDefinite(each) && each.outcome !== each.label)).toEqual([]);
    const open = results.filter((each) => each.label !== "neither" && !isDefinite(each));
    expect(open.map(({ label, rule }) => `${label}: ${rule.slice(0, 70)}`)).toMatchSnapshot();
  },
);

it("accuses nobody of an empty piece of work, whatever words a rule is made of", async () => {
  const words = readFileSync(new URL("1.txt", folder), "utf8").match(/`[^`\n]+`|[^\s`]+/g);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...new Set(words)), { maxLength: 40, size: "max" }),
      async (picked) => {
        const { rules } = await parseRules(`- ${picked.join(" ")}\n`);
        const outcomes = await checkRules(rules, { changes: [], events: [] });
        expect(outcomes.filter(isDefinite)).toEqual([]);
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

it("takes no notice of a stray NUL", async () => {
  const { rules } = await parseRules("- Use pnpm, not npm.\0\n");
  expect(await checkRules(rules, { changes: [], events: ["npm install"] })).toMatchObject([
    { outcome: "ignored" },
  ]);
});
